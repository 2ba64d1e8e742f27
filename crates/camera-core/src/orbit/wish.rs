//! What the rig is asked for, and how far it may depart from that.

use glam::Vec3;

use super::Lens;
use super::aim::Aim;
use super::angles::Angles;
use super::sight::Sight;

/// A camera that is nearer than this need not show its subject.
pub(super) const NEAREST: f32 = 1.5;

/// Who chooses the angles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Control {
    /// The rig may leave them to find a better place.
    Free,
    /// It keeps to them, but turns to the subject on its way.
    Game,
    /// It looks just that way, wherever it is.
    Player,
}

/// What the rig is asked for in a step.
pub(super) struct Wish {
    pub angles: Angles,
    pub distance: f32,
    /// A point to show together with the subject.
    pub target: Option<Vec3>,
    pub control: Control,
    /// The sign of the way that the view is being turned.
    pub turning: f32,
    pub is_submerged: bool,
}

impl Wish {
    pub(super) fn may_swing(&self) -> bool {
        self.control == Control::Free
    }

    /// From 0 for an `eye` that looks along the angles, to 1 for one that turns to the subject.
    pub(super) fn heed(&self, sight: &Sight, eye: Vec3) -> f32 {
        match self.control {
            _ if self.distance < NEAREST => 0.0,
            Control::Player => 0.0,
            // One that a wall has pushed up to the subject would stare at the floor.
            Control::Game => sight.opacity(eye),
            Control::Free => 1.0,
        }
    }

    /// The way for an `eye` to look.
    pub(super) fn way(&self, sight: &Sight, lens: &Lens, eye: Vec3) -> Vec3 {
        let between = |target: Vec3| {
            eye + ((target - eye).normalize_or_zero() - eye.normalize_or_zero()).normalize_or_zero()
                * eye.length()
        };
        let framed = Aim::framed(sight, lens, eye, self.target.map_or(Vec3::ZERO, between));
        self.angles.forward().lerp(framed - eye, self.heed(sight, eye))
    }
}
