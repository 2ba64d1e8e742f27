//! Where a camera looks.

use glam::{Quat, Vec2, Vec3};
use player_fsm::{Arrival, facing};
use serde::{Deserialize, Serialize};

use crate::subject::Subject;

/// The steepest view, in degrees. Straight up or down would have no heading.
pub(crate) const STEEPEST: f32 = 85.0;

/// The direction of a camera that the player turns.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct View {
    /// The level heading, or zero until it has been aimed. It is carried along as up changes, so a planet has no poles.
    forward: Vec3,
    /// Degrees below the horizon.
    pitch: f32,
    /// What the next update is to do: take up those two as they are, and make this turn.
    pub(crate) is_aimed: bool,
    #[serde(skip)]
    wanted: Vec2,
    /// The number of its subject's latest teleport, at the last update.
    #[serde(skip)]
    arrival: Option<u8>,
}

impl View {
    /// Looks along `forward`, and `pitch` degrees below the horizon.
    pub fn aim(&mut self, forward: Vec3, pitch: f32) {
        self.set(forward, pitch);
        self.is_aimed = true;
    }

    /// Turns it at the next update by some `degrees`: X to the right, and Y down.
    pub fn turn(&mut self, degrees: Vec2) {
        self.wanted =
            Some(self.wanted + degrees).filter(|it| it.is_finite()).unwrap_or(self.wanted);
    }

    /// The same as [`aim`](Self::aim), for a camera that has turned by itself.
    pub(crate) fn set(&mut self, forward: Vec3, pitch: f32) {
        self.forward = forward.normalize_or(self.forward);
        self.pitch = if pitch.is_nan() { 0.0 } else { pitch.clamp(-STEEPEST, STEEPEST) };
    }

    /// Looks where the `subject` faces if that has just been teleported, if this view `steers` it and the game has not aimed it.
    pub(crate) fn follow_teleport(&mut self, subject: &Subject, steers: bool) {
        let Arrival { number, heading, .. } = subject.arrival;
        let is_new = self.arrival.replace(number).is_some_and(|it| it != number);
        if is_new && steers && !self.is_aimed {
            self.aim(heading, self.pitch);
        }
    }

    /// Makes the player's turn about `up`, and returns whether it has been turned or aimed. One that has never been
    /// aimed first looks along `heading` at `pitch`.
    pub(crate) fn update(&mut self, heading: Vec3, pitch: f32, up: Vec3) -> bool {
        if self.forward == Vec3::ZERO {
            self.set(heading, if self.is_aimed { self.pitch } else { pitch });
        }
        let turn = std::mem::take(&mut self.wanted);
        let turned = Quat::from_axis_angle(up, -turn.x.to_radians()) * self.forward;
        self.set(
            turned.reject_from_normalized(up).normalize_or(up.any_orthonormal_vector()),
            self.pitch + turn.y,
        );
        std::mem::take(&mut self.is_aimed) || turn != Vec2::ZERO
    }

    pub(crate) fn rotation(&self, up: Vec3) -> Quat {
        facing(self.forward, up) * Quat::from_rotation_x(self.pitch.to_radians())
    }
}
