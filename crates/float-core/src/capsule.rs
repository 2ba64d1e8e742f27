//! From the size of a whole body to the capsule that floats inside it.

use glam::Vec3;

const DEFAULT_HEIGHT: f32 = 1.8;
const DEFAULT_RADIUS: f32 = 0.3;
const SHORTEST: f32 = 0.001;
const LONGEST: f32 = 1000.0;
const DEFAULT_STEP_SHARE: f32 = 0.25;
/// Some collider must be left above the gap.
const LARGEST_STEP_SHARE: f32 = 0.9;

/// A whole body, in metres, with its origin at the soles.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodySize {
    /// From the soles to the crown.
    pub height: f32,
    /// Half the body's width.
    pub radius: f32,
    /// The height of the body's centre. `None` is half of `height`.
    pub centre_height: Option<f32>,
    /// The gap under the collider, and so the highest step. `None` is a quarter of `height`.
    pub step_height: Option<f32>,
}

impl BodySize {
    /// A body whose centre and step height follow its height.
    pub const fn new(height: f32, radius: f32) -> Self {
        Self { height, radius, centre_height: None, step_height: None }
    }

    /// The collider for this body.
    ///
    /// Any size gives a usable capsule: a length that is not a number takes its default, and one
    /// that is out of range takes the nearest value that works.
    pub fn capsule(&self) -> FloatingCapsule {
        let height = within(Some(self.height), DEFAULT_HEIGHT, SHORTEST, LONGEST);
        let step_height =
            within(self.step_height, height * DEFAULT_STEP_SHARE, 0.0, height * LARGEST_STEP_SHARE);
        let half_height = (height - step_height) / 2.0;
        let centre = within(self.centre_height, height / 2.0, 0.0, height) + step_height / 2.0;
        let radius = within(Some(self.radius), DEFAULT_RADIUS, SHORTEST, LONGEST).min(half_height);
        FloatingCapsule {
            radius,
            half_spine: half_height - radius,
            centre: centre.max(half_height),
            step_height,
        }
    }
}

impl Default for BodySize {
    fn default() -> Self {
        Self::new(DEFAULT_HEIGHT, DEFAULT_RADIUS)
    }
}

fn within(length: Option<f32>, default: f32, least: f32, most: f32) -> f32 {
    length.filter(|length| !length.is_nan()).unwrap_or(default).clamp(least, most)
}

/// An upright capsule collider that floats above the soles. Heights are measured from the soles.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FloatingCapsule {
    /// The capsule's radius.
    pub radius: f32,
    /// Half the distance between the centres of the two caps.
    pub half_spine: f32,
    /// The height of the capsule's centre.
    pub centre: f32,
    /// The highest step that the body glides over.
    pub step_height: f32,
}

impl FloatingCapsule {
    /// The height of the capsule's top.
    pub fn crown(&self) -> f32 {
        self.centre + self.half_spine + self.radius
    }

    /// The height of the capsule's underside.
    pub fn underside(&self) -> f32 {
        self.centre - self.half_spine - self.radius
    }

    /// The centres of the lower and the upper cap, for a body that stands at `soles`.
    pub fn spine(&self, soles: Vec3, up: Vec3) -> [Vec3; 2] {
        [soles + up * (self.centre - self.half_spine), soles + up * (self.centre + self.half_spine)]
    }

    /// The same capsule with its crown lowered to `crown`, as in a crouch. It keeps its underside
    /// and its radius, so it gets no shorter than a ball, and it never grows.
    #[must_use]
    pub fn lowered_to(&self, crown: f32) -> Self {
        let shrink = ((self.crown() - crown) / 2.0).max(0.0).min(self.half_spine);
        Self { half_spine: self.half_spine - shrink, centre: self.centre - shrink, ..*self }
    }
}
