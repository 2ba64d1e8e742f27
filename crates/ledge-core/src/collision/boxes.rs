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

    #[inline]
    pub(super) fn set(&mut self, lane: usize, bounds: &Bounds) {
        let [min, max] = bounds.corners();
        for axis in 0..3 {
            (self.min.0[axis][lane], self.max.0[axis][lane]) = (min[axis], max[axis]);
        }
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

    /// The shortest way from each of `other` to each of these.
    #[inline(always)]
    pub(super) fn ways_from(&self, other: &Self) -> Wide {
        let (ahead, behind) = (self.min - other.max, self.max - other.min);
        ahead.zip(behind, |ahead, behind| ahead.max(Vec4::ZERO) + behind.min(Vec4::ZERO))
    }
}
