//! Every setting, declared once.
//!
//! A row is `name: Type = default, least, most, "unit";`. An `Auto` row's default is its value for
//! a body 1.8 m tall. The settings, their checks, their reference page and an engine's inspector
//! are all made from this table, so they cannot drift apart.

/// Hands the table of settings to a macro of the caller's, for adapters that mirror the settings
/// in an engine's own types. Rows are added in later versions.
#[doc(hidden)]
#[macro_export]
#[rustfmt::skip]
macro_rules! with_settings_table {
    ($receiver:ident) => { $receiver! {
        /// The size of the body.
        body: BodySettings {
            /// From the soles to the crown. Automatic lengths follow it.
            height: f32 = 1.8, 0.05, 100.0, "m";
            /// Half the width. Wider bodies keep further from walls and fit fewer gaps.
            radius: f32 = 0.3, 0.005, 50.0, "m";
            /// The height of the body's centre. Raising it lifts the whole capsule.
            centre_height: Auto = 0.9, 0.0, 100.0, "m";
            /// The gap under the capsule, and so the highest step. Too low, and stairs become walls.
            step_height: Auto = 0.45, 0.0, 50.0, "m";
            /// How fast the body rights itself when "up" changes.
            up_turn_speed: f32 = 540.0, 1.0, 10000.0, "°/s";
        }
        /// How the capsule floats.
        lift: LiftSettings {
            /// Stiffness of the classic law. Low values wade through stairs; high ones jolt.
            gain: f32 = 25.0, 1.0, 1000.0, "1/s";
            /// Rides on a damped spring instead, which is softer and dips on landing.
            use_spring: bool = false;
            /// The spring's frequency. Lower is softer.
            frequency: f32 = 4.0, 0.5, 50.0, "Hz";
            /// The spring's damping. Under 1 it bobs; over 1 it is sluggish.
            damping_ratio: f32 = 1.0, 0.1, 10.0, "ratio";
            /// How far down from the capsule's centre ground is followed. Too short, and the character falls down stairs.
            probe_length: Auto = 2.25, 0.0, 200.0, "m";
        }
        /// Which collision layers count as what.
        layers: LayerSettings {
            /// What blocks the body.
            solid: Mask = 0xFFFF_FFFF;
            /// What it stands on.
            ground: Mask = 0xFFFF_FFFF;
            /// What it hangs from.
            hang: Mask = 0xFFFF_FFFF;
            /// What it climbs onto.
            climb: Mask = 0xFFFF_FFFF;
        }
        /// Walking.
        walk: WalkSettings {
            /// The speed at full input.
            speed: f32 = 5.0, 0.0, 200.0, "m/s";
            /// The time from rest to full speed. Longer feels heavy.
            acceleration_seconds: f32 = 0.12, 0.001, 10.0, "s";
            /// The time from full speed to rest. Longer feels icy.
            braking_seconds: f32 = 0.08, 0.001, 10.0, "s";
            /// How fast the heading follows the input.
            turn_speed: f32 = 900.0, 0.0, 10000.0, "°/s";
            /// The steepest ground that can be walked. Steeper ground is slid down.
            max_slope: f32 = 46.0, 0.0, 80.0, "°";
        }
        /// Falling.
        air: AirSettings {
            /// The pull, rising and falling alike. More makes the same jump snappier.
            gravity: f32 = 25.0, 0.01, 1000.0, "m/s²";
            /// The fastest fall.
            terminal_speed: Auto = 55.0, 0.1, 3000.0, "m/s";
            /// Steering in the air as a share of that on the ground. At 0 a jump is committed.
            control: f32 = 0.5, 0.0, 1.0, "ratio";
        }
        /// Jumping.
        jump: JumpSettings {
            /// The apex of a held jump. At 0 the character does not jump.
            height: f32 = 1.2, 0.0, 100.0, "m";
            /// The share of upward speed kept when the button is let go. At 1 every jump is full.
            cut_factor: f32 = 0.5, 0.0, 1.0, "ratio";
            /// How long after leaving the ground a jump still counts. Too long looks like flying.
            coyote_seconds: f32 = 0.12, 0.0, 1.0, "s";
            /// How long before landing a press is kept. Too long gives jumps nobody asked for.
            buffer_seconds: f32 = 0.12, 0.0, 1.0, "s";
            /// How much of a corner the head may clip and still slip past at full speed.
            corner_slip: Auto = 0.15, 0.0, 50.0, "m";
        }
        /// Catching ledges, hanging and shimmying.
        hang: HangSettings {
            /// Whether ledges are caught at all.
            enabled: bool = true;
            /// How far beyond the radius a lip is caught. Too much looks magnetic.
            reach: Auto = 0.2, 0.0, 50.0, "m";
            /// How far below the crown a lip is caught.
            depth: Auto = 0.25, 0.01, 50.0, "m";
            /// How far above the crown a near miss is still helped onto the lip.
            assist: Auto = 0.12, 0.0, 50.0, "m";
            /// The distance between the hands.
            hand_spread: Auto = 0.44, 0.01, 50.0, "m";
            /// The highest step in a lip that a shimmy crosses. A hand needs as much room above it.
            lip_step: Auto = 0.15, 0.0, 50.0, "m";
            /// The steepest top that gives a hold.
            max_top_slope: f32 = 40.0, 0.0, 70.0, "°";
            /// The widest angle between the heading and the wall at which a lip is caught.
            max_facing_angle: f32 = 65.0, 1.0, 85.0, "°";
            /// The sideways speed at full input.
            shimmy_speed: f32 = 1.5, 0.0, 50.0, "m/s";
            /// Turns the character's back to the wall when it lets go.
            face_away_on_release: bool = true;
            /// How long before the grab a press of climb is kept.
            early_press_seconds: f32 = 0.2, 0.0, 1.0, "s";
            /// How long after a ledge is lost a jump still counts.
            late_jump_seconds: f32 = 0.15, 0.0, 1.0, "s";
        }
        /// Climbing from a hang onto the top.
        climb: ClimbSettings {
            /// Whether a hang can become a climb.
            enabled: bool = true;
            /// The time from hanging to standing: half rises and half moves in. Match it to the clip.
            seconds: f32 = 1.0, 0.05, 30.0, "s";
        }
        /// A quick climb from the air, onto what is too high to land on and too low to hang from.
        mantle: MantleSettings {
            /// Whether the character mantles. It needs `hang` and `climb` too. While it is on, a barrier within reach of a jump needs a mark.
            enabled: bool = true;
            /// The time that a mantle takes.
            seconds: f32 = 0.4, 0.05, 10.0, "s";
        }
        /// Shimmying round corners.
        corners: CornerSettings {
            /// Whether a shimmy goes round outer and inner corners.
            enabled: bool = true;
            /// The fastest swing round a corner.
            turn_speed: f32 = 300.0, 10.0, 720.0, "°/s";
        }
        /// Lowering from a top into a hang.
        lower: LowerSettings {
            /// Whether release, pressed at an edge, lowers into a hang.
            enabled: bool = true;
            /// The time from standing to hanging.
            seconds: f32 = 0.7, 0.05, 30.0, "s";
        }
        /// Aimed hops from ledge to ledge.
        hops: HopSettings {
            /// Whether a jump from a hang seeks a ledge above, beside or behind.
            enabled: bool = false;
            /// The highest hop.
            height: Auto = 1.5, 0.0, 100.0, "m";
            /// The longest hop to the side or backward.
            distance: Auto = 2.2, 0.0, 100.0, "m";
            /// The time in the air.
            seconds: f32 = 0.45, 0.1, 10.0, "s";
        }
        /// Vaulting what is too high for a step and too low for a hang.
        vault: VaultSettings {
            /// Whether the character vaults.
            enabled: bool = false;
            /// Vaults on walking into an obstacle. Otherwise it takes a press of jump or climb.
            automatic: bool = true;
            /// The highest obstacle. What is high enough to hang from is never vaulted.
            max_height: Auto = 1.9, 0.0, 100.0, "m";
            /// The time that a vault takes.
            seconds: f32 = 0.5, 0.1, 10.0, "s";
        }
        /// Running.
        run: RunSettings {
            /// Whether the run button does anything.
            enabled: bool = true;
            /// The running speed as a multiple of the walking speed.
            speed_factor: f32 = 1.6, 1.0, 10.0, "ratio";
        }
        /// Crouching.
        crouch: CrouchSettings {
            /// Whether the crouch button does anything.
            enabled: bool = true;
            /// The height of the crown. It is at least the step height plus two radii.
            height: Auto = 1.1, 0.0, 100.0, "m";
            /// The crouched speed as a share of the walking speed.
            speed_factor: f32 = 0.45, 0.0, 1.0, "ratio";
        }
        /// Jumping again in the air.
        air_jump: AirJumpSettings {
            /// Whether the character can jump in the air.
            enabled: bool = false;
            /// How many, until the ground or a grab refills them.
            count: u8 = 1, 0.0, 100.0, "times";
            /// The height that each adds.
            height: Auto = 1.0, 0.0, 100.0, "m";
        }
        /// Spinning in the air, which stretches a jump.
        spin: SpinSettings {
            /// Whether the spin button does anything.
            enabled: bool = false;
            /// How many, until the ground or a grab refills them.
            count: u8 = 1, 0.0, 100.0, "times";
            /// How long a spin lasts.
            seconds: f32 = 0.5, 0.05, 10.0, "s";
            /// The height that it adds.
            height: Auto = 0.3, 0.0, 100.0, "m";
            /// The share of gravity felt meanwhile. Lower floats further.
            gravity_factor: f32 = 0.35, 0.01, 1.0, "ratio";
        }
        /// Dashing, on the ground or in the air.
        dash: DashSettings {
            /// Whether the dash button does anything.
            enabled: bool = false;
            /// How many in the air, until the ground or a grab refills them.
            count: u8 = 1, 0.0, 100.0, "times";
            /// How far a dash goes.
            distance: Auto = 3.0, 0.0, 200.0, "m";
            /// How long it takes.
            seconds: f32 = 0.22, 0.02, 10.0, "s";
            /// The rest after one dash before the next.
            cooldown_seconds: f32 = 0.3, 0.0, 60.0, "s";
        }
        /// Sliding down a wall that the character pushes against.
        wall_slide: WallSlideSettings {
            /// Whether pushing against a wall slows a fall.
            enabled: bool = false;
            /// The fastest slide.
            speed: Auto = 2.5, 0.0, 200.0, "m/s";
        }
        /// Jumping off a wall.
        wall_jump: WallJumpSettings {
            /// Whether a jump against a wall kicks off it.
            enabled: bool = false;
            /// The height that it adds.
            height: Auto = 1.1, 0.0, 100.0, "m";
            /// The speed away from the wall.
            push_speed: Auto = 5.0, 0.0, 200.0, "m/s";
            /// How long steering is ignored afterwards. Too short, and one wall can be scaled.
            lock_seconds: f32 = 0.25, 0.0, 5.0, "s";
        }
        /// Platforms, loose bodies and blows.
        contact: ContactSettings {
            /// The share of a platform's velocity kept on leaving it.
            inherit_factor: f32 = 1.0, 0.0, 1.0, "ratio";
            /// The most force put into pushing a loose body. At 0 they are walls.
            push_force: f32 = 600.0, 0.0, 1000000.0, "N";
            /// The force on a loose body underfoot, which tips a see-saw.
            weight: f32 = 700.0, 0.0, 1000000.0, "N";
            /// How long a knockback takes away control.
            knockback_seconds: f32 = 0.3, 0.0, 10.0, "s";
        }
    } };
}
