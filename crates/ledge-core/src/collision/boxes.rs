//! Four boxes that are tried against a query at once.

use glam::Vec4;

use super::wide::Wide;
use crate::Bounds;

#[derive(Clone, Copy)]
pub(super) struct Boxes {
    min: Wide,
    max: Wide,
}

impl Boxes {
    /// They meet nothing.
    pub(super) const EMPTY: Self =
        Self { min: Wide([Vec4::INFINITY; 3]), max: Wide([Vec4::NEG_INFINITY; 3]) };

    /// Four of the same.
    #[inline(always)]
    pub(super) fn splat(bounds: &Bounds) -> Self {
        let [min, max] = bounds.corners();
        Self { min: Wide::splat(min), max: Wide::splat(max) }
    }

    /// One to a lane.
    #[inline]
    pub(super) fn of(boxes: [Bounds; 4]) -> Self {
        let side = |at: usize| Wide::of(boxes.map(|it| it.corners()[at]));
        Self { min: side(0), max: side(1) }
    }

    /// The widest gap along an axis between each pair. It is negative in an overlap.
    #[inline(always)]
    pub(super) fn gaps(&self, other: &Self) -> Vec4 {
        let [x, y, z] = (self.min - other.max).zip(other.min - self.max, Vec4::max).0;
        x.max(y).max(z)
    }

    /// A bit for each pair that shares a point.
    #[inline(always)]
    pub(super) fn meet(&self, other: &Self) -> u32 {
        self.gaps(other).cmple(Vec4::ZERO).bitmask()
    }
}
