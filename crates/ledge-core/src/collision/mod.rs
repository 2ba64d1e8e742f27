//! Exact queries against the shapes of any engine: the narrow phase.
//!
//! Implement [`Scene`], which only lists an engine's colliders, and a [`SceneWorld`] over it is a
//! [`World`](crate::World). A [`Shape`] is made from plain numbers, so the engine may use any version of parry or
//! glam, or neither.

mod answers;
mod batches;
mod boxes;
mod bulk;
mod cache;
mod convex;
mod diorama;
mod field;
mod geometry;
mod parts;
mod placement;
mod planes;
mod rank;
mod scene;
mod shape;
mod solid;
mod sweep;
mod target;
mod wide;
mod world;

pub use bulk::bulk_of;
pub use cache::QueryCache;
pub use diorama::{Diorama, Exhibit, Past, PastCollider};
pub use geometry::Geometry;
pub use parry3d;
pub use scene::{Scene, SceneCollider};
pub use shape::{Shape, ShapeError};
pub use solid::Solid;
pub use world::SceneWorld;
