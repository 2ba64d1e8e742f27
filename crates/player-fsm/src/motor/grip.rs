//! The hands on a lip: catching it, settling under it and letting go.

use float_core::math;
use glam::Vec3;
use ledge_core::{Hold, Ledge, Refusal};

use super::context::{Motor, Request};
use super::outcome::Outcome;
use super::path;
use crate::command::STEP_ROUNDING;
use crate::event::ReleaseCause;
use crate::state::State;

/// How fast, per second, the body closes on its hanging place.
const SETTLE_RATE: f32 = 25.0;
/// The most places along one step's fall at which a lip is sought.
const MOST_LOOKS: f32 = 32.0;
/// A body that something holds this many radii from its hanging place lets go.
const TORN_OFF_RADII: f32 = 0.6;

pub(crate) fn has_free_hands(motor: &Motor) -> bool {
    can_hang(motor) && !motor.memory.crouched
}

/// Whether it could hang, once upright.
pub(crate) fn can_hang(motor: &Motor) -> bool {
    can_grip(motor) && !motor.is_forbidden(State::Hang)
}

/// Whether its hands can take a lip. That is enough to climb out of water or off a ladder, where a veto would trap it.
pub(crate) fn can_grip(motor: &Motor) -> bool {
    motor.settings.hang.enabled && !motor.has_full_hands()
}

/// Catches the first lip that came within reach while the soles fell from `top` to `bottom`.
pub(crate) fn catch(motor: &mut Motor, top: Vec3, bottom: Vec3) -> Option<Outcome> {
    let fallen = (top - bottom).dot(motor.up).max(0.0);
    let barred = motor.memory.drop_before_grab;
    motor.memory.drop_before_grab = (barred - fallen).max(0.0);
    if motor.rising_speed() > 0.0 || barred > fallen || !has_free_hands(motor) {
        return None;
    }
    // The windows overlap, so no fall is too fast.
    let reach = &motor.tuning.reach;
    let looks = (fallen / (reach.depth / 2.0 + reach.assist)).ceil().clamp(1.0, MOST_LOOKS);
    for look in 1..=looks as u8 {
        let share = f32::from(look) / looks;
        let feet = top.lerp(bottom, share);
        if fallen * share >= barred
            && let Some(ledge) =
                permitted(motor, motor.probes.grab(feet, motor.memory.heading, reach))
        {
            motor.feet = feet;
            let pose = motor.attach(&ledge.surface);
            return Some(Outcome::Caught(ledge.hold.transformed(&pose.inverse())));
        }
    }
    None
}

/// A probe's ledge, unless the game vetoes it.
pub(crate) fn permitted(motor: &Motor, found: Result<Ledge, Refusal>) -> Option<Ledge> {
    motor.accept(found).filter(|ledge| motor.allows(Request::Grab(ledge)))
}

/// The hold that the hands are on, in world space.
pub(crate) fn hold(motor: &Motor) -> Option<Hold> {
    motor.support.hold().map(|hold| hold.transformed(&motor.parent_pose()))
}

/// Leaves the ledge or the mount, if the body is on one, with no speed of its own.
pub(crate) fn let_go(motor: &mut Motor, cause: ReleaseCause) {
    if !motor.support.is_attached() {
        return;
    }
    if let (Some(hold), Some(_)) = (hold(motor), motor.memory.parent) {
        let reach = &motor.tuning.reach;
        let crown = motor.feet + motor.up * motor.probes.body().crown;
        let out_of_reach = (crown - hold.lip).dot(motor.up) + reach.assist + reach.lip_step;
        motor.memory.drop_before_grab =
            if cause == ReleaseCause::Lost { 0.0 } else { out_of_reach.max(0.0) };
    }
    motor.leave_parent();
    motor.memory.velocity = Vec3::ZERO;
}

/// How far the body may trail its hanging place: what a shimmy makes it, and a radius more. It
/// closes on a place that is further off no faster, and the hands wait for it.
pub(crate) fn longest_lag(motor: &Motor) -> f32 {
    motor.settings.hang.shimmy_speed * (motor.dt + SETTLE_RATE.recip()) + motor.probes.body().radius
}

/// Eases the body into `hold`. The ledge is lost if something has torn the body away.
pub(crate) fn settle(motor: &mut Motor, hold: &Hold) -> Outcome {
    let (before, target) = (motor.feet, motor.probes.hanging_feet(hold));
    let eased = 1.0 - math::exp(-SETTLE_RATE * motor.dt);
    let share = eased * (longest_lag(motor) / before.distance(target)).min(1.0);
    let stride = stride_toward(motor, target, share);
    let blocked = motor.probes.slide(&mut motor.feet, stride);
    motor.memory.velocity = (motor.feet - before) / motor.dt;
    path::face_wall(motor, hold.normal, share);

    let (left, was_left) = (motor.feet.distance(target), before.distance(target));
    let is_held_off = !blocked.is_empty() && left > was_left * (1.0 - share / 4.0);
    let allowed = TORN_OFF_RADII * motor.probes.body().radius;
    if is_held_off && left > allowed {
        motor.refuse(Refusal::NoRoomForBody { measured: left, allowed });
        return Outcome::LostLedge;
    }
    Outcome::Continued
}

/// A `share` of the way to `target`, and never a stride so short that physics would round it away.
/// The body would strive for that for ever, and never be at rest.
fn stride_toward(motor: &Motor, target: Vec3, share: f32) -> Vec3 {
    let way = target - motor.feet;
    // Physics moves the body's centre, which may be further from the origin than its soles.
    let shortest = (motor.feet.abs() + motor.probes.body().crown) * STEP_ROUNDING;
    let stride = (way.abs() * share).max(shortest).copysign(way);
    Vec3::select(way.abs().cmpgt(shortest), stride, Vec3::ZERO)
}
