//! Spring lift for a floating character, as pure arithmetic.
//!
//! A [`FloatingCapsule`] is a collider with a gap under it, so steps and bumps pass beneath. A
//! [`Lift`] law says how far to rise or sink in a tick to keep that gap. Neither needs a physics
//! engine: measure the ground however you like, and apply the answer as a velocity.

mod capsule;
mod lift;
pub mod math;

pub use capsule::{BodySize, FloatingCapsule};
pub use glam;
pub use lift::{Lift, LiftStep};
