//! Finding a model or a scene, and loading it.

use std::path::{Path, PathBuf};

use fyrox::asset::manager::ResourceManager;
use fyrox::core::append_extension;
use fyrox::core::futures::executor::block_on;
use fyrox::resource::model::{Model, ModelResource, ModelResourceExtension};
use fyrox::scene::Scene;
use fyrox_adapter::FileError;
use walkdir::WalkDir;

use super::guard;
use crate::Failure;
use crate::prelude::*;

const MOST_BYTES: u64 = 1 << 30;
/// A scene that lies in a home folder must not have all of that searched for its resources.
const MOST_ENTRIES_SEARCHED: usize = 200_000;

/// A model or a scene that has been found.
#[derive(Clone, Debug)]
pub(super) struct ArtFile {
    /// As the user wrote it.
    name: PathBuf,
    pub path: PathBuf,
    pub is_scene: bool,
    /// The files that a scene may name by their ids.
    pub resources: Vec<PathBuf>,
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
        let is_scene = extension == "rgs";
        let resources = path.parent().filter(|_| is_scene).map(resources_near).unwrap_or_default();
        Ok(Self { name: name.to_owned(), path, is_scene, resources })
    }

    pub(super) fn bad(&self, reason: String) -> Failure {
        Failure::BadFile(self.name.clone(), FileError::new(reason))
    }

    /// Runs `load`, whose error or panic is this file's fault.
    pub(super) fn loading<T>(
        &self,
        load: impl FnOnce() -> Result<T, String>,
    ) -> Result<T, Failure> {
        guard::quietly(load).map_err(|cause| self.bad(cause))
    }

    pub(super) fn load(&self, resources: &ResourceManager) -> Result<ModelResource, Failure> {
        self.loading(|| {
            block_on(resources.request::<Model>(&self.path)).map_err(|error| error.to_string())
        })
    }

    /// Adds the model to `scene`.
    pub(super) fn instantiate(
        &self,
        scene: &mut Scene,
        resources: &ResourceManager,
    ) -> Result<Handle<Node>, Failure> {
        let model = self.load(resources)?;
        self.loading(|| Ok(model.instantiate(scene)))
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
