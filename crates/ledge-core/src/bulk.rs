//! The size of a loose body, for carrying it.

use glam::{Mat3, Vec3};

use crate::{BodyId, Capsule, Pose};

/// A snug box round all of a body's solid colliders.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bulk {
    /// The body.
    pub body: BodyId,
    /// The box's centre and axes, in the world.
    pub pose: Pose,
    /// Half its size.
    pub half_extents: Vec3,
}

impl Bulk {
    /// The bulk of a `body` at `pose`, from the box between two `corners` in its own space.
    pub fn new(body: BodyId, pose: &Pose, [low, high]: [Vec3; 2]) -> Self {
        let pose = pose.normalized();
        let pose = Pose { position: pose.to_world(low.midpoint(high)), ..pose };
        Self { body, pose, half_extents: (high - low).abs() / 2.0 }
    }

    /// The same box, moved by `offset`.
    #[must_use]
    pub fn moved(&self, offset: Vec3) -> Self {
        Self { pose: Pose { position: self.pose.position + offset, ..self.pose }, ..*self }
    }

    /// How far it reaches from its centre along a unit `direction`.
    pub fn extent(&self, direction: Vec3) -> f32 {
        (self.pose.rotation.conjugate() * direction).abs().dot(self.half_extents)
    }

    /// The largest capsule that fits in the box. A wider one would reach into the floor under a flat box.
    pub fn capsule(&self) -> Capsule {
        let (half, axes) = (self.half_extents, Mat3::from_quat(self.pose.rotation));
        let radius = half.min_element();
        let spine = axes.col(half.max_position()) * (half.max_element() - radius);
        Capsule { spine: [self.pose.position - spine, self.pose.position + spine], radius }
    }

    pub(crate) fn is_sound(&self) -> bool {
        (self.pose.position.abs() + self.half_extents).element_sum() < 1e12
            && self.pose.rotation.is_normalized()
    }
}
