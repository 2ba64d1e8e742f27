//! Why a command did not finish.

use std::path::PathBuf;
use std::process::ExitCode;

use fyrox::scene::graph::GraphError;
use fyrox_adapter::gameplay_core::files::FileError;

/// Why a command did not finish.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// A file that the user named cannot be used.
    #[error("{}: {}", .0.display(), .1)]
    BadFile(PathBuf, FileError),
    /// An argument makes no sense.
    #[error("{0}")]
    Usage(String),
    /// There is nowhere to open a window.
    #[error("there is no display to open a window on. `clamber tour --headless` plays without one")]
    NoDisplay,
    /// Something could not be read or written.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// Anything else, in plain words.
    #[error("{0}")]
    Other(String),
}

impl Failure {
    /// Tells the user, and returns the exit status: 2 for bad input, and 1 otherwise.
    pub fn report(&self, program: &str) -> ExitCode {
        eprintln!("{program}: {self}");
        ExitCode::from(if matches!(self, Self::BadFile(..) | Self::Usage(_)) { 2 } else { 1 })
    }
}

impl From<GraphError> for Failure {
    fn from(error: GraphError) -> Self {
        Self::Other(error.to_string())
    }
}
