//! A collider's shape, in the form that is quickest to ask.

use glam::Vec3;
use rapier3d::parry::shape::{Shape, ShapeType, TypedShape};

use super::field;
use super::shelves::{self, Shelf};
use crate::Bounds;

/// What a collider is made of.
#[derive(Clone, Copy)]
pub struct Geometry<'a>(pub(super) Kind<'a>);

#[derive(Clone, Copy)]
pub(super) enum Kind<'a> {
    /// Boxes are most of most levels, so they skip parry altogether.
    Block(Vec3),
    /// The part of a mesh that is near a character.
    Triangles(&'a [Shelf]),
    Other(&'a dyn Shape),
}

impl<'a> Geometry<'a> {
    /// Any parry shape.
    #[inline]
    pub fn of(shape: &'a dyn Shape) -> Self {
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

    /// Whether it is a mesh or a height field.
    #[inline]
    pub(super) fn is_mesh_or_field(&self) -> bool {
        let Kind::Other(shape) = self.0 else { return false };
        matches!(shape.shape_type(), ShapeType::TriMesh | ShapeType::HeightField)
    }

    /// By how much `core` can grow, up to `most`, and stay clear of it, where that is quick to tell.
    #[inline]
    pub(super) fn clearance(&self, core: &Bounds, most: f32) -> Option<f32> {
        match self.0 {
            Kind::Triangles(near) => Some(shelves::clearance(near, core, most)),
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
