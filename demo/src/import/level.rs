//! A model or a scene as a level to play.

use std::path::Path;
use std::sync::Arc;

use fyrox::asset::manager::ResourceManager;
use fyrox::engine::SerializationContext;
use fyrox::scene::Scene;
use fyrox_adapter::MODEL_EXTENSIONS;
use fyrox_adapter::engine::Headless;

use super::file::ArtFile;
use super::{Imports, furnish, start};
use crate::{Failure, level};

/// A model or a scene that has been found.
#[derive(Clone, Debug)]
pub struct LevelFile {
    pub(super) file: ArtFile,
    scale: f32,
}

impl LevelFile {
    /// Finds a model file or an `.rgs` scene.
    ///
    /// # Errors
    /// If it is missing, empty or of another kind.
    pub fn open(name: &Path) -> Result<Self, Failure> {
        let choices = "a level is `summit`, `harbour`, `rooftops`, `playground`, or a .glb, .gltf, .vrm, .obj, .fbx or .rgs file";
        let file = ArtFile::open(name, &[MODEL_EXTENSIONS, &["rgs"]].concat(), choices)?;
        Ok(Self { file, scale: 1.0 })
    }

    /// The same level at `scale` times its size, if one is given.
    ///
    /// # Errors
    /// If it is a scene, whose own player would be scaled too.
    pub fn scaled(self, scale: Option<f32>) -> Result<Self, Failure> {
        match scale {
            Some(_) if self.file.is_scene => Err(Self::cannot_be_scaled()),
            _ => Ok(Self { scale: scale.unwrap_or(1.0), ..self }),
        }
    }

    /// Where it is, and its scale.
    pub fn source(&self) -> (&Path, f32) {
        (&self.file.path, self.scale)
    }

    /// What to tell a user who asks to scale a level that is no model file.
    pub(crate) fn cannot_be_scaled() -> Failure {
        Failure::Usage(
            "--scale is for a model file; scale a scene's models in the editor".to_owned(),
        )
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
        let (file, mut scene) = (&self.file, Scene::new());
        if file.is_scene {
            scene = file.loading(|| {
                level::read(&file.path, types, resources)
                    .map_err(|cause| format!("the file is damaged, or is no Fyrox scene: {cause}"))
            })?;
            fyrox_adapter::follow_files(&mut scene);
        } else {
            let model = file.instantiate(&mut scene, resources)?;
            let scale = **scene.graph[model].local_transform().scale() * self.scale;
            scene.graph[model].set_scale(scale);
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
        let mut game = Imports { level: Some(self.clone()), ..Imports::default() }.headless();
        let scene =
            self.load(&game.engine().serialization_context, &game.engine().resource_manager)?;
        game.play(scene);
        Ok(game)
    }
}
