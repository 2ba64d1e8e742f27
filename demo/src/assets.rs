//! The game's files, carried inside the binary, and those of a level from elsewhere.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::future::ready;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fyrox::asset::io::{PathIter, ResourceIo, ResourceIoFuture};
use fyrox::asset::manager::ResourceManager;
use fyrox::asset::registry::ResourceRegistry;
use fyrox::asset::{Resource, TypedResourceData};
use fyrox::core::append_extension;
use fyrox::core::futures::executor::block_on;
use fyrox::core::io::FileError;
use fyrox::core::parking_lot::Mutex;

use crate::Failure;

const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/data.rs"));

/// Makes `resources` read the built-in files, and touch no disk.
pub fn use_built_in(resources: &ResourceManager) {
    use_beside_built_in(resources, Outside::default());
}

/// Files on disk. Any can be read by its absolute path, and none is ever written.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outside {
    /// Those that a scene may name by the id in their `.meta` file.
    pub listed: Vec<PathBuf>,
    /// Those that are read as these bytes instead.
    pub replaced: Vec<(PathBuf, Arc<[u8]>)>,
}

/// Makes `resources` read the built-in files and those `outside`.
pub(crate) fn use_beside_built_in(resources: &ResourceManager, outside: Outside) {
    let (files, mut state) = (Arc::new(ReadOnly(outside)), resources.state());
    state.set_resource_io(files.clone());
    // The registry keeps an IO of its own, which would write `data/` into the current folder.
    state.resource_registry = Arc::new(Mutex::new(ResourceRegistry::new(files)));
}

/// Loads one of the game's resources, and waits for it.
///
/// # Errors
/// If it cannot be read.
pub fn load<T: TypedResourceData>(
    resources: &ResourceManager,
    path: &str,
) -> Result<Resource<T>, Failure> {
    block_on(resources.request::<T>(path))
        .map_err(|error| Failure::Other(format!("{path}: {error}")))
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
struct ReadOnly(Outside);

fn find(path: &Path) -> Option<&'static [u8]> {
    FILES.iter().find(|(name, _)| Path::new(name) == path).map(|&(_, bytes)| bytes)
}

fn dropped<'a>() -> ResourceIoFuture<'a, Result<(), FileError>> {
    Box::pin(ready(Ok(())))
}

impl ResourceIo for ReadOnly {
    fn load_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, Result<Vec<u8>, FileError>> {
        let bytes = match self.0.replaced.iter().find(|(replaced, _)| replaced == path) {
            Some((_, bytes)) => Ok(bytes.to_vec()),
            _ if path.is_absolute() => std::fs::read(path),
            _ => find(path).map(<[u8]>::to_vec).ok_or(std::io::ErrorKind::NotFound.into()),
        };
        Box::pin(ready(bytes.map_err(FileError::Io)))
    }

    /// Lists the files at any depth, so there are no folders to enter.
    fn read_directory<'a>(
        &'a self,
        _: &'a Path,
    ) -> ResourceIoFuture<'a, Result<PathIter, FileError>> {
        // A level that was made from the demo's files has its own copies, under the same ids.
        let meta = |path: &Path| append_extension(path, "meta");
        let ids: HashSet<_> =
            self.0.listed.iter().filter_map(|it| std::fs::read(meta(it)).ok()).collect();
        let built_in = FILES.iter().map(|(name, _)| PathBuf::from(name));
        let built_in =
            built_in.filter(move |it| find(&meta(it)).is_none_or(|id| !ids.contains(id)));
        Box::pin(ready(Ok(Box::new(built_in.chain(self.0.listed.clone())) as PathIter)))
    }

    fn exists_sync(&self, path: &Path) -> bool {
        if path.is_absolute() { path.is_file() } else { find(path).is_some() }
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
