//! The character on real rapier physics. Expected values come from the geometry of each scene.

mod air_moves;
mod at_speed;
mod contact;
mod corners;
mod dirty_meshes;
mod extension;
mod ground;
mod harness;
mod hostile;
mod jumping;
mod layers;
mod ledge_moves;
mod ledges;
mod mantle;
mod mash;
mod memory;
mod platforms;
mod released;
mod rough_ledges;
mod scenery;
mod triggers;
mod trim;
mod vehicles;
