//! Every setting, declared once.
//!
//! A row is `name: Type = default, least, most, "unit";`. An `Auto` row's default is its value for
//! a body 1.8 m tall. The settings, their checks, their reference page and an engine's inspector
//! are all made from this table, so they cannot drift apart.

/// Hands the table of settings to a macro of the caller's, for adapters that mirror the settings
/// in an engine's own types. Rows are added in later versions.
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
        /// Wading and swimming, in volumes of water.
        swim: SwimSettings {
            /// Whether water slows the character and holds it up.
            enabled: bool = true;
            /// The swimming speed at full input, and that of a dive.
            speed: Auto = 3.0, 0.0, 200.0, "m/s";
            /// How far under the surface the soles float. Shallower water is waded.
            depth: Auto = 1.35, 0.01, 100.0, "m";
            /// The share of the walking speed that is left in the deepest water that is waded.
            wade_factor: f32 = 0.55, 0.0, 1.0, "ratio";
            /// How fast water brings the body to the speed that it swims at. Lower drifts, and plunges deeper.
            drag: f32 = 7.0, 0.1, 100.0, "1/s";
            /// How fast a diver floats up. At 0 it stays at its depth.
            float_speed: Auto = 2.0, 0.0, 200.0, "m/s";
            /// How high a jump at the surface leaps. At 0 there is none.
            leap_height: Auto = 1.0, 0.0, 100.0, "m";
            /// The highest bank, above the surface, that is climbed without a leap.
            bank_height: Auto = 0.85, 0.0, 100.0, "m";
        }
        /// Climbing what is marked as a ladder or a climbable wall.
        ladder: LadderSettings {
            /// Whether the character takes hold of them.
            enabled: bool = true;
            /// The speed up and down a ladder.
            speed: Auto = 2.0, 0.0, 50.0, "m/s";
            /// The speed over a wall, in any direction.
            wall_speed: Auto = 1.4, 0.0, 50.0, "m/s";
            /// The speed of a slide, which is down with run held.
            slide_speed: Auto = 6.0, 0.0, 200.0, "m/s";
            /// How fast a jump leaves it.
            push_speed: Auto = 4.0, 0.0, 200.0, "m/s";
        }
        /// Climbing what is marked as a pole.
        pole: PoleSettings {
            /// Whether the character takes hold of one.
            enabled: bool = true;
            /// The speed up and down.
            speed: Auto = 1.8, 0.0, 50.0, "m/s";
            /// The speed of the body round it. A thin pole is circled sooner.
            round_speed: Auto = 1.2, 0.0, 50.0, "m/s";
            /// The speed of a slide, which is down with run held.
            slide_speed: Auto = 6.0, 0.0, 200.0, "m/s";
            /// How fast a jump leaves it.
            push_speed: Auto = 5.0, 0.0, 200.0, "m/s";
        }
        /// Riding rails and zip lines.
        rail: RailSettings {
            /// Whether the character gets onto one that it jumps at.
            enabled: bool = true;
            /// How near the soles or the hands must come. Too much looks magnetic.
            reach: Auto = 0.45, 0.01, 50.0, "m";
            /// The share of gravity that pulls it along a slope.
            gravity_factor: f32 = 0.7, 0.0, 10.0, "ratio";
            /// How fast it loses speed. At 0 it coasts for ever.
            drag: f32 = 0.15, 0.0, 100.0, "1/s";
            /// How hard the input pushes it along, up to the walking speed, and brakes it.
            push: Auto = 6.0, 0.0, 1000.0, "m/s²";
            /// The fastest ride.
            top_speed: Auto = 16.0, 0.1, 200.0, "m/s";
        }
        /// Gliding.
        glide: GlideSettings {
            /// Whether the glide button does anything.
            enabled: bool = false;
            /// How fast it sinks in still air. An updraught that is faster lifts it.
            sink_speed: Auto = 2.0, 0.0, 200.0, "m/s";
            /// The level speed at full input.
            speed: Auto = 6.5, 0.0, 200.0, "m/s";
            /// Steering as a share of that on the ground. Lower makes wider turns.
            control: f32 = 0.3, 0.0, 1.0, "ratio";
        }
        /// Pounding the ground from the air.
        stomp: StompSettings {
            /// Whether the stomp button does anything.
            enabled: bool = false;
            /// How long it hovers first.
            wind_up_seconds: f32 = 0.18, 0.0, 5.0, "s";
            /// The speed of the plunge.
            speed: Auto = 18.0, 0.1, 1000.0, "m/s";
            /// The least height above the ground from which it stomps.
            least_height: Auto = 0.5, 0.0, 100.0, "m";
            /// How long steering is ignored after it lands.
            recovery_seconds: f32 = 0.2, 0.0, 5.0, "s";
        }
        /// Bouncing off what is marked for it.
        bounce: BounceSettings {
            /// Whether the character bounces.
            enabled: bool = true;
            /// The height of a bounce.
            height: Auto = 0.8, 0.01, 100.0, "m";
            /// Its height with jump held, or out of a stomp.
            full_height: Auto = 2.0, 0.01, 100.0, "m";
        }
        /// Picking up, carrying and throwing loose bodies.
        carry: CarrySettings {
            /// Whether the carry button does anything.
            enabled: bool = false;
            /// How far beyond the radius a body is picked up.
            reach: Auto = 0.6, 0.0, 50.0, "m";
            /// The heaviest body, unless it is marked.
            max_mass: f32 = 40.0, 0.0, 1000000.0, "kg";
            /// The longest body, unless it is marked.
            max_length: Auto = 1.3, 0.0, 100.0, "m";
            /// The share of its speed that a carrier keeps.
            speed_factor: f32 = 0.75, 0.0, 1.0, "ratio";
            /// How fast a carrier turns. Faster swings the load harder.
            turn_speed: f32 = 420.0, 0.0, 10000.0, "°/s";
            /// The speed of a throw, on top of the character's own.
            throw_speed: Auto = 8.0, 0.0, 200.0, "m/s";
        }
        /// Climbing into, and lowering out of, a space that only a crouch fits.
        crawl: CrawlSettings {
            /// Whether a climb may end, and a lowering start, in a crouch. It needs `crouch` too.
            enabled: bool = false;
        }
        /// How volumes of wind move the character.
        wind: WindSettings {
            /// How fast a body in the air takes up the wind's speed. A glider does so four times as fast.
            drag: f32 = 1.5, 0.0, 100.0, "1/s";
            /// The share of the wind's speed by which it is pushed over the ground.
            ground_factor: f32 = 0.25, 0.0, 1.0, "ratio";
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
