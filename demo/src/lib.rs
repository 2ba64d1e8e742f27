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
pub mod replay;
pub mod scripts;
mod ui;

use std::io::Write;
use std::path::Path;

pub use failure::Failure;
use failure::format_error;

/// Replaces a file in one step, so that a crash leaves the old one rather than half of the new.
fn replace_file(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    // A pipe or a device cannot be replaced.
    let Some(folder) = path.parent().filter(|_| path.is_file() || !path.exists()) else {
        return std::fs::write(&path, bytes);
    };
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    file.persist(path)?;
    Ok(())
}
