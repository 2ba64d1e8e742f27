//! Files that Fyrox can read and never write.

use std::ffi::OsStr;
use std::future::ready;
use std::path::{Path, PathBuf};

use fyrox::asset::io::{ResourceIo, ResourceIoFuture};
use fyrox::core::io::FileError;

/// Where a [`ReadOnlyIo`] gets its files.
pub trait FileSource: Send + Sync + 'static {
    /// The whole of a file.
    fn read(&self, path: &Path) -> std::io::Result<Vec<u8>>;

    /// Whether there is such a file.
    fn has(&self, path: &Path) -> bool;

    /// The files at any depth, so that there are no folders to enter.
    fn list(&self) -> Vec<PathBuf>;
}

/// Fyrox never finishes starting on an IO that cannot write, so this one takes writes and drops them.
///
/// On wasm and Android it is the other way round. There the source must hold the resource registry.
#[derive(Debug)]
pub struct ReadOnlyIo<S>(pub S);

/// Fyrox has a name for this, which means another type on wasm than its trait asks for.
type Paths = Box<dyn Iterator<Item = PathBuf> + Send>;

fn dropped<'a>() -> ResourceIoFuture<'a, Result<(), FileError>> {
    Box::pin(ready(Ok(())))
}

impl<S: FileSource> ResourceIo for ReadOnlyIo<S> {
    fn load_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, Result<Vec<u8>, FileError>> {
        Box::pin(ready(self.0.read(path).map_err(FileError::Io)))
    }

    fn read_directory<'a>(&'a self, _: &'a Path) -> ResourceIoFuture<'a, Result<Paths, FileError>> {
        Box::pin(ready(Ok(Box::new(self.0.list().into_iter()) as Paths)))
    }

    fn exists_sync(&self, path: &Path) -> bool {
        self.0.has(path)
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
        !cfg!(any(target_arch = "wasm32", target_os = "android"))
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
