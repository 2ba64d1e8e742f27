//! Something that throws.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};
use player_fsm::Tuning;
use player_fsm::math;

const WOBBLE_SECONDS: f32 = 0.5;
const WOBBLE_HERTZ: f32 = 5.0;

/// The launch along the +Y of a spring with this `rotation`. Straight up, it rises by `height` whatever the character's gravity.
pub fn spring_velocity(rotation: Quat, height: f32, tuning: &Tuning) -> Vec3 {
    rotation * Vec3::Y * tuning.speed_to_rise(height.max(0.0))
}

/// How much a spring's model is stretched some `seconds` after it was used, or `None` once that is over.
pub fn wobble(seconds: f32) -> Option<f32> {
    let left = 1.0 - seconds / WOBBLE_SECONDS;
    (left > 0.0).then(|| 1.0 + 0.9 * left * left * math::sin(TAU * WOBBLE_HERTZ * seconds))
}
