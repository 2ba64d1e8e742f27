//! Boxes along the world's axes, by which queries are narrowed.

use glam::{Mat3A, Vec3, Vec3A};

use crate::Pose;

/// A box along the world's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    min: Vec3A,
    max: Vec3A,
}

impl Bounds {
    /// It contains nothing.
    pub(crate) const EMPTY: Self = Self { min: Vec3A::INFINITY, max: Vec3A::NEG_INFINITY };

    /// The smallest box that holds two points.
    #[inline]
    pub fn between(a: Vec3, b: Vec3) -> Self {
        let (a, b) = (widen(a), widen(b));
        Self { min: a.min(b), max: a.max(b) }
    }

    /// The box that is one point.
    #[inline]
    pub fn at(point: Vec3) -> Self {
        Self { min: widen(point), max: widen(point) }
    }

    /// Unlike [`Bounds::between`], this trusts the order of the corners.
    #[cfg(feature = "collision")]
    #[inline]
    pub(crate) fn from_corners(min: impl Into<Vec3A>, max: impl Into<Vec3A>) -> Self {
        Self { min: min.into(), max: max.into() }
    }

    #[cfg(feature = "collision")]
    #[inline]
    pub(crate) fn corners(&self) -> [Vec3A; 2] {
        [self.min, self.max]
    }

    /// What the boxes share, if they meet.
    #[cfg(feature = "collision")]
    #[inline]
    pub(crate) fn within(self, other: &Self) -> Option<Self> {
        self.meets(other)
            .then(|| Self { min: self.min.max(other.min), max: self.max.min(other.max) })
    }

    /// The lowest corner.
    #[inline]
    pub fn min(&self) -> Vec3 {
        self.min.into()
    }

    /// The highest corner.
    #[inline]
    pub fn max(&self) -> Vec3 {
        self.max.into()
    }

    /// The box grown by `margin` on every side.
    #[must_use]
    #[inline]
    pub fn inflated(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The smallest box that holds both.
    #[must_use]
    #[inline]
    pub fn joined(self, other: &Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The box round this one, once that is taken from the space of `pose` to the world.
    #[must_use]
    pub fn transformed(self, pose: &Pose) -> Self {
        let centre = Vec3A::from(pose.to_world(self.min().midpoint(self.max())));
        let half = Mat3A::from_quat(pose.rotation).abs() * (self.max - self.min) / 2.0;
        Self { min: centre - half, max: centre + half }
    }

    /// The distance between the boxes, which is 0 if they meet.
    pub fn gap(&self, other: &Self) -> f32 {
        (self.min - other.max).max(other.min - self.max).max(Vec3A::ZERO).length()
    }

    /// The box moved by `offset`.
    #[inline]
    pub(crate) fn moved(self, offset: Vec3) -> Self {
        let offset = widen(offset);
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// The box that this one covers while it moves by `offset`.
    #[must_use]
    #[inline]
    pub fn swept(self, offset: Vec3) -> Self {
        let offset = widen(offset);
        Self { min: self.min + offset.min(Vec3A::ZERO), max: self.max + offset.max(Vec3A::ZERO) }
    }

    /// This box cut back until it only touches `obstacle`, on the side where that is furthest from
    /// `core`. It is `None` if the obstacle meets the core, or if nothing is left.
    #[must_use]
    #[inline]
    pub fn short_of(self, obstacle: &Self, core: &Self) -> Option<Self> {
        let (below, above) = (core.min - obstacle.max, obstacle.min - core.max);
        let widest = below.max(above).max_element();
        let is_widest = |gaps: Vec3A| gaps.cmpeq(Vec3A::splat(widest));
        let min = Vec3A::select(is_widest(below), self.min.max(obstacle.max), self.min);
        let max = Vec3A::select(is_widest(above), self.max.min(obstacle.min), self.max);
        (widest > 0.0 && min.cmple(max).all()).then_some(Self { min, max })
    }

    #[inline]
    pub(crate) fn is_finite(&self) -> bool {
        (self.max - self.min).is_finite()
    }

    /// The offsets by which `inner` can move and stay inside.
    #[inline]
    pub(crate) fn room_for(self, inner: Self) -> Self {
        Self { min: self.min - inner.min, max: self.max - inner.max }
    }

    /// Whether the boxes share a point.
    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    /// Whether all of `other` is inside.
    #[inline]
    pub fn contains(&self, other: &Self) -> bool {
        (self.min.cmple(other.min) & other.max.cmple(self.max)).all()
    }
}

/// `Vec3A::from` reads Y and Z in one load, which stalls on a vector that has just been written as X and Y, and then Z.
#[inline(always)]
pub(crate) fn widen(vector: Vec3) -> Vec3A {
    Vec3A::from_vec4(vector.extend(0.0))
}
