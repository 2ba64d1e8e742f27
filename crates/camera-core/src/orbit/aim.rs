//! Where the eye looks. It turns to the focus no faster than is good to watch, and keeps the subject in the picture.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::Lens;
use super::angles::Angles;
use super::sight::Sight;
use crate::easing::{eased_share, ramp};
use crate::view::STEEPEST;

/// The most degrees a second, and the most that those change in a second.
const FASTEST: f32 = 222.0;
const HARDEST: f32 = 1300.0;
const CURVE_SHARE: f32 = 0.65;
/// No less than this share of a yaw counts against those.
const LEAST_SEEN: f32 = 0.88;
/// It covers most of a turn in 3 / `RATE` seconds.
const RATE: f32 = 14.0;
/// The time constant of its speed.
const SMOOTHING_SECONDS: f32 = 0.04;
/// The chest is kept within this share of the way from the middle of the picture to its edge.
const FRAME: f32 = 0.6;
/// Between these distances from straight above its mark, it stops turning to that, since the least move would spin it.
const OVERHEAD: [f32; 2] = [0.05, 0.6];

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Aim {
    pub angles: Angles,
    /// Of the yaw and the pitch.
    speeds: Vec2,
    /// The way that it was last asked to look.
    goal: Angles,
}

impl Aim {
    pub(super) fn new(angles: Angles) -> Self {
        Self { angles, speeds: Vec2::ZERO, goal: angles }
    }

    /// Turns it at once.
    pub(super) fn jump(&mut self, turn: Angles) {
        (self.angles, self.goal) = (self.angles.turned(turn), self.goal.turned(turn));
    }

    /// The point that an `eye` should look at: the `mark`, or as near to that as keeps the chest in the picture.
    pub(super) fn framed(sight: &Sight, lens: &Lens, eye: Vec3, mark: Vec3) -> Vec3 {
        let (to_chest, far) = (sight.chest - eye).normalize_and_length();
        let to_mark = (mark - eye).normalize_or(to_chest);
        let most = FRAME * lens.fov.to_radians() / 2.0;
        if to_chest.dot(to_mark) > most.cos() || far == 0.0 {
            mark
        } else {
            eye + to_chest.rotate_towards(to_mark, most) * far
        }
    }

    /// Turns for `dt` toward a `way` from the eye.
    pub(super) fn turn(&mut self, way: Vec3, dt: f32) {
        let last = std::mem::replace(&mut self.goal, Angles::along(way));
        // A yaw turns the picture by less than itself, unless the view is level.
        let (sine, cosine) = self.angles.pitch.to_radians().sin_cos();
        let (seen, heeded) = (
            sine.abs().max(cosine).max(LEAST_SEEN),
            ramp(OVERHEAD[0], OVERHEAD[1], way.with_y(0.0).length()),
        );
        let vector = |turn: Angles| Vec2::new(turn.yaw * seen * heeded, turn.pitch);
        let (toward, far) = vector(last.from(self.angles)).normalize_and_length();
        let closing = (far * eased_share(2.0 / RATE, dt) / dt).min((HARDEST * far).sqrt());
        let mut wanted =
            (vector(self.goal.from(last)) / dt + toward * closing).clamp_length_max(FASTEST);
        // It brakes for the steepest pitch, as when it passes over a subject that has dropped from a wall.
        let eased = self.angles.pitch + self.speeds.y * (SMOOTHING_SECONDS + dt);
        let room = STEEPEST - eased * wanted.y.signum();
        wanted.y = wanted.y.abs().min((HARDEST * room.max(0.0)).sqrt()).copysign(wanted.y);
        // A steady turn is an acceleration too, which leaves less for a change of speed.
        let (before, hardest) =
            (self.speeds, HARDEST - CURVE_SHARE * self.speeds.length_squared().to_radians());
        self.speeds +=
            ((wanted - before) * eased_share(SMOOTHING_SECONDS, dt)).clamp_length_max(hardest * dt);
        let step = before.midpoint(self.speeds) * dt / Vec2::new(seen, 1.0);
        self.angles = self.angles.turned(Angles { yaw: step.x, pitch: step.y });
        self.angles.pitch = self.angles.pitch.clamp(-STEEPEST, STEEPEST);
    }

    /// Whether an `eye` has `point` in its picture.
    pub(super) fn shows(&self, lens: &Lens, eye: Vec3, point: Vec3) -> bool {
        let seen = self.angles.rotation().conjugate() * (point - eye);
        let half = seen.z * (lens.fov.to_radians() / 2.0).tan();
        seen.y.abs() < half && seen.x.abs() < half * lens.aspect
    }
}
