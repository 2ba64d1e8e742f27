//! Swimming: floating, diving, leaping out and climbing a bank.

use float_core::math;
use glam::Vec3;
use ledge_core::{BodyId, BodyKind, Footing, Hold, Medium};

use super::contract::{BuiltIn, Move};
use crate::event::{Event, JumpKind};
use crate::motor::path::Path;
use crate::motor::{
    Motor, Outcome, Situation, Start, Support, Timer, air, grip, ground, steer, wall,
};
use crate::state::State;

/// As shares of the floating depth: it swims from the second, and wades again from the first. The
/// gap between them keeps it from flickering.
const DEPTH_SHARES: [f32; 2] = [0.82, 0.92];
/// With the soles within this share of the floating depth, it is at the surface.
const SURFACE_SHARE: f32 = 1.15;
/// How fast it closes on the floating depth, as a share of the drag. It leaves one small bob.
const BUOYANCY_SHARE: f32 = 0.55;
/// A plunge loses this share of its speed in each metre, for the default body.
const PLUNGE_DRAG: f32 = 0.3;
/// A current that goes down dies away over the last of these seconds before the bed.
const BED_SECONDS: f32 = 0.1;

pub(crate) struct Swim;

pub(crate) fn leap(motor: &Motor) -> Option<Start<JumpKind>> {
    (motor.wants_jump() && motor.settings.swim.leap_height > 0.0 && is_at_surface(motor)).then(
        || {
            Start::jump(JumpKind::Water).then(|_, motor| {
                motor.rise_with(motor.medium.water_velocity);
                air::take_off(motor, motor.settings.swim.leap_height);
            })
        },
    )
}

/// Climbs the bank that it pushes at, or faces with climb pressed.
pub(crate) fn climb_out(motor: &Motor) -> Option<Start<Path>> {
    let is_offered = wall::pushed(motor, wall::PUSH_COSINE).is_some();
    if !((is_offered || motor.wants_climb())
        && may_reach_out(motor)
        && motor.settings.climb.enabled)
    {
        return None;
    }

    let highest = motor.medium.depth + motor.settings.swim.bank_height;
    let found = motor.probes.boarding(raft_ahead(motor)).ledge_at_hand(
        motor.feet,
        motor.memory.heading,
        [0.0, highest],
        &motor.tuning.reach,
    );
    let ledge = grip::permitted(motor, found)?;
    if !motor.wants_climb() {
        motor.notes.offers_mantle.set(true);
        return None;
    }
    let start = Path::onto(motor, &ledge)?.firing(Event::Climbing);
    Some(start.stopping(&[Timer::ClimbBuffer, Timer::WallContact]))
}

/// The loose body before it, unless that is lighter than it is.
fn raft_ahead(motor: &Motor) -> Option<BodyId> {
    let hit = motor.probes.sweep(motor.feet, motor.memory.heading, motor.tuning.reach.distance)?;
    let state = motor.probes.collider_state(hit.surface.collider)?;
    (hit.surface.body_kind == BodyKind::Dynamic && !motor.tuning.outweighs(&state))
        .then_some(hit.surface.body)
}

fn may_reach_out(motor: &Motor) -> bool {
    let has_hands = grip::can_grip(motor) && !motor.memory.crouched;
    is_at_surface(motor) && has_hands && motor.input.ascent() >= 0.0
}

/// The hold on a bank that cannot be climbed, for a swimmer that tries to.
fn catch_bank(motor: &mut Motor) -> Option<Hold> {
    if !(motor.wants_climb() && may_reach_out(motor) && grip::can_hang(motor)) {
        return None;
    }
    let (probes, reach, heading) =
        (motor.probes.boarding(raft_ahead(motor)), &motor.tuning.reach, motor.memory.heading);
    let highest = motor.medium.depth + motor.settings.swim.bank_height;
    let lip = probes.ledge_at_hand(motor.feet, heading, [0.0, highest], reach).ok()?.hold.lip;
    // From a lower lip it would hang with its head under.
    let rise =
        Some((lip - motor.feet).dot(motor.up) - probes.body().crown).filter(|&rise| rise >= 0.0)?;
    probes.clearance(motor.feet, motor.feet + motor.up * rise).ok()?;
    let ledge = grip::permitted(motor, probes.grab(motor.feet + motor.up * rise, heading, reach))?;
    Some(ledge.hold.transformed(&motor.attach(&ledge.surface).inverse()))
}

fn is_at_surface(motor: &Motor) -> bool {
    motor.medium.depth < SURFACE_SHARE * motor.tuning.floating_depth()
}

/// Water that turns is followed along a chord, or the swimmer would creep outward.
fn flow(motor: &Motor) -> Vec3 {
    let Medium { current, water_velocity, water_spin, .. } = motor.medium;
    current + water_velocity + water_spin.cross(water_velocity) * motor.tick.dt / 2.0
}

