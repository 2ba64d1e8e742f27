//! The plugin in headless apps, with real physics.

mod camera;
mod character;
mod conformance;
mod follower;
mod humanoid;
mod input;
mod level;
mod preset;
mod props;
mod replay;
mod solid;
mod stage;
