//! `--companion`: a second figure, which follows the player.

use fyrox::asset::manager::ResourceManager;
use fyrox::core::color::Hsv;
use fyrox::material::{MaterialProperty, MaterialResource};
use fyrox::resource::model::{Model, ModelResourceExtension};
use fyrox::scene::Scene;
use fyrox::scene::mesh::Mesh;
use fyrox_adapter::{Follower, PlayerBuilder, PlayerInput};

use crate::prelude::*;
use crate::{Failure, assets};

/// The saturation and the brightness, in per cent, of a colour that is dyed, and by how many degrees.
const BRIGHT: f32 = 65.0;
const HUE_TURN: f32 = 160.0;

/// Adds it where the player is, with the player's moves. The two then step apart.
pub(super) fn add(scene: &mut Scene, resources: &ResourceManager) -> Result<(), Failure> {
    let graph = &scene.graph;
    let Some((player, character)) = PlayerInput::find_player(graph) else {
        return Err(Failure::Usage("the level has no player for a companion to follow".to_owned()));
    };
    let builder =
        PlayerBuilder::new().at_node(graph, player).with_settings(character.effective_settings());
    let figure = assets::load::<Model>(resources, "data/figure.glb")?.instantiate(scene);
    dye(&mut scene.graph, figure);
    builder.with_humanoid(figure).with_follower(Follower::companion()).build(&mut scene.graph);
    Ok(())
}

/// Turns the figure's bright colours round the colour wheel, and leaves its skin and its leather.
fn dye(graph: &mut Graph, figure: Handle<Node>) {
    for node in Vec::from_iter(graph.traverse_handle_iter(figure)) {
        for surface in graph[node].cast_mut::<Mesh>().into_iter().flat_map(Mesh::surfaces_mut) {
            let mut material = surface.material().data_ref().clone();
            let property = material
                .property_group_ref("properties")
                .and_then(|it| it.property_ref("diffuseColor"));
            let Some(&MaterialProperty::Color(color)) = property else { continue };
            let mut tone = Hsv::from(color);
            if tone.saturation() > BRIGHT && tone.brightness() > BRIGHT {
                tone.set_hue((tone.hue() + HUE_TURN) % 360.0);
                material.set_property("diffuseColor", Color::from(tone));
                surface.set_material(MaterialResource::new_embedded(material));
            }
        }
    }
}
