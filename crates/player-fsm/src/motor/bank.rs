//! Steep ground in the way of a stride: whether it is a wall, and which way that wall faces.

use glam::Vec3;
use ledge_core::Ground;

use super::context::Motor;

/// Whether a steep face seems to go on upward, unlike a pebble or the bevel of a bar.
#[cold]
pub(super) fn goes_on(motor: &Motor, face: &Ground) -> bool {
    // No upright wall can be this near to the body's axis.
    let body = motor.probes.body();
    let (downhill, sine) = motor.probes.horizontal(face.normal).normalize_and_length();
    let grade = sine / face.normal.dot(motor.up).max(0.1);
    let height = (grade * body.radius / 2.0).min(body.step_height);
    motor.probes.solid_ray(face.point + motor.up * height, -downhill, body.radius).is_some()
}

/// The way out from the line where a `bank` meets the `ground`, for a stride from `start`. On ground
/// that slopes, that line is not the bank's own contour.
#[cold]
pub(super) fn way_out(motor: &Motor, bank: &Ground, ground: Vec3, start: Vec3) -> Vec3 {
    let face = side_met(motor, bank, start).unwrap_or(bank.normal);
    face * ground.dot(motor.up) - ground * face.dot(motor.up)
}

/// The normal of a bank's side, if the stride came over that and not over its foot.
fn side_met(motor: &Motor, bank: &Ground, start: Vec3) -> Option<Vec3> {
    let (way, far) = motor.probes.horizontal(bank.point - start).normalize_and_length();
    let origin = start + motor.up * (-bank.gap / 2.0).max(0.0);
    let side = motor.probes.solid_ray(origin, way, far).filter(|side| side.distance > 0.0)?;
    (side.normal.dot(motor.up).abs() < bank.normal.dot(motor.up)).then_some(side.normal)
}
