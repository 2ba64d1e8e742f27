//! Noticing the edits that decide a ledge. Most, such as a change of selection, decide none, and
//! must not restart the map.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use fyrox::scene::terrain::Terrain;
use fyrox_adapter::{RouteLink, SurfaceMarker, Volume, bake_again, sources_of};

use crate::prelude::*;

/// A number that changes when the scenery under `root` does.
pub(crate) fn fingerprint(graph: &Graph, root: Handle<Node>) -> u64 {
    let mut hasher = DefaultHasher::new();
    for (handle, collider) in super::colliders(graph, root) {
        let marker = SurfaceMarker::of(graph, handle)
            .map(|marker| (*marker.ledges, *marker.ground, *marker.climbing));
        let is_water = Volume::of(graph, handle).is_some_and(|volume| *volume.is_water);
        let body_type =
            graph.try_get_of_type::<RigidBody>(collider.parent()).map(RigidBody::body_type).ok();
        let groups = [collider.collision_groups(), collider.solver_groups()];
        format!(
            "{:?}",
            (collider.shape(), collider.is_sensor(), groups, marker, is_water, body_type)
        )
        .hash(&mut hasher);
        of_geometry(graph, collider).hash(&mut hasher);
    }
    hasher.finish()
}

/// One that changes with their scripts too, since a route goes by springs, belts and timetables.
pub(crate) fn fingerprint_with_scripts(graph: &Graph, root: Handle<Node>) -> u64 {
    let mut hasher = DefaultHasher::new();
    fingerprint(graph, root).hash(&mut hasher);
    for (_, collider) in super::colliders(graph, root) {
        let scripts = collider.scripts().chain(graph[collider.parent()].scripts());
        for script in scripts.filter(|script| script.cast::<Character>().is_none()) {
            format!("{script:?}").hash(&mut hasher);
        }
    }
    for link in graph.traverse_handle_iter(root).filter_map(|node| RouteLink::of(graph, node)) {
        format!("{link:?}").hash(&mut hasher);
    }
    hasher.finish()
}

/// One that changes when a collider or its sources are moved or sculpted.
fn of_geometry(graph: &Graph, collider: &Collider) -> u64 {
    let mut hasher = DefaultHasher::new();
    let nodes =
        sources_of(collider.shape()).iter().map(|source| source.0).chain([collider.handle()]);
    for node in nodes.filter_map(|node| graph.try_get_node(node).ok()) {
        for number in node.global_transform().iter() {
            number.to_bits().hash(&mut hasher);
        }
        for chunk in node.component_ref::<Terrain>().into_iter().flat_map(Terrain::chunks_ref) {
            for map in [chunk.heightmap()].into_iter().chain(chunk.hole_mask()) {
                (map.key(), map.state().data_ref().map(|map| map.modifications_count()))
                    .hash(&mut hasher);
            }
        }
    }
    hasher.finish()
}

/// Keeps the editor's physics as Play will have it. Play bakes each mesh and terrain collider from
/// its sources afresh, but the editor does that only once.
#[derive(Default)]
pub(crate) struct Bakery(HashMap<Handle<Collider>, u64>);

impl Bakery {
    /// Bakes again what has changed since the last call, and returns whether anything had.
    pub(crate) fn freshen(&mut self, graph: &mut Graph, root: Handle<Node>) -> bool {
        let baked =
            super::colliders(graph, root).filter(|(_, it)| !sources_of(it.shape()).is_empty());
        let now = baked.map(|(handle, collider)| (handle, of_geometry(graph, collider))).collect();
        let before = std::mem::replace(&mut self.0, now);
        let stale = Vec::from_iter(
            self.0.iter().filter(|&(handle, print)| before.get(handle) != Some(print)),
        );
        for &(&handle, _) in &stale {
            bake_again(graph, handle);
        }
        !stale.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use fyrox::scene::base::BaseBuilder;
    use fyrox::scene::collider::ColliderBuilder;
    use fyrox::scene::pivot::PivotBuilder;
    use fyrox::scene::rigidbody::RigidBodyBuilder;
    use fyrox_adapter::Spring;

    use super::*;

    #[test]
    fn a_higher_spring_changes_the_routes_and_not_the_ledges() {
        let mut graph = Graph::new();
        let pad = BaseBuilder::new().with_script(Spring::default());
        let pad = ColliderBuilder::new(pad).build(&mut graph);
        let body = RigidBodyBuilder::new(BaseBuilder::new().with_child(pad)).build(&mut graph);
        let prints = |graph: &Graph| {
            [fingerprint, fingerprint_with_scripts].map(|of| of(graph, body.to_base()))
        };
        let [ledges, routes] = prints(&graph);
        *graph[pad].try_get_script_mut::<Spring>().unwrap().height = 9.0;
        assert!(prints(&graph)[0] == ledges && prints(&graph)[1] != routes);
    }

    #[test]
    fn moving_the_end_of_a_link_changes_the_routes() {
        let mut graph = Graph::new();
        let end = PivotBuilder::new(BaseBuilder::new()).build(&mut graph).to_base();
        PivotBuilder::new(BaseBuilder::new().with_script(RouteLink::new(end, "")))
            .build(&mut graph);
        let before = fingerprint_with_scripts(&graph, graph.get_root());
        graph[end].set_position_xyz(1.0, 0.0, 0.0);
        graph.update_hierarchical_data();
        assert_ne!(fingerprint_with_scripts(&graph, graph.get_root()), before);
    }
}
