//! Adding what a model or a scene lacks to be a level.

use fyrox::asset::manager::ResourceManager;
use fyrox::resource::model::{Model, ModelResourceExtension};
use fyrox::scene::Scene;
use fyrox::scene::camera::Camera;
use fyrox::scene::light::BaseLight;
use fyrox_adapter::engine::set_world_pose;
use fyrox_adapter::{PlayerInput, SolidError, make_solid};

use super::start::{Start, scenery};
use crate::prelude::*;
use crate::scripts::{Referee, nodes_with};
use crate::{Failure, assets, daylight};

/// Makes everything solid, unless the scene has colliders. Its maker has then chosen what is.
pub(super) fn solids(graph: &mut Graph) -> Result<(), String> {
    if scenery(graph).next().is_some() {
        return Ok(());
    }
    make_solid(graph, graph.get_root()).map(drop).map_err(|error| match error {
        SolidError::NoGeometry(_) | SolidError::AlreadySolid(_) => {
            "it has no geometry: no mesh with triangles, no terrain and no collider".to_owned()
        }
        other => other.to_string(),
    })
}

pub(super) fn has_player(graph: &Graph) -> bool {
    nodes_with::<PlayerInput>(graph).next().is_some()
}

/// Adds the game's player, whose camera becomes the only one.
pub(super) fn player(
    scene: &mut Scene,
    resources: &ResourceManager,
    start: &Start,
) -> Result<(), Failure> {
    let cameras = scene.graph.linear_iter_mut().filter_map(|node| node.component_mut::<Camera>());
    for camera in cameras {
        camera.set_enabled(false);
    }
    let player = assets::load::<Model>(resources, "data/player.rgs")?.instantiate(scene);
    let graph = &mut scene.graph;
    let (body, _) = graph
        .find(player, &mut |node: &Node| node.has_script::<Referee>())
        .ok_or(Failure::Other("data/player.rgs has no referee".to_owned()))?;
    set_world_pose(graph, body, &start.pose);
    graph.try_get_script_of_mut::<Referee>(body)?.allow_falls_to(start.lowest);
    Ok(())
}

pub(super) fn light(scene: &mut Scene, resources: &ResourceManager) -> Result<(), Failure> {
    let is_lit = scene.graph.linear_iter().any(|node| node.component_ref::<BaseLight>().is_some());
    if !is_lit {
        daylight::add(scene, resources)?;
        daylight::shape_the_shade(scene);
    }
    Ok(())
}
