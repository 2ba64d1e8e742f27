//! What the ledge probes find.

use glam::Vec3;

use crate::{Pose, Surface};

/// A place for a hand or a foot.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Touch {
    /// A point on the surface.
    pub point: Vec3,
    /// The surface's normal there.
    pub normal: Vec3,
}

impl Touch {
    /// Takes the touch from `pose`'s own space to the world.
    #[must_use]
    pub fn transformed(&self, pose: &Pose) -> Self {
        Self { point: pose.to_world(self.point), normal: pose.rotation * self.normal }
    }
}

/// A point on the edge between a wall and its top.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lip {
    /// The point.
    pub point: Vec3,
    /// The level part of the wall's normal.
    pub normal: Vec3,
    /// The top.
    pub surface: Surface,
}

/// How a body hangs from a lip.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Hold {
    /// The point of the lip in front of the face.
    pub lip: Vec3,
    /// The level part of the wall's normal. The body faces against it.
    pub normal: Vec3,
    /// From the lip out to the body's axis.
    pub standoff: f32,
    /// The left and the right hand, each probed onto the top.
    pub hands: [Touch; 2],
}

impl Hold {
    /// Takes the hold from `pose`'s own space to the world.
    #[must_use]
    pub fn transformed(&self, pose: &Pose) -> Self {
        if pose.rotation == glam::Quat::IDENTITY {
            let hands = self.hands.map(|it| Touch { point: it.point + pose.position, ..it });
            return Self { lip: self.lip + pose.position, hands, ..*self };
        }
        Self {
            lip: pose.to_world(self.lip),
            normal: pose.rotation * self.normal,
            standoff: self.standoff,
            hands: [self.hands[0].transformed(pose), self.hands[1].transformed(pose)],
        }
    }

    /// The direction along the lip toward the body's right.
    pub fn right(&self, up: Vec3) -> Vec3 {
        up.cross(self.normal).normalize_or_zero()
    }
}

/// A hold, and the collider that gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ledge {
    /// How the body hangs.
    pub hold: Hold,
    /// The top.
    pub surface: Surface,
}

impl Ledge {
    /// `hold`, on the top that `surface` names.
    pub fn new(hold: Hold, surface: Surface) -> Self {
        Self { hold, surface }
    }
}
