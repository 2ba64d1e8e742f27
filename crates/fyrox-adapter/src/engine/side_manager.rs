//! A resource manager that the game never sees. Only a manager can open what a loader returns, and
//! an importer asks its manager for pictures, so this is how Clamber gets between the two.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use fyrox::asset::manager::ResourceManager;

use super::{FileSource, ReadOnlyIo};

/// A manager with no loaders yet, and one file. It runs on the threads of `resources`.
pub(crate) fn side_manager(
    resources: &ResourceManager,
    path: &Path,
    bytes: Vec<u8>,
) -> ResourceManager {
    let io = Arc::new(ReadOnlyIo(OneFile { path: path.to_owned(), bytes }));
    let manager = ResourceManager::new(io, resources.task_pool());
    manager.state().resource_registry.lock().status_flag().mark_as_loaded();
    manager
}

struct OneFile {
    path: PathBuf,
    bytes: Vec<u8>,
}

impl FileSource for OneFile {
    fn read(&self, path: &Path) -> std::io::Result<Vec<u8>> {
        self.has(path).then(|| self.bytes.clone()).ok_or(std::io::ErrorKind::NotFound.into())
    }

    fn has(&self, path: &Path) -> bool {
        path == self.path
    }

    fn list(&self) -> Vec<PathBuf> {
        vec![self.path.clone()]
    }
}
