//! The game's files, carried inside the binary.

use std::ffi::OsStr;
use std::future::ready;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fyrox::asset::io::{PathIter, ResourceIo, ResourceIoFuture};
use fyrox::asset::manager::ResourceManager;
use fyrox::asset::registry::ResourceRegistry;
use fyrox::core::io::FileError;
use fyrox::core::parking_lot::Mutex;

const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/data.rs"));

/// Makes `resources` read the built-in files, and touch no disk.
pub fn use_built_in(resources: &ResourceManager) {
    let mut state = resources.state();
    state.set_resource_io(Arc::new(BuiltIn));
    // The registry keeps an IO of its own, which would write `data/` into the current folder.
    state.resource_registry = Arc::new(Mutex::new(ResourceRegistry::new(Arc::new(BuiltIn))));
}

/// Writes the built-in files into `folder`, to be edited. A file that is there already is kept.
///
/// # Errors
/// If one cannot be written.
pub fn unpack(folder: &Path) -> std::io::Result<()> {
    for (path, bytes) in FILES
        .iter()
        .map(|(name, bytes)| (folder.join(name), bytes))
        .filter(|(path, _)| !path.exists())
    {
        std::fs::create_dir_all(path.parent().unwrap_or(folder))?;
        std::fs::write(path, bytes)?;
    }
    Ok(())
}

/// Fyrox never finishes starting on an IO that cannot write, so this one takes writes and drops them.
struct BuiltIn;

fn find(path: &Path) -> Option<&'static [u8]> {
    FILES.iter().find(|(name, _)| Path::new(name) == path).map(|&(_, bytes)| bytes)
}

fn dropped<'a>() -> ResourceIoFuture<'a, Result<(), FileError>> {
    Box::pin(ready(Ok(())))
}

impl ResourceIo for BuiltIn {
    fn load_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, Result<Vec<u8>, FileError>> {
        let missing = || FileError::Io(std::io::ErrorKind::NotFound.into());
        Box::pin(ready(find(path).map(<[u8]>::to_vec).ok_or_else(missing)))
    }

    /// Lists the files at any depth, so there are no folders to enter.
    fn read_directory<'a>(
        &'a self,
        _: &'a Path,
    ) -> ResourceIoFuture<'a, Result<PathIter, FileError>> {
        Box::pin(ready(Ok(Box::new(FILES.iter().map(|(name, _)| PathBuf::from(name))) as PathIter)))
    }

    fn exists_sync(&self, path: &Path) -> bool {
        find(path).is_some()
    }

    fn exists<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(self.exists_sync(path)))
    }

    fn is_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        self.exists(path)
    }

    fn is_dir<'a>(&'a self, _: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(false))
    }

    fn is_valid_file_name(&self, _: &OsStr) -> bool {
        true
    }

    fn can_write(&self) -> bool {
        true
    }

    fn can_read_directories(&self) -> bool {
        true
    }

    fn write_file<'a>(
        &'a self,
        _: &'a Path,
        _: Vec<u8>,
    ) -> ResourceIoFuture<'a, Result<(), FileError>> {
        dropped()
    }

    fn write_file_sync(&self, _: &Path, _: &[u8]) -> Result<(), FileError> {
        Ok(())
    }

    fn create_dir_all_sync(&self, _: &Path) -> Result<(), FileError> {
        Ok(())
    }

    fn move_file<'a>(
        &'a self,
        _: &'a Path,
        _: &'a Path,
    ) -> ResourceIoFuture<'a, Result<(), FileError>> {
        dropped()
    }

    fn copy_file<'a>(
        &'a self,
        _: &'a Path,
        _: &'a Path,
    ) -> ResourceIoFuture<'a, Result<(), FileError>> {
        dropped()
    }

    fn delete_file<'a>(&'a self, _: &'a Path) -> ResourceIoFuture<'a, Result<(), FileError>> {
        dropped()
    }

    fn delete_file_sync(&self, _: &Path) -> Result<(), FileError> {
        Ok(())
    }
}
