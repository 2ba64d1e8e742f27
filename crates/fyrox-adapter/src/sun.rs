//! A light for a scene that has none, which Fyrox would draw nearly black.

use fyrox::scene::base::BaseBuilder;
use fyrox::scene::light::directional::DirectionalLightBuilder;
use fyrox::scene::light::{BaseLight, BaseLightBuilder};

use crate::prelude::*;

/// The tag of a sun that is there only until the game has a light of its own.
const STAND_IN: &str = "Clamber stand-in sun";

/// Adds a sun to `graph`, unless what is under `root` is lit. The one spot light of Fyrox's template
/// lights no level.
pub fn sun_if_unlit(graph: &mut Graph, root: Handle<Node>) -> Option<Handle<Node>> {
    let lights = Vec::from_iter(
        graph.traverse_iter(root).map(|it| it.1).filter(|it| it.has_component::<BaseLight>()),
    );
    let is_unlit = lights.len() < 2 && lights.iter().all(|it| it.is_spot_light());
    is_unlit.then(|| {
        let light = BaseLightBuilder::new(BaseBuilder::new().with_name("Sun"))
            .with_intensity(2.0)
            .with_scatter_enabled(false);
        let sun = DirectionalLightBuilder::new(light).build(graph);
        // It shines along its own -Y.
        let tilt = Quat::from_rotation_arc(Vec3::Y, Vec3::new(0.35, 0.8, -0.5).normalize());
        graph[sun].set_rotation(tilt.into());
        graph[sun].set_position_xyz(0.0, 10.0, 0.0);
        sun.transmute()
    })
}

/// The same, for code that may be about to add its own light.
pub(crate) fn add_stand_in(graph: &mut Graph) {
    if let Some(sun) = sun_if_unlit(graph, graph.get_root()) {
        graph[sun].set_tag(STAND_IN.to_owned());
    }
}

/// Removes any stand-in, if `light` is the game's own.
pub(crate) fn give_way_to(graph: &mut Graph, light: Handle<Node>) {
    let is_stand_in = |node: &Handle<Node>| graph[*node].tag() == STAND_IN;
    if let Some(&sun) = graph[graph.get_root()]
        .children()
        .iter()
        .find(|it| is_stand_in(it))
        .filter(|&&it| it != light)
    {
        graph.remove_node(sun);
    }
}
