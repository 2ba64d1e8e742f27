//! The scripts in real Fyrox, without a window.

mod animator;
mod cameras;
mod character;
mod conformance;
mod copies;
mod engine;
mod floating;
mod groups;
mod humanoid;
mod input;
mod overlay;
mod platforms;
mod presets;
mod puppet;
mod queries;
mod robustness;
mod saving;
mod solid;
mod sources;
mod stage;
mod triggers;
mod extension;
mod places;
mod props;
mod side_on;
