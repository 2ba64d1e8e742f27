//! Standing across what the foot alone cannot stand on: a hole that the body does not fit, or a pebble.

use glam::Vec3;
use ledge_core::{Ground, Hit};

use super::context::Motor;

/// The ground on both sides of the soles, at most `reach` below them.
#[cold]
pub(super) fn between(motor: &Motor, reach: f32) -> Option<Ground> {
    let (a, b) = motor.up.any_orthonormal_pair();
    let axes = [a, b, (a + b).normalize(), (a - b).normalize()];
    axes.into_iter().find_map(|axis| match sides(motor, axis, reach)? {
        (one, Some(other)) => Some(higher(one, other)),
        (_, None) => None,
    })
}

/// The same, or the rim of a slot whose other side is a wall.
#[cold]
pub(super) fn over_hole(motor: &Motor, reach: f32) -> Option<Ground> {
    spanning(motor, &motor.probes.ground_rim(motor.feet, reach)?, reach, f32::INFINITY)
}

/// What stops a `fall` whose capsule would come down on this `rim`. The soles pass it long before.
/// A stride may span more than the body's width, but a fall goes through wherever it fits.
pub(super) fn landing(motor: &Motor, rim: &Hit, fall: f32) -> Option<Ground> {
    let gap = (motor.feet - rim.point).dot(motor.up);
    let is_passed = (-motor.probes.body().step_height..=fall).contains(&gap);
    is_passed.then(|| spanning(motor, rim, fall, width(motor)))?
}

/// The higher side of a hole that is narrower than `widest`, or a rim that faces a wall. The hole is measured across its nearest `rim`, and along that.
fn spanning(motor: &Motor, rim: &Hit, reach: f32, widest: f32) -> Option<Ground> {
    let across = motor.probes.horizontal(rim.point - motor.feet);
    let across = across.normalize_or(motor.up.any_orthonormal_vector());
    let is_narrow = |one: &Ground, other: &Ground| {
        motor.probes.horizontal(one.point - other.point).length() < widest
    };
    [across, motor.up.cross(across)].into_iter().find_map(|axis| match sides(motor, axis, reach)? {
        (one, Some(other)) if is_narrow(&one, &other) => Some(higher(one, other)),
        (one, _) => faces_wall(motor, &one).then_some(one),
    })
}

/// The ground close to the soles on either side along a level `axis`, and any on the other side.
fn sides(motor: &Motor, axis: Vec3, reach: f32) -> Option<(Ground, Option<Ground>)> {
    let at = |radii: f32| beside(motor, axis * radii * motor.probes.body().radius, reach);
    match (at(0.5), at(-0.5)) {
        (Some(one), other) => Some((one, other.or_else(|| at(-1.0)))),
        (None, other) => Some((other?, at(1.0))),
    }
}

/// The ground at an `offset` from the soles, made level.
fn beside(motor: &Motor, offset: Vec3, reach: f32) -> Option<Ground> {
    let mut ground = motor.probes.ground(motor.feet + offset, reach).walkable()?;
    ground.normal = motor.up;
    Some(ground)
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
