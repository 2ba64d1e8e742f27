//! Four vectors that are worked on at once.

use std::ops::{Add, Mul, Sub};

use glam::{Vec3A, Vec4};

/// Below this, a squared length has lost digits.
const LEAST_SQUARE: f32 = 1e-30;

/// A lane to a vector, and a [`Vec4`] to an axis.
#[derive(Clone, Copy, Default)]
pub(super) struct Wide(pub [Vec4; 3]);

impl Wide {
    /// Four of the same.
    #[inline(always)]
    pub(super) fn splat(vector: Vec3A) -> Self {
        Self([Vec4::splat(vector.x), Vec4::splat(vector.y), Vec4::splat(vector.z)])
    }

    /// One to a lane.
    #[inline(always)]
    pub(super) fn of([a, b, c, d]: [Vec3A; 4]) -> Self {
        let across = |axis: usize| Vec4::new(a[axis], b[axis], c[axis], d[axis]);
        Self([across(0), across(1), across(2)])
    }

    #[inline(always)]
    pub(super) fn lane(&self, lane: usize) -> Vec3A {
        let [x, y, z] = &self.0;
        Vec3A::new(x[lane], y[lane], z[lane])
    }

    #[inline(always)]
    pub(super) fn map(self, change: impl Fn(Vec4) -> Vec4) -> Self {
        let [x, y, z] = self.0;
        Self([change(x), change(y), change(z)])
    }

    #[inline(always)]
    pub(super) fn zip(self, other: Self, join: impl Fn(Vec4, Vec4) -> Vec4) -> Self {
        let ([a, b, c], [x, y, z]) = (self.0, other.0);
        Self([join(a, x), join(b, y), join(c, z)])
    }

    #[inline(always)]
    pub(super) fn dot(self, other: Self) -> Vec4 {
        let [x, y, z] = self.zip(other, Vec4::mul).0;
        x + y + z
    }

    /// One that is too short for its length to be exact becomes zero.
    #[inline(always)]
    pub(super) fn normalize_or_zero(self) -> Self {
        let squares = self.dot(self);
        let lengths = Vec4::from_array(squares.to_array().map(f32::sqrt));
        self * Vec4::select(squares.cmpgt(Vec4::splat(LEAST_SQUARE)), lengths.recip(), Vec4::ZERO)
    }

    #[inline(always)]
    pub(super) fn cross(self, other: Self) -> Self {
        let ([a, b, c], [x, y, z]) = (self.0, other.0);
        Self([b * z - c * y, c * x - a * z, a * y - b * x])
    }
}

impl Add for Wide {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, Vec4::add)
    }
}

impl Sub for Wide {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, Vec4::sub)
    }
}

impl Mul<Vec4> for Wide {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factors: Vec4) -> Self {
        self.map(|axis| axis * factors)
    }
}

/// The lanes whose bits are set, lowest first.
#[inline(always)]
pub(super) fn lanes(mut left: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (left != 0).then(|| left.trailing_zeros() as usize % 4)?;
        left &= left - 1;
        Some(lowest)
    })
}
