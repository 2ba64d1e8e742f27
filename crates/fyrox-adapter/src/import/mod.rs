//! Loading models as exporters write them. Fyrox's importers spoil or refuse many common files, so
//! each goes through a repair, in the editor and in the game alike. Nothing is written.

mod fbx;
mod gltf;
mod instances;
mod names;
mod obj;
mod surfaces;

use std::any::Any;
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fyrox::asset::io::ResourceIo;
use fyrox::asset::loader::{
    BoxedImportOptionsLoaderFuture, BoxedLoaderFuture, LoaderPayload, ResourceLoader,
};
use fyrox::asset::manager::ResourceManager;
use fyrox::asset::options::{BaseImportOptions, try_get_import_settings_opaque};
use fyrox::asset::state::LoadError;
use fyrox::core::dyntype::DynTypeConstructorContainer;
use fyrox::core::futures::FutureExt;
use fyrox::engine::SerializationContext;
use fyrox::graph::NodeMapping;
use fyrox::resource::gltf::GltfLoader;
use fyrox::resource::model::loader::ModelLoader;
use fyrox::resource::model::{Model, ModelImportOptions};
use fyrox::scene::{Scene, SceneLoader};
pub(crate) use instances::match_files;
pub(crate) use names::{collision_of, hide_collision_meshes};

use crate::prelude::*;
use crate::report;

/// The endings of the model files that Clamber loads.
pub const MODEL_EXTENSIONS: &[&str] = &["glb", "gltf", "vrm", "obj", "fbx"];

/// Puts Clamber's loaders in the place of Fyrox's own, unless the game has put others there.
pub(crate) fn install(resources: &ResourceManager) {
    let state = resources.state();
    let mut loaders = state.loaders.lock();
    loaders.try_replace::<GltfLoader, _>(Importer(resources.clone()));
    if let Some(own) = loaders.find::<ModelLoader>() {
        let scenes = PrefabImporter {
            resources: resources.clone(),
            types: own.serialization_context.clone(),
            own_types: own.dyn_type_constructors.clone(),
        };
        loaders.try_replace::<ModelLoader, _>(scenes);
    }
}

/// A file that is being imported.
struct File {
    path: PathBuf,
    io: Arc<dyn ResourceIo>,
    resources: ResourceManager,
}

impl File {
    fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Another file, which this one names.
    async fn neighbour(&self, name: &str) -> Result<Vec<u8>, String> {
        let path = self.path.parent().unwrap_or(Path::new("")).join(name.replace('\\', "/"));
        let lacking = |cause: String| format!("it needs the file {}: {cause}", path.display());
        // A device or a pipe would never end.
        if path.exists() && !path.is_file() {
            return Err(lacking("that is not a plain file".to_owned()));
        }
        self.io.load_file(&path).await.map_err(|error| lacking(error.to_string()))
    }

    /// Tells of a part that the model goes without.
    fn warn(&self, message: impl std::fmt::Display) {
        report::warning(format_args!("{}: {message}.", self.path.display()));
    }

    async fn import(&self) -> Result<Scene, String> {
        let bytes = self.io.load_file(&self.path).await.map_err(|error| error.to_string())?;
        if bytes.starts_with(b"version https://git-lfs") {
            let cure = "this is a Git LFS pointer, and not the file itself; run `git lfs pull`";
            return Err(cure.to_owned());
        }
        let extension = self.path.extension().unwrap_or_default().to_ascii_lowercase();
        let mut scene = match extension.to_str() {
            Some("fbx") => fbx::import(self, bytes).await?,
            Some("obj") => gltf::import(self, obj::read(self, &bytes).await?).await?,
            _ => gltf::import(self, gltf::Document::read(self, &bytes).await?).await?,
        };
        surfaces::mend(self, &mut scene.graph)?;
        let root = scene.graph.get_root();
        hide_collision_meshes(&mut scene.graph, root);
        scene.graph.update_hierarchical_data();
        Ok(scene)
    }
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("the file is damaged: {cause}")
}

/// Fyrox's importers panic on some damaged files. On a loading thread, that would leave the game
/// waiting for ever, so here it becomes an error.
async fn guarded<T>(loading: impl Future<Output = Result<T, LoadError>>) -> Result<T, LoadError> {
    let cause = |panic: &(dyn Any + Send)| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        damaged(text.or(panic.downcast_ref().copied()).unwrap_or("its importer gave up"))
    };
    let outcome = AssertUnwindSafe(loading).catch_unwind().await;
    outcome.unwrap_or_else(|panic| Err(LoadError::new(cause(&*panic))))
}

struct Importer(ResourceManager);

impl ResourceLoader for Importer {
    fn extensions(&self) -> &[&str] {
        MODEL_EXTENSIONS
    }

    fn data_type_uuid(&self) -> Uuid {
        <Model as TypeUuidProvider>::type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        let file = File { path, io, resources: self.0.clone() };
        Box::pin(guarded(async move {
            let scene = file.import().await.map_err(LoadError::new)?;
            Ok(LoaderPayload::new(Model::new(NodeMapping::UseNames, scene)))
        }))
    }

    fn try_load_import_settings(
        &self,
        path: PathBuf,
        io: Arc<dyn ResourceIo>,
    ) -> BoxedImportOptionsLoaderFuture {
        Box::pin(
            async move { try_get_import_settings_opaque::<ModelImportOptions>(&path, &*io).await },
        )
    }

    fn default_import_options(&self) -> Option<Box<dyn BaseImportOptions>> {
        Some(Box::<ModelImportOptions>::default())
    }
}

/// Loads a scene as a prefab, with the models in it matched to their files.
#[derive(Clone)]
struct PrefabImporter {
    resources: ResourceManager,
    types: Arc<SerializationContext>,
    own_types: Arc<DynTypeConstructorContainer>,
}

impl ResourceLoader for PrefabImporter {
    fn extensions(&self) -> &[&str] {
        &["rgs"]
    }

    fn is_native_extension(&self, extension: &str) -> bool {
        self.supports_extension(extension)
    }

    fn data_type_uuid(&self) -> Uuid {
        <Model as TypeUuidProvider>::type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        let Self { resources, types, own_types } = self.clone();
        Box::pin(guarded(async move {
            let read = SceneLoader::from_file(path, &*io, types, own_types, resources).await;
            let mut scene = read.map_err(LoadError::new)?.0.finish().await;
            match_files(&mut scene);
            Ok(LoaderPayload::new(Model::new(NodeMapping::UseHandles, scene)))
        }))
    }
}
