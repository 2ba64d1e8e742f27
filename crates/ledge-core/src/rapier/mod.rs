//! A ready [`World`](crate::World) for rapier 0.32.

mod block;
mod convex;
mod hull;
mod ids;
mod sandbox;
mod solid;
mod world;

pub use ids::{body_id, collider_of, frame_id};
pub use rapier3d;
pub use sandbox::Sandbox;
pub use solid::Solid;
pub use world::{Labels, RapierWorld};
