//! A ready [`World`](crate::World) for rapier 0.32.

mod ids;
mod sandbox;
mod sleep;
mod world;

pub use ids::{body_id, collider_id, collider_of, names_of};
pub use rapier3d;
pub use sandbox::Sandbox;
pub use sleep::sleep_only_at_rest;
pub use world::{Labels, RapierScene, RapierWorld};

pub use crate::collision::QueryCache;
