//! The player prefab.

use demo::prelude::*;
use demo::scripts::{Dust, LandingMark, Referee, Sounds};
use fyrox::asset::manager::ResourceManager;
use fyrox::resource::model::{Model, ModelResourceExtension};
use fyrox::scene::Scene;
use fyrox::scene::decal::DecalBuilder;
use fyrox_adapter::{DebugOverlay, PlayerBuilder};

use crate::{Outcome, load};

/// An instance of the figure.
pub fn figure(scene: &mut Scene, resources: &ResourceManager) -> Outcome<Handle<Node>> {
    Ok(load::<Model>(resources, "data/figure.glb")?.instantiate(scene))
}

pub fn player(resources: &ResourceManager) -> Outcome<Scene> {
    let mut scene = Scene::new();
    let figure = figure(&mut scene, resources)?;
    let graph = &mut scene.graph;
    let player = PlayerBuilder::new().with_humanoid(figure).build(graph);
    let character = graph.try_get_script_of_mut::<Character>(player.body)?;
    *character.preset = Some(load(resources, "data/explorer.clamber")?);

    let body = &mut graph[player.body];
    body.add_script(Referee::default());
    body.add_script(Dust::default());
    body.add_script(Sounds::default());
    body.add_script(DebugOverlay::default());
    let mark =
        DecalBuilder::new(BaseBuilder::new().with_name("Landing Mark").with_script(LandingMark));
    let mark = mark
        .with_diffuse_texture(load(resources, "data/landing_mark.tga")?)
        .with_layer(1)
        .build(graph);
    graph[mark].set_scale_xyz(0.85, 0.1, 0.85);
    graph.link_nodes(mark, player.body);
    Ok(scene)
}
