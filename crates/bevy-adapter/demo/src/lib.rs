//! Clamber's Bevy example and its course replay, which use the plugin as any game would.

pub mod files;
pub mod headless;
#[cfg(feature = "window")]
pub mod play;
#[cfg(feature = "window")]
mod playground;
pub mod replay;
mod solids;

use std::path::PathBuf;

/// Why a command did not finish.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// A file that the user named cannot be used.
    #[error("{}: {}", .0.display(), .1)]
    BadFile(PathBuf, String),
    /// There is nowhere to open a window.
    #[error("there is no display to open a window on")]
    NoDisplay,
    /// The game has ended with an error, which it has logged.
    #[error("the game has stopped")]
    Stopped,
    /// The trace could not be written.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}
