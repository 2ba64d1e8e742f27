//! A ready [`World`](crate::World) for rapier 0.32.

mod answers;
mod boxes;
mod broad_phase;
mod bulk;
mod cache;
mod convex;
mod field;
mod forward;
mod geometry;
mod ids;
mod narrow_phase;
mod parts;
mod placement;
mod sandbox;
mod shelves;
mod sleep;
mod solid;
mod sweep;
mod target;
mod wide;
mod world;

pub use bulk::bulk_of;
pub use cache::QueryCache;
pub use ids::{body_id, collider_of, frame_id};
pub use rapier3d;
pub use sandbox::Sandbox;
pub use sleep::sleep_only_at_rest;
pub use solid::Solid;
pub use world::{Labels, RapierWorld};
// For Clamber's Fyrox adapter. Hidden items may change in any release.
#[doc(hidden)]
pub use {
    broad_phase::{BroadPhase, NearbyCollider},
    geometry::Geometry,
    narrow_phase::NarrowPhase,
};
