//! Saving a file through a draft beside it, so that a crash or a full disk leaves the old one whole.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

/// Replaces the file at `path` in one step, or makes it.
///
/// # Errors
/// If the file or its folder cannot be written. The file is then as it was.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let Some((mut draft, path)) = draft_of(path)? else { return std::fs::write(path, bytes) };
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}

/// Checks that [`replace`] could write to `path`, and changes nothing.
///
/// # Errors
/// If it could not.
pub fn check_writable(path: &Path) -> io::Result<()> {
    draft_of(path).map(drop)
}

/// An empty draft, and the file behind any links that it is to replace. A pipe or a device has none.
fn draft_of(path: &Path) -> io::Result<Option<(NamedTempFile, PathBuf)>> {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    if path.exists() && !path.is_file() && !path.is_dir() {
        return Ok(None);
    }
    // A rename would go through a file that is read-only, so it is opened first.
    let old = path.exists().then(|| File::options().append(true).open(&path)).transpose()?;
    // Left to itself, the crate makes files that only their owner can read.
    let create = |name: &Path| File::create_new(name);
    let draft = Builder::new().make_in(path.parent().unwrap_or(&path), create)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.metadata()?.permissions())?;
    }
    Ok(Some((draft, path)))
}
