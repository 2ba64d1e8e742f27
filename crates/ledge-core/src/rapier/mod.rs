//! A ready [`World`](crate::World) for rapier 0.32.

mod convex;
mod ids;
mod narrow_phase;
mod parts;
mod placement;
mod sandbox;
mod solid;
mod world;

pub use ids::{body_id, collider_of, frame_id};
pub use rapier3d;
pub use sandbox::Sandbox;
pub use solid::Solid;
pub use world::{Labels, RapierWorld};
// For Clamber's Fyrox adapter. Hidden items may change in any release.
#[doc(hidden)]
pub use {
    narrow_phase::{BroadPhase, NarrowPhase, NearbyCollider},
    parts::Geometry,
};
