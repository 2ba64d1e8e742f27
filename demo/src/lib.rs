//! Clamber's demo game and its tools, which use the controller as any game would.

pub mod assets;
pub mod daylight;
mod failure;
pub mod game;
pub mod import;
pub mod level;
pub mod logging;
pub mod options;
pub mod pilot;
pub mod prelude;
pub mod reach;
pub mod replay;
pub mod scripts;
mod ui;

pub use failure::Failure;
use failure::format_error;
