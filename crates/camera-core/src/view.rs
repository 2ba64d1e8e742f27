//! Where a camera looks.

use glam::{Quat, Vec2, Vec3};
use player_fsm::facing;
use serde::{Deserialize, Serialize};

/// The steepest view, in degrees. Straight up or down would have no heading.
const STEEPEST: f32 = 85.0;

/// The direction of a camera that the player turns.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct View {
    /// The level heading, or zero until it has been aimed. It is carried along as up changes, so a planet has no poles.
    pub(crate) forward: Vec3,
    /// Degrees below the horizon.
    pitch: f32,
    /// Seconds since the player last turned it.
    pub(crate) idle_seconds: f32,
    /// The turn that the next update is to make.
    #[serde(skip)]
    wanted: Vec2,
}

impl View {
    /// Looks along `forward`, and `pitch` degrees below the horizon.
    pub fn aim(&mut self, forward: Vec3, pitch: f32) {
        self.forward = forward.normalize_or(self.forward);
        self.pitch = if pitch.is_nan() { 0.0 } else { pitch.clamp(-STEEPEST, STEEPEST) };
    }

    /// Turns it at the next update by some `degrees`: X to the right, and Y down.
    pub fn turn(&mut self, degrees: Vec2) {
        self.wanted =
            Some(self.wanted + degrees).filter(|it| it.is_finite()).unwrap_or(self.wanted);
    }

    /// Makes the player's turn about `up`. One that has never been aimed first looks along `heading` at `pitch`.
    pub(crate) fn update(&mut self, heading: Vec3, pitch: f32, up: Vec3, dt: f32) {
        if self.forward == Vec3::ZERO {
            self.aim(heading, pitch);
        }
        let turn = std::mem::take(&mut self.wanted);
        self.idle_seconds = if turn == Vec2::ZERO { self.idle_seconds + dt } else { 0.0 };
        let turned = Quat::from_axis_angle(up, -turn.x.to_radians()) * self.forward;
        self.aim(
            turned.reject_from_normalized(up).normalize_or(up.any_orthonormal_vector()),
            self.pitch + turn.y,
        );
    }

    pub(crate) fn rotation(&self, up: Vec3) -> Quat {
        facing(self.forward, up) * Quat::from_rotation_x(self.pitch.to_radians())
    }
}
