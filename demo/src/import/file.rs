//! Finding a model or a scene, and loading it.

use std::path::{Path, PathBuf};

use fyrox::asset::io::FsResourceIo;
use fyrox::asset::manager::ResourceManager;
use fyrox::core::append_extension;
use fyrox::core::futures::executor::block_on;
use fyrox::resource::model::{Model, ModelResourceExtension};
use fyrox::scene::Scene;
use fyrox_adapter::FileError;
use fyrox_adapter::engine::gltf::{Scenes, repaired};
use walkdir::WalkDir;

use super::{fbx, guard, shading};
use crate::Failure;
use crate::assets::Outside;
use crate::prelude::*;

const MOST_BYTES: u64 = 1 << 30;
/// A scene that lies in a home folder must not have all of that searched for its resources.
const MOST_ENTRIES_SEARCHED: usize = 200_000;

/// A model or a scene that has been found, and looks whole.
#[derive(Clone, Debug)]
pub(super) struct ArtFile {
    /// As the user wrote it.
    name: PathBuf,
    pub path: PathBuf,
    /// The scale and the turn that bring a model to metres, with +Y up. A scene has none.
    pub units: Option<(f32, Quat)>,
    pub outside: Outside,
}

impl ArtFile {
    /// Reads a file with one of `extensions`. Any other is refused, and the user is told the `choices`.
    pub(super) fn open(name: &Path, extensions: &[&str], choices: &str) -> Result<Self, Failure> {
        Self::read(name, extensions, choices)
            .map_err(|reason| Failure::BadFile(name.to_owned(), FileError::new(reason)))
    }

    fn read(name: &Path, extensions: &[&str], choices: &str) -> Result<Self, String> {
        let extension = name.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let facts = name.metadata().map_err(|error| format!("{error}; {choices}"))?;
        if !(facts.is_file() && extensions.contains(&&*extension)) {
            return Err(format!("this is not a file that can be played; {choices}"));
        }
        match facts.len() {
            0 => return Err("the file is empty".to_owned()),
            1..=MOST_BYTES => {}
            _ => return Err(format!("the file is larger than the limit of {MOST_BYTES} bytes")),
        }
        let path = std::path::absolute(name).map_err(|error| error.to_string())?;
        let bytes = std::fs::read(&path).map_err(|error| error.to_string())?;
        if bytes.starts_with(b"version https://git-lfs") {
            return Err(
                "this is a Git LFS pointer, and not the file itself; run `git lfs pull`".to_owned()
            );
        }
        let (mut outside, folder) = (Outside::default(), path.parent().unwrap_or(&path));
        let units = match &*extension {
            "rgs" => {
                outside.listed = resources_near(folder);
                None
            }
            "fbx" => Some((fbx::metres_per_unit(&bytes), fbx::turn_upright(&bytes))),
            _ => {
                let bytes = block_on(repaired(&bytes, folder, &FsResourceIo, Scenes::Own))?;
                outside.replaced.push((path.clone(), bytes.into()));
                Some((1.0, Quat::IDENTITY))
            }
        };
        Ok(Self { name: name.to_owned(), path, units, outside })
    }

    pub(super) fn bad(&self, reason: String) -> Failure {
        Failure::BadFile(self.name.clone(), FileError::new(reason))
    }

    /// Runs `load`, whose error or panic is this file's fault.
    pub(super) fn loading<T>(
        &self,
        load: impl FnOnce() -> Result<T, String>,
    ) -> Result<T, Failure> {
        guard::quietly(load).map_err(|cause| {
            self.bad(format!(
                "the file is damaged, or is of a kind that Fyrox cannot read: {cause}"
            ))
        })
    }

    /// Adds the model to `scene`, in metres and upright.
    pub(super) fn instantiate(
        &self,
        scene: &mut Scene,
        resources: &ResourceManager,
    ) -> Result<Handle<Node>, Failure> {
        self.loading(|| {
            let model = block_on(resources.request::<Model>(&self.path))
                .map_err(|error| error.to_string())?;
            let (root, (scale, turn)) =
                (model.instantiate(scene), self.units.unwrap_or((1.0, Quat::IDENTITY)));
            scene.graph[root]
                .local_transform_mut()
                .set_scale(Vector3::repeat(scale))
                .set_rotation(turn.into());
            shading::mend(&scene.graph, root);
            Ok(root)
        })
    }
}

/// The files that have an id, in the `data` folder that a scene is in, or else in its own.
fn resources_near(folder: &Path) -> Vec<PathBuf> {
    let folder = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    let has_registry = |above: &&Path| above.join("resources.registry").is_file();
    let data = folder
        .ancestors()
        .find(has_registry)
        .or(folder.ancestors().find(|it| it.ends_with("data")));
    let entries = WalkDir::new(data.unwrap_or(&folder)).follow_links(true).into_iter();
    let paths = entries.take(MOST_ENTRIES_SEARCHED).flatten().map(walkdir::DirEntry::into_path);
    paths.filter(|path| append_extension(path, "meta").is_file()).collect()
}
