//! The pictures of an FBX file. Fyrox warns of a missing one at each use, says nothing of a damaged
//! one, and panics on a kind that it does not know. So it is only asked which ones there are.

use std::collections::HashMap;
use std::future::ready;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fyrox::asset::io::ResourceIo;
use fyrox::asset::loader::{BoxedLoaderFuture, ResourceLoader};
use fyrox::asset::manager::ResourceManager;
use fyrox::asset::state::LoadError;
use fyrox::material::MaterialResource;
use fyrox::resource::model::MaterialSearchOptions;
use fyrox::resource::texture::{Texture, TextureResource};
use fyrox::scene::mesh::Mesh;

use crate::import::File;
use crate::prelude::*;

/// Takes a request for any picture, and loads none.
pub(super) struct NameTaker;

impl ResourceLoader for NameTaker {
    fn extensions(&self) -> &[&str] {
        &[]
    }

    fn supports_extension(&self, _: &str) -> bool {
        true
    }

    fn data_type_uuid(&self) -> Uuid {
        <Texture as TypeUuidProvider>::type_uuid()
    }

    fn load(&self, _: PathBuf, _: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        Box::pin(ready(Err(LoadError::new("only its name is wanted"))))
    }
}

/// The slot of each material that has a picture which was `asked` for, and that picture's path.
pub(super) fn uses(
    graph: &Graph,
    asked: &ResourceManager,
) -> Vec<(MaterialResource, String, PathBuf)> {
    let (meshes, mut uses) =
        (graph.linear_iter().filter_map(|node| node.cast::<Mesh>()), Vec::new());
    for material in meshes.flat_map(Mesh::surfaces).map(|it| it.material()) {
        let data = material.data_ref();
        for slot in data.bindings().keys() {
            let path = data.texture(slot.clone()).and_then(|it| asked.resource_path(it));
            uses.extend(path.map(|path| (material.clone(), slot.to_mutable(), path)));
        }
    }
    uses
}

/// Gives each of those `uses` its picture, once that has loaded.
pub(super) async fn bind(
    file: &File,
    search: &MaterialSearchOptions,
    uses: Vec<(MaterialResource, String, PathBuf)>,
) {
    let mut pictures = HashMap::new();
    for (material, slot, path) in uses {
        let name = path.file_name().unwrap_or_default().to_owned();
        if !pictures.contains_key(&name) {
            let loaded = load(file, search, &path).await.inspect_err(|cause| {
                file.warn(format_args!("the picture {name:?} is left out, since {cause}"))
            });
            pictures.insert(name.clone(), loaded.ok());
        }
        material.data_ref().bind(slot, pictures[&name].clone());
    }
}

async fn load(
    file: &File,
    search: &MaterialSearchOptions,
    written: &Path,
) -> Result<TextureResource, String> {
    let (name, folder) =
        (written.file_name().unwrap_or_default(), file.path.parent().unwrap_or(&file.path));
    let candidates: Vec<_> = match search {
        MaterialSearchOptions::MaterialsDirectory(folder) => vec![folder.join(name)],
        MaterialSearchOptions::UsePathDirectly => vec![written.to_owned()],
        MaterialSearchOptions::RecursiveUp => {
            folder.ancestors().map(|it| it.join(name)).chain([folder.join(written)]).collect()
        }
        MaterialSearchOptions::WorkingDirectory => {
            let paths = file.io.walk_directory(Path::new("."), usize::MAX).await;
            paths.into_iter().flatten().filter(|it| it.file_name() == Some(name)).collect()
        }
    };
    for path in candidates {
        // A request for a path outside the project would panic.
        if file.io.is_file(&path).await && file.io.canonicalize_path(&path).is_ok() {
            if !file.resources.state().loaders.lock().is_extension_matches_type::<Texture>(&path) {
                return Err("Fyrox reads no picture of that kind".to_owned());
            }
            let loaded = file.resources.request::<Texture>(path).await;
            return loaded.map_err(|error| format!("it cannot be read: {error}"));
        }
    }
    Err("the model has no readable copy of it, and none is beside the model".to_owned())
}
