//! `--companion`: a second figure, which follows the player.

use fyrox::asset::manager::ResourceManager;
use fyrox::resource::model::{Model, ModelResourceExtension};
use fyrox::scene::Scene;

use fyrox_adapter::glam::Vec3;
use fyrox_adapter::{Follower, PlayerBuilder, PlayerInput, engine};

use crate::dye::dye;

use crate::{Failure, assets};

/// It starts this many metres to one side, so that it steps that way and does not hide the player.
const ASIDE: f32 = 0.1;

/// Adds it where the player is, with the player's moves. The two then step apart.
pub(super) fn add(scene: &mut Scene, resources: &ResourceManager) -> Result<(), Failure> {
    let graph = &scene.graph;
    let Some((player, character)) = PlayerInput::find_player(graph) else {
        return Err(Failure::Usage("the level has no player for a companion to follow".to_owned()));
    };
    let feet = engine::world_pose(graph, player).to_world(Vec3::X * ASIDE);
    let builder = PlayerBuilder::new()
        .at_node(graph, player)
        .at(feet)
        .with_settings(character.effective_settings());
    let figure = assets::load::<Model>(resources, "data/figure.glb")?.instantiate(scene);
    dye(&mut scene.graph, figure, 1);
    builder.with_humanoid(figure).with_follower(Follower::companion()).build(&mut scene.graph);
    Ok(())
}
