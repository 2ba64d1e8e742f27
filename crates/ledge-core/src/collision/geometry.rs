//! A collider's shape, in the form that is quickest to ask.

use glam::{Mat3A, Vec3};
use parry3d::math::Pose as ParryPose;
use parry3d::shape::{ShapeType, SharedShape, TypedShape};

use super::batches::{self, TriangleBatch};
use super::field;
use crate::{Bounds, Pose};

/// What a collider is made of.
#[derive(Clone, Copy)]
pub struct Geometry<'a>(pub(super) Kind<'a>);

#[derive(Clone, Copy)]
pub(super) enum Kind<'a> {
    /// Boxes are most of most levels, so they skip parry altogether.
    Block(Vec3),
    /// The part of a mesh that is near a character.
    Triangles(&'a [TriangleBatch]),
    Other(&'a SharedShape),
}

impl<'a> Geometry<'a> {
    /// Any shape of the parry that this crate uses. Other engines make a [`Shape`](super::Shape).
    #[inline]
    pub fn of(shape: &'a SharedShape) -> Self {
        match shape.as_typed_shape() {
            TypedShape::Cuboid(cuboid) => Self::block(cuboid.half_extents),
            _ => Self(Kind::Other(shape)),
        }
    }

    /// A box.
    #[inline]
    pub fn block(half_extents: Vec3) -> Self {
        Self(Kind::Block(half_extents))
    }

    /// Whether it is a sphere or a capsule.
    #[inline]
    pub fn is_round(&self) -> bool {
        let Kind::Other(shape) = self.0 else { return false };
        matches!(shape.shape_type(), ShapeType::Ball | ShapeType::Capsule)
    }

    /// The box round it, were it at `pose`.
    #[inline]
    pub fn bounds_at(&self, pose: &Pose) -> Bounds {
        let pose = pose.normalized();
        match self.0 {
            Kind::Block(half_extents) => {
                let half = Mat3A::from_quat(pose.rotation).abs() * half_extents;
                Bounds::between(pose.position - half, pose.position + half)
            }
            Kind::Other(shape) => {
                let aabb = shape.compute_aabb(&ParryPose::from_parts(pose.position, pose.rotation));
                Bounds::between(aabb.mins, aabb.maxs)
            }
            Kind::Triangles(_) => Bounds::EMPTY,
        }
    }

    /// Its shape, if that is a mesh or a height field.
    #[inline]
    pub(super) fn mesh_or_field(&self) -> Option<&'a SharedShape> {
        let Kind::Other(shape) = self.0 else { return None };
        matches!(shape.shape_type(), ShapeType::TriMesh | ShapeType::HeightField).then_some(shape)
    }

    /// By how much `core` can grow, up to `most`, and stay clear of it, where that is quick to tell.
    #[inline]
    pub(super) fn clearance(&self, core: &Bounds, most: f32) -> Option<f32> {
        match self.0 {
            Kind::Triangles(near) => Some(batches::clearance(near, core, most)),
            Kind::Other(shape) => Some(field::clearance(shape.as_heightfield()?, core, most)),
            Kind::Block(_) => None,
        }
    }
}

impl std::fmt::Debug for Geometry<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Geometry").finish_non_exhaustive()
    }
}
