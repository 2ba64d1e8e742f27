//! What a stick means while the camera turns by itself.

use glam::Vec2;
use player_fsm::math;

/// A stick that leans less than this has been let go.
const RELEASED: f32 = 0.2;
/// The cosine of the angle by which a stick may steer and keep its meaning.
const STEERING: f32 = 0.85;
/// Past that, it takes the camera's meaning with this time constant.
const CHANGE_SECONDS: f32 = 0.08;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bearing {
    /// The camera's own turn at the last reading.
    turn: Option<f32>,
    /// The way that the stick was first pushed, and the degrees by which the camera has turned under it.
    held: Vec2,
    offset: f32,
    is_changing: bool,
}

impl Bearing {
    /// The `stick` as the camera now sees it. That has turned to the left by `turn` degrees in all.
    pub(super) fn read(&mut self, stick: Vec2, turn: f32, dt: f32) -> Vec2 {
        let turn = if turn.is_finite() { turn } else { 0.0 };
        let (turned, (way, lean)) =
            (turn - self.turn.replace(turn).unwrap_or(turn), stick.normalize_and_length());
        if lean < RELEASED {
            *self = Self { turn: self.turn, ..Self::default() };
            return stick;
        }
        if self.held == Vec2::ZERO || way.dot(self.held) < STEERING {
            (self.held, self.is_changing) = (way, true);
        }
        if self.is_changing {
            self.offset *= math::exp(-dt.max(0.0) / CHANGE_SECONDS);
            self.is_changing = self.offset.abs() > 1.0;
        } else {
            self.offset = (self.offset + turned + 180.0).rem_euclid(360.0) - 180.0;
        }
        Vec2::from_angle(-self.offset.to_radians()).rotate(stick)
    }
}
