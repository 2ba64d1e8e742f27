//! Where the trunk has put the roots of the limbs, and the head.

use glam::{Quat, Vec3};

use crate::skeleton::{Extremity, Side};

/// A posed trunk.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Torso {
    /// The shoulders and the hip joints, in the order of [`Posture::LIMBS`].
    pub roots: [Vec3; 4],
    /// The middle of the head's bulk.
    pub head: Vec3,
    /// The turns of the chest and of the pelvis.
    pub(super) frames: [Quat; 2],
    /// The same turns, from the pose that was the base.
    pub(super) changes: [Quat; 2],
}

impl Torso {
    pub(crate) fn root(&self, kind: Extremity, side: Side) -> (Vec3, Quat) {
        (self.roots[2 * kind as usize + side as usize], self.frames[kind as usize])
    }

    pub(crate) fn shoulders(&self) -> Vec3 {
        self.roots[0].midpoint(self.roots[1])
    }
}
