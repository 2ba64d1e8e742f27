//! Working out a timetable for a body that the game keeps turning.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};
use player_fsm::ledge_core::{ColliderId, Pose};

/// Its turning is measured over this many seconds, and is steady if two such agree to within this share.
const SPAN_SECONDS: f32 = 0.2;
const STEADY_SHARE: f32 = 0.05;
/// How far its axis may wander, in metres, and the slowest turn that has one, in radians per second.
const WANDER: f32 = 0.05;
const SLOWEST: f32 = 0.03;
/// How long after it sets off it may still be coming up to speed.
const SPIN_UP_SECONDS: f32 = 1.5;

/// A steady turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Spin {
    /// In radians per second, about an axis through the pivot.
    velocity: Vec3,
    pivot: Vec3,
    /// The pose at its time 0.
    home: Pose,
}

impl Spin {
    /// The one that takes `home` to `next` in `seconds`, unless that is no plain turn.
    fn between(home: Pose, next: Pose, seconds: f32) -> Option<Self> {
        let (axis, angle) = home.turn_to(&next).to_scaled_axis().normalize_and_length();
        let chord = next.position - home.position;
        let pivot = home.position + (chord + axis.cross(chord) / (angle / 2.0).tan()) / 2.0;
        let is_plain = angle > SLOWEST * seconds
            && chord.dot(axis).abs() < WANDER * seconds
            && pivot.is_finite();
        is_plain.then_some(Self { velocity: axis * angle / seconds, pivot, home })
    }

    fn is_like(&self, other: &Self) -> bool {
        self.velocity.distance(other.velocity) < STEADY_SHARE * self.velocity.length()
            && self.pivot.distance(other.pivot) < WANDER
    }

    pub(super) fn period(&self) -> f32 {
        TAU / self.velocity.length()
    }

    pub(super) fn pose_at(&self, seconds: f64) -> Pose {
        let turn =
            Quat::from_scaled_axis(self.velocity * seconds.rem_euclid(self.period().into()) as f32);
        Pose {
            position: self.pivot + turn * (self.home.position - self.pivot),
            rotation: turn * self.home.rotation,
        }
    }

    /// The time of its round at which it has this `pose`.
    pub(super) fn clock(&self, pose: &Pose) -> f64 {
        let seconds = self.home.turn_to(pose).to_scaled_axis().dot(self.velocity)
            / self.velocity.length_squared();
        seconds.rem_euclid(self.period()).into()
    }
}

/// What has been seen of one collider of a kinematic body.
#[derive(Clone, Debug)]
pub(super) struct Turntable {
    pub collider: ColliderId,
    /// Its turn, while that is steady.
    pub spin: Option<Spin>,
    /// Its pose as this span began, the length of that so far, and its turn in the span before.
    start: Pose,
    seconds: f32,
    last: Option<Spin>,
    /// How long it has been turning at all.
    turning: f32,
}

impl Turntable {
    pub(super) fn new(collider: ColliderId, start: Pose) -> Self {
        Self { collider, spin: None, start, seconds: 0.0, last: None, turning: 0.0 }
    }

    /// Takes in its `pose`, `dt` seconds after the last.
    pub(super) fn watch(&mut self, pose: Pose, dt: f32) {
        self.seconds += dt;
        self.turning = if pose.rotation == self.start.rotation { 0.0 } else { self.turning + dt };
        if self.seconds >= SPAN_SECONDS {
            let latest = Spin::between(
                std::mem::replace(&mut self.start, pose),
                pose,
                std::mem::take(&mut self.seconds),
            );
            let agrees = |known: &Spin| latest.is_some_and(|it| it.is_like(known));
            self.spin = self.spin.filter(agrees).or(self.last.filter(agrees).and(latest));
            self.last = latest;
        }
    }

    /// Whether it has only just set off, and may soon be steady.
    pub(super) fn is_spinning_up(&self) -> bool {
        self.spin.is_none() && self.turning > 0.0 && self.turning < SPIN_UP_SECONDS
    }
}
