//! A number that changes when anything that decides a ledge does. Most edits, such as a change of
//! selection, decide none, and must not restart the map.

use std::hash::{DefaultHasher, Hash, Hasher};

use fyrox::scene::terrain::Terrain;
use fyrox_adapter::SurfaceMarker;

use crate::prelude::*;

pub(crate) fn fingerprint(graph: &Graph, root: Handle<Node>) -> u64 {
    let mut hasher = DefaultHasher::new();
    for (handle, collider) in super::colliders(graph, root) {
        let sources = match collider.shape() {
            ColliderShape::Trimesh(it) => it.sources.iter().map(|source| source.0).collect(),
            ColliderShape::Polyhedron(it) => vec![it.geometry_source.0],
            ColliderShape::Heightfield(it) => vec![it.geometry_source.0],
            _ => Vec::new(),
        };
        for node in sources
            .into_iter()
            .chain([handle.to_base()])
            .filter_map(|node| graph.try_get_node(node).ok())
        {
            node.global_transform().iter().for_each(|number| number.to_bits().hash(&mut hasher));
            for chunk in node.component_ref::<Terrain>().into_iter().flat_map(Terrain::chunks_ref) {
                chunk
                    .heightmap()
                    .state()
                    .data_ref()
                    .map(|heights| heights.modifications_count())
                    .hash(&mut hasher);
            }
        }
        let marker =
            SurfaceMarker::of(graph, handle).map(|marker| (*marker.ledges, *marker.ground));
        let body_type =
            graph.try_get_of_type::<RigidBody>(collider.parent()).map(RigidBody::body_type).ok();
        format!(
            "{:?}",
            (
                collider.shape(),
                collider.is_sensor(),
                collider.collision_groups(),
                marker,
                body_type
            )
        )
        .hash(&mut hasher);
    }
    hasher.finish()
}
