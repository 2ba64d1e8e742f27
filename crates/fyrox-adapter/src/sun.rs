//! A light for a scene that has none, which Fyrox would draw nearly black.

use fyrox::scene::base::BaseBuilder;
use fyrox::scene::light::directional::DirectionalLightBuilder;
use fyrox::scene::light::{BaseLight, BaseLightBuilder};

use crate::prelude::*;

/// The tag of a sun that is there only until the game has a light of its own.
const STAND_IN: &str = "Clamber stand-in sun";

/// Whether what is under `root` is unlit but for a `sun`. The one spot light of Fyrox's template lights no level.
fn is_unlit(graph: &Graph, root: Handle<Node>, sun: Handle<Node>) -> bool {
    let mut lights =
        graph.traverse_iter(root).filter(|it| it.0 != sun && it.1.has_component::<BaseLight>());
    lights.next().is_none_or(|it| it.1.is_spot_light()) && lights.next().is_none()
}

/// Adds a sun to `graph`, unless what is under `root` is lit by more than one spot light.
pub fn sun_if_unlit(graph: &mut Graph, root: Handle<Node>) -> Option<Handle<Node>> {
    is_unlit(graph, root, Handle::NONE).then(|| {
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

/// Removes any stand-in, once the game's own lights are enough.
pub(crate) fn give_way(graph: &mut Graph) {
    let root = graph.get_root();
    if let Some(&sun) = graph[root].children().iter().find(|&&it| graph[it].tag() == STAND_IN)
        && !is_unlit(graph, root, sun)
    {
        graph.remove_node(sun);
    }
}
