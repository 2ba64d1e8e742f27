//! Bending two bones so that their end reaches a point.

use glam::{Quat, Vec3, Vec3A};

use crate::math::arc;

/// A shoulder, an elbow and a wrist, or a hip, a knee and an ankle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TwoBones {
    /// The root, the middle and the end.
    pub joints: [Vec3; 3],
}

impl TwoBones {
    /// The length of both bones.
    pub fn length(&self) -> f32 {
        let [root, middle, end] = self.joints;
        root.distance(middle) + middle.distance(end)
    }

    /// The same bones with the end at `target`, or as near as it reaches, and the middle joint
    /// toward the direction `bend`.
    #[must_use]
    pub fn reaching(&self, target: Vec3, bend: Vec3) -> Self {
        let [root, middle, end] = self.joints;
        let way = ((target - root).normalize_or(Vec3::NEG_Y), target.distance(root));
        Self::solved(root, [root.distance(middle), middle.distance(end)], way, bend)
    }

    /// The least turns of the upper and then of the lower bone that make these bones into `other`.
    pub fn turns_to(&self, other: &Self) -> [Quat; 2] {
        let ([upper, lower], [new_upper, new_lower]) = (self.bones(), other.bones());
        let first = arc(upper, new_upper);
        [first, arc(first * lower, new_lower)]
    }

    pub(crate) fn bones(&self) -> [Vec3; 2] {
        [self.joints[1] - self.joints[0], self.joints[2] - self.joints[1]]
    }

    /// Bones of two lengths, whose end is so `far` from the `root` along a unit vector.
    #[inline]
    pub(crate) fn solved(
        root: Vec3,
        [upper, lower]: [f32; 2],
        (toward, far): (Vec3, f32),
        bend: Vec3,
    ) -> Self {
        let [root, toward, bend] = [root, toward, bend].map(Vec3A::from);
        let far = far.max((upper - lower).abs() * 1.001).min((upper + lower) * 0.9999);
        let along =
            (upper * upper - lower * lower + far * far) / (2.0 * far).max(f32::MIN_POSITIVE);
        let aside = bend.reject_from_normalized(toward).try_normalize();
        let aside = aside.unwrap_or_else(|| toward.any_orthonormal_vector());
        let middle =
            root + toward * along + aside * (upper * upper - along * along).max(0.0).sqrt();
        Self { joints: [root.into(), middle.into(), (root + toward * far).into()] }
    }
}
