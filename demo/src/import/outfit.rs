//! `--model`, `--clips` and `--play`: what the player wears, and the clips that it has.

use std::path::PathBuf;

use fyrox::asset::manager::ResourceManager;
use fyrox::scene::Scene;
use fyrox_adapter::{ClipAction, Humanoid, MODEL_EXTENSIONS, PlayerInput};

use super::file::ArtFile;
use super::model::ModelFile;
use crate::Failure;
use crate::prelude::*;
use crate::scripts::Sparring;

/// The flags for an [`Outfit`].
#[derive(Clone, Debug, Default, clap::Args)]
pub struct OutfitFlags {
    /// Be the character in a .glb, .gltf, .vrm, .obj or .fbx file
    #[arg(long, value_name = "FILE")]
    pub model: Option<PathBuf>,
    /// Use the clips in this file, whatever humanoid they were made for; may be given again
    #[arg(long, value_name = "FILE")]
    pub clips: Vec<PathBuf>,
    /// Play this clip on the attack button, which is J or the left mouse button; several make a combo
    #[arg(long, value_name = "CLIP")]
    pub play: Vec<String>,
}

/// A model and files of clips that have been found.
#[derive(Clone, Debug, Default)]
pub struct Outfit {
    /// In place of the game's own figure.
    pub model: Option<ModelFile>,
    pub(super) clips: Vec<ArtFile>,
    actions: Vec<String>,
}

impl OutfitFlags {
    /// Finds the files.
    ///
    /// # Errors
    /// If one is missing, empty or of another kind.
    pub fn open(self) -> Result<Outfit, Failure> {
        let clips = |name: &PathBuf| {
            ArtFile::open(name, MODEL_EXTENSIONS, "clips are in a .glb, .gltf, .vrm or .fbx file")
        };
        Ok(Outfit {
            model: self.model.as_deref().map(ModelFile::open).transpose()?,
            clips: self.clips.iter().map(clips).collect::<Result<_, _>>()?,
            actions: self.play,
        })
    }
}

impl Outfit {
    /// Puts it on the player of `scene`. Its files must have been [mounted](super::Imports::mount).
    ///
    /// # Errors
    /// If a file is damaged, or the scene has no player to wear it.
    pub fn dress_player(
        &self,
        scene: &mut Scene,
        resources: &ResourceManager,
    ) -> Result<(), Failure> {
        self.model.iter().try_for_each(|model| model.dress_player(scene, resources))?;
        let Some((body, _)) = PlayerInput::find_player(&scene.graph) else { return Ok(()) };
        if !self.actions.is_empty() {
            Sparring::bind(scene.graph.try_get_script_of_mut(body)?);
        }
        self.teach(&mut scene.graph, body, resources)
    }

    /// Gives the clips to the humanoid on `body`.
    ///
    /// # Errors
    /// If a file is damaged, there is no humanoid, or a clip cannot be played.
    pub fn teach(
        &self,
        graph: &mut Graph,
        body: Handle<Node>,
        resources: &ResourceManager,
    ) -> Result<(), Failure> {
        if self.clips.is_empty() && self.actions.is_empty() {
            return Ok(());
        }
        let no_humanoid = |_| {
            Failure::Usage("clips need a player with a model, such as --model gives".to_owned())
        };
        let mut humanoid = graph.try_get_script_of::<Humanoid>(body).map_err(no_humanoid)?.clone();
        let known = humanoid.faults(graph, body);
        let new_fault = |humanoid: &Humanoid| {
            humanoid.faults(graph, body).into_iter().find(|it| !known.contains(it))
        };
        for file in &self.clips {
            humanoid.clip_files.push(Some(file.load(resources)?));
            new_fault(&humanoid).map_or(Ok(()), |fault| Err(file.bad(fault)))?;
        }
        humanoid.actions.extend(
            self.actions.iter().map(|clip| ClipAction::new(clip).with_button(Sparring::ATTACK)),
        );
        new_fault(&humanoid).map_or(Ok(()), |fault| Err(Failure::Usage(fault)))?;
        *graph.try_get_script_of_mut(body)? = humanoid;
        Ok(())
    }
}