/// Turns the heading as the water turns, by the world's time.
fn turn_with_water(motor: &mut Motor) {
    let angle = motor.medium.water_spin.dot(motor.up) * motor.dt / motor.tick.time_scale;
    motor.turn_toward(motor.up.cross(motor.memory.heading) * angle, angle.abs());
}

/// The velocity that the input and the water's lift ask for.
fn wanted_velocity(motor: &Motor) -> Vec3 {
    let (settings, depth) = (&motor.settings.swim, motor.medium.depth);
    let ascent = if motor.input.jump && !motor.input.crouch { 1.0 } else { motor.input.ascent() };
    let speed = settings.speed * motor.speed_factor;
    let stroke = (motor.input.movement + motor.up * ascent.min(0.0)).clamp_length_max(1.0) * speed;
    if ascent < 0.0 {
        return stroke;
    }
    let fastest = settings.float_speed.max(ascent * speed);
    // The depth is felt only as far as the crown.
    let below = if depth < motor.tuning.body().crown {
        depth - motor.tuning.floating_depth()
    } else {
        f32::MAX
    };
    stroke + motor.up * (BUOYANCY_SHARE * settings.drag * below).min(fastest)
}

impl Move for Swim {
    type Memory = ();

    #[inline]
    fn check(&self, now: &Situation) -> Option<Start<()>> {
        // Soles that a roof holds down in the bed are in no deeper water for that.
        let depth = now.medium.depth + now.support.standing().map_or(0.0, |it| it.gap.min(0.0));
        if now.medium.depth == 0.0 || depth < DEPTH_SHARES[1] * now.tuning.floating_depth() {
            return None;
        }
        let is_held_up = match now.state {
            State::Ladder | State::Pole => now.input.ascent() >= 0.0,
            // A leap must get out.
            _ => now.rising_speed() > 0.0 && !now.memory.is_submerged,
        };
        if is_held_up || !now.settings.swim.enabled || !now.may_enter(State::Swim) {
            return None;
        }
        let start =
            Start::new(()).firing(Event::Swimming).stopping(&[Timer::Coyote, Timer::JumpBuffer]);
        Some(start.then(|_, motor| {
            motor.leave_parent();
            motor.memory.velocity += motor.memory.drift - flow(motor);
            motor.drift_with(flow(motor));
        }))
    }

    fn step(&self, _: &mut (), motor: &mut Motor) -> Outcome {
        let shallowest = DEPTH_SHARES[0] * motor.tuning.floating_depth();
        if motor.medium.depth < shallowest / 2.0
            || !motor.settings.swim.enabled
            || motor.is_forbidden(State::Swim)
        {
            return Outcome::Finished;
        }
        if let Some(hold) = catch_bank(motor) {
            return Outcome::Caught(hold);
        }
        motor.drift_with(flow(motor));
        motor.memory.drifts_aboard = motor.medium.water_velocity != Vec3::ZERO;
        turn_with_water(motor);
        steer::turn(motor, motor.input.movement);

        let (wanted, before) = (wanted_velocity(motor), motor.memory.velocity);
        let plunge = PLUNGE_DRAG / motor.probes.body().scale * before.distance(wanted);
        let left = math::exp(-motor.settings.swim.drag * motor.dt) / (1.0 + plunge * motor.dt);
        motor.memory.velocity = wanted.lerp(before, left);
        let motion = before.midpoint(motor.memory.velocity) * motor.dt;

        let start = motor.feet;
        wall::stride_in_air(motor, motor.probes.horizontal(motion));
        let mut rise = motion.dot(motor.up);
        let dragged_down = (-motor.memory.drift.dot(motor.up) * BED_SECONDS).max(0.0);
        let footing =
            motor.probes.ground(motor.feet, (-rise).max(0.0) + dragged_down + 2.0 * motor.margin());
        if let Footing::Walkable(bed) = footing {
            if motor.medium.depth + (start - motor.feet).dot(motor.up) + bed.gap < shallowest {
                let velocity = motor.probes.horizontal(motor.memory.velocity);
                return ground::step_off_path(motor, velocity);
            }
            // The capsule floats over the soles, so the lift keeps them out of the bed.
            let least = if bed.gap < 0.0 {
                motor.tuning.lift.step(-bed.gap, 0.0, motor.dt).rise
            } else {
                -bed.gap
            };
            if rise < least {
                rise = least;
                motor.set_rising_speed(motor.rising_speed().max(0.0));
            }
            let too_far = dragged_down - (bed.gap + rise).max(0.0);
            motor.memory.drift += motor.up * too_far.max(0.0) / BED_SECONDS;
        }
        for hit in &motor.probes.slide(&mut motor.feet, motor.up * rise) {
            motor.stop_against(hit.normal);
        }
        Outcome::Continued
    }
}

impl BuiltIn for Swim {
    fn state(_: &()) -> State {
        State::Swim
    }

    fn support(_: &()) -> Support {
        Support::Water
    }
}
