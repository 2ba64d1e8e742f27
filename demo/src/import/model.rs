//! A model as the player's figure.

use std::path::Path;

use fyrox::asset::manager::ResourceManager;
use fyrox::scene::Scene;
use fyrox::scene::mesh::Mesh;
use fyrox_adapter::{Humanoid, MODEL_EXTENSIONS, PlayerInput};

use super::file::ArtFile;
use crate::Failure;
use crate::prelude::*;

/// A model that has been found.
#[derive(Clone, Debug)]
pub struct ModelFile(pub(super) ArtFile);

impl ModelFile {
    /// Finds a model file.
    ///
    /// # Errors
    /// If it is missing, empty or of another kind.
    pub fn open(name: &Path) -> Result<Self, Failure> {
        ArtFile::open(name, MODEL_EXTENSIONS, "a model is a .glb, .gltf, .vrm, .obj or .fbx file")
            .map(Self)
    }

    /// Adds it to `scene`. It must have been [mounted](super::Imports::mount).
    ///
    /// # Errors
    /// If it is damaged, or has nothing to show.
    pub fn instantiate(
        &self,
        scene: &mut Scene,
        resources: &ResourceManager,
    ) -> Result<Handle<Node>, Failure> {
        let model = self.0.instantiate(scene, resources)?;
        let is_shown =
            |node: &Node| node.component_ref::<Mesh>().is_some_and(|it| !it.surfaces().is_empty());
        if !scene.graph.traverse_iter(model).any(|(_, node)| is_shown(node)) {
            let reason = "it has no mesh; if it holds only clips, give it to --clips";
            return Err(self.0.bad(reason.to_owned()));
        }
        let name = self.0.path.file_name().unwrap_or_default().to_string_lossy();
        scene.graph[model].set_name(name);
        Ok(model)
    }

    /// Shows it in place of whatever the player of `scene` wears.
    ///
    /// # Errors
    /// As [`ModelFile::instantiate`], or if the scene has no player with a skin.
    pub fn dress_player(
        &self,
        scene: &mut Scene,
        resources: &ResourceManager,
    ) -> Result<(), Failure> {
        let model = self.instantiate(scene, resources)?;
        let graph = &mut scene.graph;
        let (body, skin) = PlayerInput::find_player(graph)
            .and_then(|(body, character)| Some((body, character.find_skin(graph, body).ok()?)))
            .ok_or(Failure::Usage(
                "the level has no player with a skin to put the model in".to_owned(),
            ))?;
        for worn in graph[skin].children().to_vec() {
            graph.remove_node(worn);
        }
        graph.link_nodes(model, skin);
        match graph[body].try_get_script_mut() {
            Some(script) => *script = Humanoid::new(model),
            None => graph[body].add_script(Humanoid::new(model)),
        }
        Ok(())
    }
}
