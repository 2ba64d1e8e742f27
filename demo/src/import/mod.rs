//! `clamber --level FILE`: anybody's model or scene, from any folder, as a level to play.

mod fbx;
mod furnish;
mod gltf;
mod guard;
mod shading;
mod start;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use fyrox::asset::manager::ResourceManager;
use fyrox::core::append_extension;
use fyrox::core::futures::executor::block_on;
use fyrox::engine::SerializationContext;
use fyrox::resource::model::{Model, ModelResourceExtension};
use fyrox::scene::Scene;
use fyrox_adapter::FileError;
use fyrox_adapter::engine::Headless;
use walkdir::WalkDir;

use crate::assets::{self, Outside};
use crate::prelude::*;
use crate::{Failure, level};

const MOST_BYTES: u64 = 1 << 30;
/// A scene that lies in a home folder must not have all of that searched for its resources.
const MOST_ENTRIES_SEARCHED: usize = 200_000;

/// A model or a scene that has been found, and looks whole.
#[derive(Clone, Debug)]
pub struct LevelFile {
    /// As the user wrote it.
    name: PathBuf,
    path: PathBuf,
    kind: Kind,
    outside: Outside,
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Scene,
    /// With the scale and the turn that bring it to metres, with +Y up.
    Model(f32, Quat),
}

impl LevelFile {
    /// Reads a `.glb`, `.gltf`, `.fbx` or `.rgs` file.
    ///
    /// # Errors
    /// If it is missing, of another kind, or plainly damaged.
    pub fn open(name: &Path) -> Result<Self, Failure> {
        Self::read(name).map_err(|reason| Failure::BadFile(name.to_owned(), FileError::new(reason)))
    }

    fn read(name: &Path) -> Result<Self, String> {
        const CHOICES: &str =
            "a level is `summit`, `playground`, or a .glb, .gltf, .fbx or .rgs file";
        let extension = name.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let facts = name.metadata().map_err(|error| format!("{error}; {CHOICES}"))?;
        if !(facts.is_file() && ["glb", "gltf", "fbx", "rgs"].contains(&&*extension)) {
            return Err(format!("this is not a file that can be played; {CHOICES}"));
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
        let kind = match &*extension {
            "rgs" => {
                outside.listed = resources_near(folder);
                Kind::Scene
            }
            "fbx" => Kind::Model(fbx::metres_per_unit(&bytes), fbx::turn_upright(&bytes)),
            _ => {
                outside.replaced = Some((path.clone(), gltf::repaired(&bytes, folder)?.into()));
                Kind::Model(1.0, Quat::IDENTITY)
            }
        };
        Ok(Self { name: name.to_owned(), path, kind, outside })
    }

    /// Makes `resources` read this level's files beside the game's own. Nothing is written.
    pub fn mount(&self, resources: &ResourceManager) {
        assets::use_beside_built_in(resources, self.outside.clone());
        guard::model_loaders(resources);
    }

    /// The level, solid and lit, with a player in it. It must have been [mounted](Self::mount).
    ///
    /// # Errors
    /// If it is damaged, or has no geometry or no place to stand.
    pub fn load(
        &self,
        types: &Arc<SerializationContext>,
        resources: &ResourceManager,
    ) -> Result<Scene, Failure> {
        let bad = |reason: String| Failure::BadFile(self.name.clone(), FileError::new(reason));
        let loaded = guard::quietly(|| self.load_bare(types, resources));
        let mut scene = loaded.map_err(|cause| {
            bad(format!("the file is damaged, or is of a kind that Fyrox cannot read: {cause}"))
        })?;
        furnish::solids(&mut scene.graph).map_err(bad)?;
        if !furnish::has_player(&scene.graph) {
            let start = start::find(&scene.graph).map_err(bad)?;
            furnish::player(&mut scene, resources, &start)?;
        }
        furnish::light(&mut scene, resources)?;
        Ok(scene)
    }

    /// The level in an engine without a window.
    ///
    /// # Errors
    /// As [`LevelFile::load`].
    pub fn headless(&self) -> Result<Headless, Failure> {
        let mut game = level::headless();
        let engine = game.engine();
        self.mount(&engine.resource_manager);
        engine.resource_manager.update_or_load_registry();
        let scene = self.load(&engine.serialization_context, &engine.resource_manager)?;
        game.play(scene);
        Ok(game)
    }

    fn load_bare(
        &self,
        types: &Arc<SerializationContext>,
        resources: &ResourceManager,
    ) -> Result<Scene, String> {
        let Kind::Model(scale, turn) = self.kind else {
            return level::read(&self.path, types, resources).map_err(|error| error.to_string());
        };
        let model =
            block_on(resources.request::<Model>(&self.path)).map_err(|error| error.to_string())?;
        let mut scene = Scene::new();
        let root = model.instantiate(&mut scene);
        scene.graph[root]
            .local_transform_mut()
            .set_scale(Vector3::repeat(scale))
            .set_rotation(turn.into());
        shading::mend(&mut scene.graph);
        Ok(scene)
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
