//! `--companion`: a second figure, which follows the player.

use fyrox::asset::manager::ResourceManager;
use fyrox::resource::model::{Model, ModelResourceExtension};
use fyrox::scene::Scene;

use fyrox_adapter::{Follower, PlayerBuilder, PlayerInput};

use crate::dye::dye;

use crate::{Failure, assets};

/// Adds it where the player is, with the player's moves. The two then step apart.
pub(super) fn add(scene: &mut Scene, resources: &ResourceManager) -> Result<(), Failure> {
    let graph = &scene.graph;
    let Some((player, character)) = PlayerInput::find_player(graph) else {
        return Err(Failure::Usage("the level has no player for a companion to follow".to_owned()));
    };
    let builder =
        PlayerBuilder::new().at_node(graph, player).with_settings(character.effective_settings());
    let figure = assets::load::<Model>(resources, "data/figure.glb")?.instantiate(scene);
    dye(&mut scene.graph, figure, 1);
    builder.with_humanoid(figure).with_follower(Follower::companion()).build(&mut scene.graph);
    Ok(())
}
