//! `--level FILE` and `--model FILE`: anybody's art, from any folder, as a level or as the player.

mod file;
mod furnish;
mod guard;
mod level;
mod model;
mod outfit;
mod start;

use std::path::Path;
use std::sync::Arc;

use fyrox::asset::manager::ResourceManager;
use fyrox::engine::SerializationContext;
use fyrox::scene::Scene;
use fyrox_adapter::engine::Headless;
pub use level::LevelFile;
pub use model::ModelFile;
pub use outfit::{Outfit, OutfitFlags};

use crate::Failure;
use crate::assets::{self, Outside};

/// The files from elsewhere that a game is played with.
#[derive(Clone, Debug, Default)]
pub struct Imports {
    /// In place of the game's own level.
    pub level: Option<LevelFile>,
    /// What the player wears.
    pub outfit: Outfit,
}

impl Imports {
    /// Makes `resources` read these files beside the game's own. Nothing is written.
    pub fn mount(&self, resources: &ResourceManager) {
        let listed = self.level.iter().flat_map(|it| it.file.resources.clone()).collect();
        assets::use_beside_built_in(resources, Outside { listed, ..Outside::default() });
    }

    /// Loads the level file, or else the game's scene at `path`, with its player in the outfit.
    ///
    /// # Errors
    /// If a file cannot be used.
    pub fn scene(
        &self,
        path: &Path,
        types: &Arc<SerializationContext>,
        resources: &ResourceManager,
    ) -> Result<Scene, Failure> {
        let mut scene = match &self.level {
            Some(file) => file.load(types, resources)?,
            None => crate::level::load(path, types, resources)?,
        };
        self.outfit.dress_player(&mut scene, resources)?;
        Ok(scene)
    }

    /// Loads each file without a window.
    ///
    /// # Errors
    /// What is wrong with one.
    pub fn check(&self) -> Result<(), Failure> {
        self.level.as_ref().map(LevelFile::headless).transpose()?;
        let resources = self.headless().engine().resource_manager.clone();
        for file in &self.outfit.clips {
            file.load(&resources)?;
        }
        self.outfit
            .model
            .iter()
            .try_for_each(|it| it.instantiate(&mut Scene::new(), &resources).map(drop))
    }

    /// An engine without a window that knows the game's scripts, and reads these files.
    pub fn headless(&self) -> Headless {
        let game = crate::level::headless();
        self.mount(&game.engine().resource_manager);
        game.engine().resource_manager.update_or_load_registry();
        game
    }
}
