//! Level motion, the same on the ground and in the air.

use glam::Vec3;

use super::context::Motor;
use crate::state::State;

/// The share of control left during a knockback: enough to skid to a halt.
const STUNNED_CONTROL: f32 = 0.2;
/// A character that cannot walk still brakes as if from this speed.
const SLOWEST_REFERENCE: f32 = 1.0;

/// Changes the level velocity toward the input, and returns the distance covered meanwhile.
/// `control` scales the acceleration.
#[inline]
pub(crate) fn toward_input(motor: &mut Motor, control: f32) -> Vec3 {
    toward(motor, motor.input.movement, control)
}

#[inline]
pub(crate) fn toward(motor: &mut Motor, mut wish: Vec3, mut control: f32) -> Vec3 {
    let walk = &motor.settings.walk;
    if !motor.can_steer() {
        wish = Vec3::ZERO;
        control = if motor.support.is_ground() { STUNNED_CONTROL * control } else { 0.0 };
    }
    turn(motor, wish);

    let target = wish * top_speed(motor);
    let before = motor.probes.horizontal(motor.memory.velocity);
    if (target - before).length_squared() == 0.0 {
        return before * motor.dt;
    }
    let (change, shortfall) = (target - before).normalize_and_length();
    let is_braking = wish == Vec3::ZERO || change.dot(before) < 0.0;
    let seconds = if is_braking { walk.braking_seconds } else { walk.acceleration_seconds };
    let rate = control * walk.speed.max(SLOWEST_REFERENCE) / seconds;
    // The step is split where the target is reached, so the distance is exact at any tick rate.
    let (after, changing) = if shortfall <= rate * motor.dt {
        (target, shortfall / rate)
    } else {
        (before + change * rate * motor.dt, motor.dt)
    };
    motor.memory.velocity += after - before;
    (before + after) / 2.0 * changing + after * (motor.dt - changing)
}

/// Turns toward where the input faces, or else toward `wish`.
#[inline]
pub(crate) fn turn(motor: &mut Motor, wish: Vec3) {
    let mut speed = motor.settings.walk.turn_speed;
    if motor.memory.load.is_some() {
        speed = speed.min(motor.settings.carry.turn_speed);
    }
    motor.turn_toward(motor.input.face.unwrap_or(wish), speed.to_radians() * motor.dt);
}

/// Whether the run button is down, and can be obeyed.
#[inline]
pub(crate) fn wants_to_run(motor: &Motor) -> bool {
    motor.input.run
        && motor.settings.run.enabled
        && !motor.memory.crouched
        && !motor.is_forbidden(State::Run)
}

/// The speed at full input, in the present gait and on the present ground.
#[inline]
pub(crate) fn top_speed(motor: &Motor) -> f32 {
    let factor = if motor.memory.crouched {
        motor.settings.crouch.speed_factor
    } else if wants_to_run(motor) {
        motor.settings.run.speed_factor
    } else {
        1.0
    };
    motor.settings.walk.speed * factor * motor.speed_factor * motor.parent_state.speed_factor
}
