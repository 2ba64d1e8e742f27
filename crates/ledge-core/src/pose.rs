//! A position and a rotation.

use glam::{Quat, Vec3, Vec4};

/// A position and a rotation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pose {
    /// Where the origin is.
    pub position: Vec3,
    /// How the axes are turned.
    pub rotation: Quat,
}

impl Pose {
    /// From this pose's own space to the world.
    #[inline]
    pub fn to_world(&self, point: Vec3) -> Vec3 {
        self.position + self.rotation * point
    }

    /// From the world to this pose's own space.
    #[inline]
    pub fn to_local(&self, point: Vec3) -> Vec3 {
        self.rotation.conjugate() * (point - self.position)
    }

    /// The same with a rotation of unit length. One that an engine or a person has rounded would stretch what it turns.
    #[inline]
    pub(crate) fn normalized(&self) -> Self {
        if self.rotation.is_normalized() {
            return *self;
        }
        let unit = Vec4::from(self.rotation).try_normalize();
        Self { rotation: unit.map_or(self.rotation, Quat::from_vec4), ..*self }
    }

    /// The pose that undoes this one.
    #[must_use]
    pub fn inverse(&self) -> Self {
        Self { position: self.to_local(Vec3::ZERO), rotation: self.rotation.conjugate() }
    }

    /// A pose in this one's own space, in the world.
    #[must_use]
    pub fn place(&self, local: &Self) -> Self {
        Self { position: self.to_world(local.position), rotation: self.rotation * local.rotation }
    }

    /// Where a point fixed to this pose goes when the pose becomes `next`.
    #[inline]
    pub fn carry_to(&self, next: &Self, point: Vec3) -> Vec3 {
        if self.rotation == next.rotation {
            point + (next.position - self.position)
        } else {
            next.to_world(self.to_local(point))
        }
    }

    /// The rotation that takes this pose's axes to those of `next`.
    pub fn turn_to(&self, next: &Self) -> Quat {
        if self.rotation == next.rotation {
            return Quat::IDENTITY;
        }
        let turn = (next.rotation * self.rotation.conjugate()).normalize();
        if turn.w < 0.0 { -turn } else { turn }
    }
}
