//! The shape that queries sweep.

use glam::Vec3;

use crate::Bounds;

/// Every point within `radius` of a segment. Equal ends make a sphere.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    /// The ends of the segment.
    pub spine: [Vec3; 2],
    /// The distance from the segment to the surface.
    pub radius: f32,
}

impl Capsule {
    /// A sphere.
    #[inline]
    pub fn sphere(centre: Vec3, radius: f32) -> Self {
        Self { spine: [centre; 2], radius }
    }

    /// The same spine with `margin` more radius.
    #[must_use]
    #[inline]
    pub fn inflated(self, margin: f32) -> Self {
        Self { radius: self.radius + margin, ..self }
    }

    /// The capsule moved by `offset`.
    #[must_use]
    #[inline]
    pub fn moved(self, offset: Vec3) -> Self {
        Self { spine: [self.spine[0] + offset, self.spine[1] + offset], ..self }
    }

    /// The box around the capsule.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        Bounds::between(self.spine[0], self.spine[1]).inflated(self.radius)
    }

    /// The part that can run into anything on a move in `direction`. Along the spine, that is only the sphere at the front.
    #[cfg(feature = "collision")]
    #[inline]
    pub(crate) fn front(self, direction: Vec3) -> Self {
        /// A smaller squared sine is rounding.
        const PARALLEL: f32 = 1e-10;
        let axis = self.spine[1] - self.spine[0];
        if axis == Vec3::ZERO
            || axis.cross(direction).length_squared() >= PARALLEL * axis.length_squared()
        {
            return self;
        }
        Self::sphere(self.spine[usize::from(axis.dot(direction) > 0.0)], self.radius)
    }

    #[inline]
    pub(crate) fn is_finite(&self) -> bool {
        ((self.spine[0] + self.spine[1]).element_sum() + self.radius).is_finite()
    }
}
