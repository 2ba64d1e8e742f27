//! Standing across what the foot alone cannot stand on: a hole that the body does not fit, or a pebble.

use glam::Vec3;
use ledge_core::{Ground, Hit};

use super::context::Motor;

/// The ground on both sides of the soles, at most `reach` below them.
#[cold]
pub(super) fn between(motor: &Motor, reach: f32) -> Option<Ground> {
    sides(motor, reach).find_map(|(one, way)| Some(higher(one, opposite(motor, way, reach)?)))
}

/// The same, or the rim of a slot whose other side is a wall.
#[cold]
pub(super) fn over_hole(motor: &Motor, reach: f32) -> Option<Ground> {
    spanning(motor, reach, f32::INFINITY)
}

/// What stops a `fall` whose capsule would come down on this `rim`. The soles pass it long before.
/// A stride may span more than the body's width, but a fall goes through wherever it fits.
pub(super) fn landing(motor: &Motor, rim: &Hit, fall: f32) -> Option<Ground> {
    let gap = (motor.feet - rim.point).dot(motor.up);
    let is_passed = (-motor.probes.body().step_height..=fall).contains(&gap);
    is_passed.then(|| spanning(motor, fall, width(motor)))?
}

/// The higher side of a hole that is narrower than `widest`, or a rim that faces a wall.
fn spanning(motor: &Motor, reach: f32, widest: f32) -> Option<Ground> {
    sides(motor, reach).find_map(|(one, way)| match opposite(motor, way, reach) {
        Some(other) if motor.probes.horizontal(one.point - other.point).length() < widest => {
            Some(higher(one, other))
        }
        _ => faces_wall(motor, &one).then_some(one),
    })
}

/// Each ground beside the soles, made level, and the way to it, which is a radius long.
fn sides(motor: &Motor, reach: f32) -> impl Iterator<Item = (Ground, Vec3)> {
    let (a, b) = motor.up.any_orthonormal_pair();
    let axes = [a, b, (a + b).normalize(), (a - b).normalize()];
    let radius = motor.probes.body().radius;
    let ways = axes.into_iter().flat_map(move |axis| [axis * radius, -axis * radius]);
    ways.filter_map(move |way| Some((beside(motor, way / 2.0, reach)?, way)))
}

fn beside(motor: &Motor, offset: Vec3, reach: f32) -> Option<Ground> {
    let mut ground = motor.probes.ground(motor.feet + offset, reach).walkable()?;
    ground.normal = motor.up;
    Some(ground)
}

/// The ground on the other side from `way`.
fn opposite(motor: &Motor, way: Vec3, reach: f32) -> Option<Ground> {
    beside(motor, -way / 2.0, reach).or_else(|| beside(motor, -way, reach))
}

fn higher(one: Ground, other: Ground) -> Ground {
    if one.gap < other.gap { one } else { other }
}

/// Whether a wall beyond the foot leaves the body no room to slip off this `rim`.
fn faces_wall(motor: &Motor, rim: &Ground) -> bool {
    let (across, off) = motor.probes.horizontal(motor.feet - rim.point).normalize_and_length();
    let wall = motor.probes.solid_ray(rim.point + motor.up * motor.margin(), across, width(motor));
    wall.is_some_and(|wall| wall.distance > off + motor.probes.foot_radius())
}

/// The narrowest slot that the body fits.
fn width(motor: &Motor) -> f32 {
    2.0 * (motor.probes.body().radius + motor.margin())
}
