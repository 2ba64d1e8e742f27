//! The scripts in real Fyrox, without a window.

mod animator;
mod cameras;
mod character;
mod conformance;
mod copies;
mod engine;
mod extension;
mod floating;
mod followers;
mod groups;
mod humanoid;
mod input;
mod overlay;
mod places;
mod platforms;
mod presets;
mod props;
mod puppet;
mod queries;
mod robustness;
mod saving;
mod side_on;
mod solid;
mod sources;
mod stage;
mod triggers;
