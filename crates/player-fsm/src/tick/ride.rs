//! Moving with whatever the character stands on, hangs from or is pushed by.
//!
//! The moves run in the world as it is before the step, so to them every vehicle stands still.
//! [`ride`] then adds the motion that is expected of the world during the step.

use glam::Vec3;
use ledge_core::{BodyKind, Carry, Hit, Pose};

use super::space::{CRUSH_SHARE, Intruder, LONGEST_UNSIMULATED_RADII, lookout};
use super::traffic::{Near, Traffic};
use crate::input::Moment;
use crate::motor::{Memory, Motor};

/// Adds the motion that is not the character's own. `movers` are the bodies near it that are not
/// fixed, and `intruder` is what it had to get free of.
#[inline]
pub(super) fn ride(
    motor: &mut Motor,
    movers: &[Hit],
    intruder: Option<&Intruder>,
    moment: &Moment,
) {
    let (carried, dt) = (carry(motor, moment), moment.dt);
    let is_kinematic = |hit: &Hit| hit.surface.body_kind == BodyKind::Kinematic;
    if motor.is_aboard()
        || motor.sees_motion()
        || intruder.is_some()
        || movers.iter().any(is_kinematic)
    {
        ride_in_traffic(motor, carried, intruder, dt);
    } else if carried != Vec3::ZERO {
        for hit in &motor.probes.slide(&mut motor.feet, carried) {
            stop_drift(motor, hit.normal, Vec3::ZERO);
        }
    }
}

/// How far the parent, or else the drift, takes the character in this tick.
#[inline]
fn carry(motor: &mut Motor, moment: &Moment) -> Vec3 {
    let dt = moment.dt;
    let Some(parent) = &motor.memory.parent else {
        // A jump aboard a vehicle must keep up with it, however slow the character's own time is.
        let Memory { drift, own_drift, drifts_aboard, .. } = *motor.memory;
        let own = if drifts_aboard { own_drift } else { drift };
        return drift * dt - own * (dt - moment.own_dt()) - motor.tick.coasted;
    };
    motor.memory.is_carried =
        motor.parent_state.carry != Carry::Never || motor.support.is_attached();
    if parent.is_still() || !motor.memory.is_carried {
        return Vec3::ZERO;
    }
    let (now, next) = (*parent.pose(), parent.predict(dt));
    if is_turned_along(motor) {
        motor.tick.command.carried_spin = parent.spin().dot(motor.up);
    }
    turn_with(motor, &now, &next);
    now.carry_to(&next, motor.feet) - motor.feet
}

fn is_turned_along(motor: &Motor) -> bool {
    motor.parent_state.carry == Carry::Fully || motor.support.is_attached()
}

/// Turns the character as its parent turns between two poses.
pub(super) fn turn_with(motor: &mut Motor, from: &Pose, to: &Pose) {
    if is_turned_along(motor) && from.rotation != to.rotation {
        let heading = motor.probes.horizontal(from.turn_to(to) * motor.memory.heading);
        motor.memory.heading = heading.normalize_or(motor.memory.heading);
    }
}

fn ride_in_traffic(motor: &mut Motor, carried: Vec3, intruder: Option<&Intruder>, dt: f32) {
    let traffic = look_around(motor, carried / dt, dt);
    let glitching = motor.parent_body().filter(|_| motor.parent_is_glitching());
    let passage = traffic.pass(motor, carried, |near| match near.hit.surface.body_kind {
        _ if glitching == Some(near.hit.surface.body) => None,
        // The solver settles meetings with loose bodies, and other characters give way themselves.
        BodyKind::Dynamic | BodyKind::Character => None,
        _ if near.is_along => Some(carried),
        _ => Some(near.velocity * dt),
    });
    motor.memory.neighbours = traffic.watch(motor, intruder);
    motor.tick.command.relocate |= traffic.iter().any(|near| outruns_physics(motor, near, dt));
    motor.feet += passage.motion;
    if passage.squeeze > CRUSH_SHARE * motor.probes.body().radius {
        motor.crush();
    }
    if motor.memory.drift != Vec3::ZERO {
        for &(normal, velocity) in &passage.met {
            stop_drift(motor, normal, velocity);
        }
    }
}

/// The bodies that could be met in the next two ticks, so that each is measured before it is.
fn look_around(motor: &Motor, carried: Vec3, dt: f32) -> Traffic {
    let deck = if motor.is_aboard() { motor.probes.body().underside } else { 0.0 };
    let margin = |fastest: f32| lookout(&motor.probes, dt) + deck + 2.0 * fastest * dt;
    let measured = motor.tick.measured.iter().flatten().map(|it| it.velocity.length());
    let expected = measured.fold(carried.length(), f32::max);
    let traffic = Traffic::gather(motor, carried, margin(expected));
    let fastest = traffic.iter().map(|near| near.velocity.length()).fold(0.0, f32::max);
    if fastest > 1.5 * expected {
        Traffic::gather(motor, carried, margin(fastest))
    } else {
        traffic
    }
}

/// Whether the engine will put `near` in its next place at once, and so far on that the character
/// must be put in its own too.
fn outruns_physics(motor: &Motor, near: &Near, dt: f32) -> bool {
    let Hit { surface, point, .. } = &near.hit;
    near.velocity.length() * dt > LONGEST_UNSIMULATED_RADII * motor.probes.body().radius
        && surface.body_kind != BodyKind::Character
        && motor.simulated_velocity(surface, *point).is_none()
}

/// Takes away the drift into a surface that moves at `velocity`.
fn stop_drift(motor: &mut Motor, normal: Vec3, velocity: Vec3) {
    let relative = motor.memory.drift - velocity;
    // Against a floor, the drift must become its own for a landing to see it.
    let lost = if normal.dot(motor.up) > 0.0 {
        motor.up * relative.dot(motor.up)
    } else {
        normal * relative.dot(normal).min(0.0)
    };
    motor.memory.drift -= lost;
    let (way, speed) = motor.probes.horizontal(lost).normalize_and_length();
    motor.memory.own_drift -= way * motor.memory.own_drift.dot(way).max(0.0).min(speed);
    motor.memory.velocity += motor.up * lost.dot(motor.up).min(0.0);
}
