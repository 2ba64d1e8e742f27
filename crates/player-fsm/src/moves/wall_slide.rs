//! Sliding slowly down a wall that the input pushes against.

use glam::Vec3;

use super::air::{self, Flight};
use super::{Mode, steer};
use crate::Event;
use crate::tick::Tick;

/// The input must point within 60 degrees of straight at the wall.
const PUSH_COSINE: f32 = 0.5;
/// A wall leans by at most 20 degrees.
const LEAN_SINE: f32 = 0.342;
/// The wall brakes a faster fall by this many times gravity.
const BRAKING: f32 = 4.0;

pub(super) fn start(tick: &mut Tick) -> Option<Mode> {
    is_held(tick).then(|| {
        tick.emit(Event::WallSliding);
        Mode::WallSlide
    })
}

pub(super) fn step(tick: &mut Tick) -> Mode {
    let braked = -tick.rising_speed() - BRAKING * tick.settings.air.gravity * tick.dt;
    let flight =
        Flight { fastest_fall: braked.max(tick.settings.wall_slide.speed), ..Flight::free(tick) };
    air::steer_and_fly(tick, flight)
        .unwrap_or_else(|| if is_held(tick) { Mode::WallSlide } else { Mode::Fall })
}

fn is_held(tick: &Tick) -> bool {
    tick.settings.wall_slide.enabled
        && tick.rising_speed() <= 0.0
        && steer::pushed_wall(tick, PUSH_COSINE).is_some_and(|wall| is_beside(tick, wall))
}

/// Whether an upright wall that faces along `normal` is at the body's side, rather than a rim.
pub(super) fn is_beside(tick: &Tick, normal: Vec3) -> bool {
    let capsule = tick.probes.capsule(tick.feet);
    let wall = tick.probes.solid_ray(capsule.spine[0], -normal, 2.0 * capsule.radius);
    wall.is_some_and(|wall| wall.normal.dot(tick.up).abs() < LEAN_SINE)
}
