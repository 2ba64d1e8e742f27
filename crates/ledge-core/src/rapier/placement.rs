//! Between the world's space and a shape's own.

use glam::{Mat3A, Vec3, Vec3A};

use super::convex::{LocalHit, Probe};
use crate::{Bounds, Capsule, Hit, Pose, Surface};

/// A pose, kept in the form that queries use.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    /// From the world's axes to the shape's own, which is the way that most vectors go.
    to_local: Mat3A,
    origin: Vec3A,
}

impl Placement {
    #[inline]
    pub(super) fn new(pose: &Pose) -> Self {
        Self { to_local: Mat3A::from_quat(pose.rotation.conjugate()), origin: pose.position.into() }
    }

    /// The placement of a part that is at `part` in this one's space.
    pub(super) fn of_part(&self, part: &Self) -> Self {
        let origin = self.origin + self.to_local.transpose() * part.origin;
        Self { to_local: part.to_local * self.to_local, origin }
    }

    #[inline]
    pub(super) fn vector(&self, vector: impl Into<Vec3A>) -> Vec3A {
        self.to_local * vector.into()
    }

    #[inline]
    pub(super) fn point(&self, point: impl Into<Vec3A>) -> Vec3A {
        self.vector(point.into() - self.origin)
    }

    #[inline]
    pub(super) fn probe(&self, capsule: &Capsule) -> Probe {
        let [start, end] = capsule.spine;
        Probe { start: self.point(start), axis: self.vector(end - start), radius: capsule.radius }
    }

    /// A box along the shape's axes that holds all of `bounds`.
    #[inline]
    pub(super) fn bounds(&self, bounds: &Bounds) -> Bounds {
        let [min, max] = bounds.corners();
        let (centre, half) =
            (self.point(min.midpoint(max)), self.to_local.abs() * (max - min) / 2.0);
        Bounds::from_corners(centre - half, centre + half)
    }

    /// The most by which such a box grows on a side when `bounds` grow by 1.
    #[inline]
    pub(super) fn stretch(&self) -> f32 {
        (self.to_local.abs() * Vec3A::ONE).max_element()
    }

    /// A hit in the shape's space, in the world's.
    #[inline]
    pub(super) fn hit(&self, hit: LocalHit, surface: Surface) -> Hit {
        let to_world = self.to_local.transpose();
        let point = Vec3::from(self.origin + to_world * hit.point);
        Hit::new(hit.distance, point, (to_world * hit.normal).into(), surface)
    }
}
