//! Meeting walls, and remembering the last one.

use glam::Vec3;
use ledge_core::{BodyKind, Ground, Handholds, Hit};

use super::context::Motor;
use super::timers::Timer;

/// How long a wall counts as touched after the last push against it.
const WALL_MEMORY: f32 = 0.1;
/// An input within 60 degrees of straight at a wall holds the body to it.
pub(crate) const PUSH_COSINE: f32 = 0.5;

/// A top within 3 degrees of level is a floor, whatever it is marked as.
const LEVEL_COSINE: f32 = 0.9986;

/// Moves by a level `stride` with no ground to follow, and answers each wall on the way.
pub(crate) fn stride_in_air(motor: &mut Motor, stride: Vec3) {
    for wall in &motor.probes.slide_horizontally(&mut motor.feet, stride) {
        meet(motor, wall);
    }
}

/// Answers a wall that stopped a level move: pushes it if it is loose, or else stops against it.
pub(crate) fn meet(motor: &mut Motor, wall: &Hit) {
    let is_upright = wall.normal.dot(motor.up).abs() < 0.01;
    if wall.surface.body_kind == BodyKind::Dynamic {
        motor.push_aside(wall);
    } else if is_upright {
        motor.stop_against(wall.normal);
    }
    if is_upright && wall.surface.body_kind != BodyKind::Character {
        remember(motor, wall.normal);
        motor.memory.wall_has_handholds = motor.probes.handholds(wall).is_some();
    }
}

/// A ladder that leans stops the soles before the capsule touches it.
pub(crate) fn meet_bank(motor: &mut Motor, bank: &Ground) {
    if motor.probes.handholds(&Hit::new(0.0, bank.point, bank.normal, bank.surface)).is_some() {
        remember(motor, motor.probes.horizontal(bank.normal).normalize_or_zero());
        motor.memory.wall_has_handholds = true;
    }
}

/// Whether `ground` is the tilted top of a rung, on a ladder that leans.
#[inline]
pub(crate) fn is_a_rung(motor: &Motor, ground: &Ground) -> bool {
    ground.surface.marks.handholds == Some(Handholds::Ladder)
        && ground.normal.dot(motor.up) < LEVEL_COSINE
}

/// Such a top faces the way that the ladder leans.
pub(crate) fn meet_rung(motor: &mut Motor, rung: &Ground) {
    meet_bank(motor, rung);
    motor.memory.wall = -motor.memory.wall;
}

/// Counts the wall with this level `normal` as touched, for a moment.
pub(crate) fn remember(motor: &mut Motor, normal: Vec3) {
    (motor.memory.wall, motor.memory.timers[Timer::WallContact]) = (normal, WALL_MEMORY);
}

/// The normal of the wall that the input pushes against, within the angle whose cosine is given.
pub(crate) fn pushed(motor: &Motor, cosine: f32) -> Option<Vec3> {
    let pushing = pushes_at(motor, motor.memory.wall, cosine);
    (motor.is_running(Timer::WallContact) && pushing).then_some(motor.memory.wall)
}

/// Whether the input points at a wall with this level `normal`, within the same angle.
pub(crate) fn pushes_at(motor: &Motor, normal: Vec3, cosine: f32) -> bool {
    -motor.input.movement.normalize_or_zero().dot(normal) > cosine
}
