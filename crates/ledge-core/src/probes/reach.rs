//! What the hands can do.

use super::Body;
use float_core::math;

/// What the hands can do. Lengths are in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reach {
    /// How far beyond the body's radius a wall can be.
    pub distance: f32,
    /// How far below the crown a lip is caught.
    pub depth: f32,
    /// How far above the crown a lip is caught.
    pub assist: f32,
    /// The distance between the hands.
    pub hand_spread: f32,
    /// The highest step in a lip that a shimmy crosses.
    pub lip_step: f32,
    /// The cosine of the steepest top.
    pub top_cosine: f32,
    /// The cosine of the widest angle between the heading and the wall.
    pub facing_cosine: f32,
}

impl Reach {
    /// The usual reach for a body of this size.
    pub fn of(body: &Body) -> Self {
        Self {
            distance: 0.2 * body.scale,
            depth: 0.25 * body.scale,
            assist: 0.12 * body.scale,
            hand_spread: 0.44 * body.scale,
            lip_step: 0.15 * body.scale,
            top_cosine: math::cos(40f32.to_radians()),
            facing_cosine: math::cos(65f32.to_radians()),
        }
    }
}
