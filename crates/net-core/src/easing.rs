//! Letting the picture catch up with a correction.

use glam::Vec3;
use player_fsm::Controller;

/// The time constant of the catching up, in seconds.
const SECONDS: f32 = 0.15;
/// Further off than this many of its heights, a character is shown where it is at once.
const LONGEST: f32 = 2.0;
/// Less than this, in metres, is nothing.
const LEAST: f32 = 1e-4;

/// Has a character that has just been moved by `jump` drawn where it was, and lets `dt` seconds of catching up pass.
pub(crate) fn ease(controller: &mut Controller, jump: Vec3, dt: f32) {
    let offset = (controller.visual_offset() - jump) / (1.0 + dt / SECONDS);
    let is_eased = (LEAST..LONGEST * controller.tuning().body().crown).contains(&offset.length());
    controller.set_visual_offset(offset * f32::from(is_eased));
}
