//! Between the world's space and a shape's own.

use glam::{Mat3A, Quat, Vec3A};

use super::convex::{Impact, Probe};

use crate::{Bounds, Pose};

/// Slack in a query's bounds, so that what it only touches is still asked.
pub(super) const TOUCH: f32 = 1e-3;

/// Further slack, for rounding, as a share of the distance from the shape's origin.
pub(super) const ROUNDING: f32 = 4e-6;

/// A pose, kept in the form that queries use.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    /// From the world's axes to the shape's own, which is the way that most vectors go.
    to_local: Mat3A,
    origin: Vec3A,
    /// Most boxes are not, and need no matrix.
    pub is_turned: bool,
}

impl Placement {
    #[inline]
    pub(super) fn new(pose: &Pose) -> Self {
        let is_turned = pose.rotation != Quat::IDENTITY;
        let to_local = match is_turned {
            true => Mat3A::from_quat(pose.normalized().rotation.conjugate()),
            false => Mat3A::IDENTITY,
        };
        Self { to_local, origin: pose.position.into(), is_turned }
    }

    /// The placement of a part that is at `part` in this one's space.
    pub(super) fn of_part(&self, part: &Self) -> Self {
        let origin = self.origin + self.to_local.transpose() * part.origin;
        Self { to_local: part.to_local * self.to_local, origin, is_turned: true }
    }

    #[inline]
    pub(super) fn origin(&self) -> Vec3A {
        self.origin
    }

    #[inline]
    pub(super) fn vector(&self, vector: impl Into<Vec3A>) -> Vec3A {
        if self.is_turned { self.to_local * vector.into() } else { vector.into() }
    }

    #[inline]
    pub(super) fn point(&self, point: impl Into<Vec3A>) -> Vec3A {
        self.vector(point.into() - self.origin)
    }

    #[inline]
    pub(super) fn probe(&self, &Probe { start, axis, radius }: &Probe) -> Probe {
        Probe { start: self.point(start), axis: self.vector(axis), radius }
    }

    /// A box along the shape's axes that holds all of `bounds`.
    #[inline]
    pub(super) fn bounds(&self, bounds: &Bounds) -> Bounds {
        let [min, max] = bounds.corners();
        if !self.is_turned {
            return Bounds::from_corners(min - self.origin, max - self.origin);
        }
        let (centre, half) =
            (self.point(min.midpoint(max)), self.to_local.abs() * (max - min) / 2.0);
        Bounds::from_corners(centre - half, centre + half)
    }

    /// The most by which such a box grows on a side when `bounds` grow by 1.
    #[inline]
    pub(super) fn stretch(&self) -> f32 {
        (self.to_local.abs() * Vec3A::ONE).max_element()
    }

    /// The same, grown to hold all that a query in `bounds` may touch.
    #[inline]
    pub(super) fn touched(&self, bounds: &Bounds) -> Bounds {
        self.bounds(bounds).inflated(2.0 * TOUCH)
    }

    /// A box along the world's axes that any query meets which may touch something in `local`.
    #[inline]
    pub(super) fn touching(&self, local: &Bounds) -> Bounds {
        if *local == Bounds::EMPTY {
            return Bounds::EMPTY;
        }
        let ([min, max], to_world) = (local.corners(), self.to_local.transpose());
        let (mut middle, mut half) = (min.midpoint(max), (max - min) / 2.0);
        if self.is_turned {
            (middle, half) = (to_world * middle, to_world.abs() * half);
        }
        let slack =
            2.0 * TOUCH + ROUNDING * (self.origin.abs() + middle.abs() + half).max_element();
        let centre = self.origin + middle;
        Bounds::from_corners(centre - half, centre + half).inflated(slack)
    }

    /// An impact in the shape's space, in the world's.
    #[inline]
    pub(super) fn world_impact(&self, Impact { distance, point, normal }: Impact) -> Impact {
        if !self.is_turned {
            return Impact { distance, point: self.origin + point, normal };
        }
        let to_world = self.to_local.transpose();
        Impact { distance, point: self.origin + to_world * point, normal: to_world * normal }
    }
}
