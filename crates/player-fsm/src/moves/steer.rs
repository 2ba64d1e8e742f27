//! Level motion, the same on the ground and in the air.

use glam::Vec3;
use ledge_core::{Hit, Mobility};

use super::{crouch, run};
use crate::tick::Tick;

/// The share of control left during a knockback: enough to skid to a halt.
const STUNNED_CONTROL: f32 = 0.2;
/// A character that cannot walk still brakes as if from this speed.
const SLOWEST_REFERENCE: f32 = 1.0;
/// How long a wall counts as touched after the last push against it.
const WALL_MEMORY: f32 = 0.1;

/// Changes the level velocity toward the input, and returns the distance covered meanwhile.
/// `control` scales the acceleration.
#[inline]
pub(super) fn toward_input(tick: &mut Tick, control: f32) -> Vec3 {
    toward(tick, tick.input.movement, control)
}

#[inline]
pub(super) fn toward(tick: &mut Tick, mut wish: Vec3, mut control: f32) -> Vec3 {
    let walk = &tick.settings.walk;
    if tick.me.timers.no_steering > 0.0 {
        wish = Vec3::ZERO;
        control = if tick.me.mode.standing().is_some() { STUNNED_CONTROL } else { 0.0 };
    }
    tick.turn_toward(tick.input.face.unwrap_or(wish), walk.turn_speed.to_radians() * tick.dt);

    let target = wish * walk.speed * run::speed_factor(tick) * crouch::speed_factor(tick);
    let before = tick.probes.level(tick.me.velocity);
    let (change, shortfall) = (target - before).normalize_and_length();
    if shortfall == 0.0 {
        return before * tick.dt;
    }
    let is_braking = wish == Vec3::ZERO || change.dot(before) < 0.0;
    let seconds = if is_braking { walk.braking_seconds } else { walk.acceleration_seconds };
    let rate = control * walk.speed.max(SLOWEST_REFERENCE) / seconds;
    // The step is split where the target is reached, so the distance is exact at any tick rate.
    let (after, changing) = if shortfall <= rate * tick.dt {
        (target, shortfall / rate)
    } else {
        (before + change * rate * tick.dt, tick.dt)
    };
    tick.me.velocity += after - before;
    (before + after) / 2.0 * changing + after * (tick.dt - changing)
}

/// Moves by a level `stride` with no ground to follow, and answers each wall on the way.
pub(super) fn stride_in_air(tick: &mut Tick, stride: Vec3) {
    for wall in &tick.probes.slide_level(&mut tick.feet, stride) {
        meet_wall(tick, wall);
    }
}

/// Answers a wall that stopped a level move: pushes it if it is loose, or else stops against it.
pub(super) fn meet_wall(tick: &mut Tick, wall: &Hit) {
    let is_upright = wall.normal.dot(tick.up).abs() < 0.01;
    if wall.surface.mobility == Mobility::Loose {
        tick.push(wall);
    } else if is_upright {
        tick.stop_against(wall.normal);
    }
    if is_upright && wall.surface.mobility != Mobility::Character {
        (tick.me.wall, tick.me.timers.wall) = (wall.normal, WALL_MEMORY);
    }
}

/// The normal of the wall that the input pushes against, within the angle whose cosine is given.
pub(super) fn pushed_wall(tick: &Tick, cosine: f32) -> Option<Vec3> {
    let pushing = -tick.input.movement.normalize_or_zero().dot(tick.me.wall) > cosine;
    (tick.me.timers.wall > 0.0 && pushing).then_some(tick.me.wall)
}
