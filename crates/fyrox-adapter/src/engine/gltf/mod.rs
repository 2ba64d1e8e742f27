//! Fyrox's glTF importer spoils many common files, so each is repaired on its way there.

mod data;
mod json;
mod repair;
mod skins;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use fyrox::asset::io::ResourceIo;
use fyrox::asset::loader::{BoxedImportOptionsLoaderFuture, BoxedLoaderFuture, ResourceLoader};
use fyrox::asset::manager::ResourceManager;
use fyrox::asset::options::BaseImportOptions;
use fyrox::asset::state::LoadError;
use fyrox::core::Uuid;
use fyrox::resource::gltf::GltfLoader;
pub use repair::{Scenes, repaired};

use super::{FileSource, ReadOnlyIo};

/// Fyrox's own loader, which is given each file as repaired. Nothing is written.
#[derive(Clone)]
pub struct RepairingLoader(Arc<GltfLoader>);

/// Puts a [`RepairingLoader`] in the place of Fyrox's own, if that is still there.
pub fn repair_on_load(resources: &ResourceManager) {
    let own = GltfLoader {
        resource_manager: resources.clone(),
        default_import_options: Default::default(),
    };
    resources.state().loaders.lock().try_replace::<GltfLoader, _>(RepairingLoader(Arc::new(own)));
}

impl ResourceLoader for RepairingLoader {
    fn extensions(&self) -> &[&str] {
        self.0.extensions()
    }

    fn data_type_uuid(&self) -> Uuid {
        self.0.data_type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        let loader = self.0.clone();
        Box::pin(async move {
            let (file, folder) = (
                io.load_file(&path).await.map_err(LoadError::new)?,
                path.parent().unwrap_or(&path),
            );
            let bytes = repaired(&file, folder, &*io, Scenes::All).await.map_err(LoadError::new)?;
            loader.load(path.clone(), Arc::new(ReadOnlyIo(OneFile { path, bytes }))).await
        })
    }

    fn try_load_import_settings(
        &self,
        path: PathBuf,
        io: Arc<dyn ResourceIo>,
    ) -> BoxedImportOptionsLoaderFuture {
        self.0.try_load_import_settings(path, io)
    }

    fn default_import_options(&self) -> Option<Box<dyn BaseImportOptions>> {
        self.0.default_import_options()
    }
}

impl std::fmt::Debug for RepairingLoader {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("RepairingLoader").finish_non_exhaustive()
    }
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
