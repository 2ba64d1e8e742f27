//! Clamber's demo game and its tools, which use the controller as any game would.

pub mod assets;
pub mod daylight;
mod dye;
mod failure;
pub mod game;
pub mod import;
pub mod level;
pub mod logging;
// A browser has no UDP.
#[cfg(not(target_arch = "wasm32"))]
pub mod online;
pub mod options;
pub mod pilot;
pub mod prelude;
pub mod reach;
#[cfg(not(target_arch = "wasm32"))]
pub mod replay;
pub mod scripts;
mod ui;

pub use failure::Failure;
