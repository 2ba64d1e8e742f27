//! The scripts in real Fyrox, without a window.

mod animator;
mod cameras;
mod character;
mod engine;
mod floating;
mod input;
mod overlay;
mod platforms;
mod presets;
mod queries;
mod robustness;
mod saving;
mod stage;
