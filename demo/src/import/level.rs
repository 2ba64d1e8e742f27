//! A model or a scene as a level to play.

use std::path::Path;
use std::sync::Arc;

use fyrox::asset::manager::ResourceManager;
use fyrox::engine::SerializationContext;
use fyrox::scene::Scene;
use fyrox_adapter::engine::Headless;

use super::file::ArtFile;
use super::{Imports, furnish, start};
use crate::{Failure, level};

/// A model or a scene that has been found, and looks whole.
#[derive(Clone, Debug)]
pub struct LevelFile(pub(super) ArtFile);

impl LevelFile {
    /// Reads a `.glb`, `.gltf`, `.fbx` or `.rgs` file.
    ///
    /// # Errors
    /// If it is missing, of another kind, or plainly damaged.
    pub fn open(name: &Path) -> Result<Self, Failure> {
        let choices =
            "a level is `summit`, `harbour`, `playground`, or a .glb, .gltf, .fbx or .rgs file";
        ArtFile::open(name, &["glb", "gltf", "fbx", "rgs"], choices).map(Self)
    }

    /// The level, solid and lit, with a player in it. It must have been [mounted](Imports::mount).
    ///
    /// # Errors
    /// If it is damaged, or has no geometry or no place to stand.
    pub fn load(
        &self,
        types: &Arc<SerializationContext>,
        resources: &ResourceManager,
    ) -> Result<Scene, Failure> {
        let (file, mut scene) = (&self.0, Scene::new());
        if file.units.is_some() {
            file.instantiate(&mut scene, resources)?;
        } else {
            scene = file.loading(|| {
                level::read(&file.path, types, resources).map_err(|it| it.to_string())
            })?;
        }
        furnish::solids(&mut scene.graph).map_err(|reason| file.bad(reason))?;
        if !furnish::has_player(&scene.graph) {
            let start = start::find(&scene.graph).map_err(|reason| file.bad(reason))?;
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
        let mut game = Imports { level: Some(self.clone()), model: None }.headless();
        let scene =
            self.load(&game.engine().serialization_context, &game.engine().resource_manager)?;
        game.play(scene);
        Ok(game)
    }
}
