//! The levels, and loading one.

use std::path::Path;
use std::sync::Arc;

use clap::ValueEnum;
use fyrox::asset::manager::ResourceManager;
use fyrox::core::futures::executor::block_on;
use fyrox::core::visitor::error::VisitError;
use fyrox::engine::SerializationContext;
use fyrox::scene::{Scene, SceneLoader};
use fyrox_adapter::engine::Headless;
use serde::{Deserialize, Serialize};

use crate::import::LevelFile;
use crate::{Failure, assets, scripts};

/// A level that comes with the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    /// The climb to the summit.
    #[default]
    Summit,
    /// Something to try each move on.
    Playground,
    /// A round of the harbour, by water, rope and air.
    Harbour,
    /// A run over the roofs of a town, by every parkour move.
    Rooftops,
}

impl Level {
    /// Whether one of the game's levels is at `path`.
    pub fn is_at(path: &Path) -> bool {
        <Self as clap::ValueEnum>::value_variants().iter().any(|level| level.path() == path)
    }

    /// Its scene file.
    pub fn path(self) -> &'static Path {
        Path::new(match self {
            Self::Summit => "data/summit.rgs",
            Self::Playground => "data/playground.rgs",
            Self::Harbour => "data/harbour.rgs",
            Self::Rooftops => "data/rooftops.rgs",
        })
    }
}

/// Loads a scene with all that it uses, so that its first tick is the same on every run.
///
/// # Errors
/// If it cannot be read.
pub fn load(
    path: &Path,
    types: &Arc<SerializationContext>,
    resources: &ResourceManager,
) -> Result<Scene, Failure> {
    read(path, types, resources)
        .map_err(|error| Failure::Other(format!("{}: {error}", path.display())))
}

pub(crate) fn read(
    path: &Path,
    types: &Arc<SerializationContext>,
    resources: &ResourceManager,
) -> Result<Scene, VisitError> {
    let io = resources.resource_io();
    let loading =
        SceneLoader::from_file(path, &*io, Arc::clone(types), Arc::default(), resources.clone());
    Ok(block_on(block_on(loading)?.0.finish()))
}

/// An engine without a window that knows the game's scripts and reads its built-in files.
pub fn headless() -> Headless {
    let mut game = Headless::new(Scene::new());
    let engine = game.engine_mut();
    scripts::register(&engine.serialization_context);
    assets::use_built_in(&engine.resource_manager);
    engine.resource_manager.update_or_load_registry();
    game
}

/// Plays the scene at `path` in `game`, from its start.
///
/// # Errors
/// If it cannot be read.
pub fn start(game: &mut Headless, path: &Path) -> Result<(), Failure> {
    let engine = game.engine_mut();
    let scene = load(path, &engine.serialization_context, &engine.resource_manager)?;
    game.play(scene);
    Ok(())
}

/// One of the game's levels, or a file with the level that it counts as.
///
/// # Errors
/// If the file cannot be opened, or cannot be scaled.
pub fn find(name: &Path, scale: Option<f32>) -> Result<(Level, Option<LevelFile>), Failure> {
    match Level::from_str(&name.to_string_lossy(), false) {
        Ok(_) if scale.is_some() => Err(LevelFile::cannot_be_scaled()),
        Ok(level) => Ok((level, None)),
        // It is a place to try moves in, as the playground is.
        Err(_) => Ok((Level::Playground, Some(LevelFile::open(name)?.scaled(scale)?))),
    }
}
