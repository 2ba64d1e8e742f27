//! Where a terrain's collider belongs. Fyrox centres a height field on its collider, and takes
//! nothing from the terrain's node but its own scale, so it may be far from where it is drawn.

use fyrox::scene::terrain::Terrain;
use ledge_core::Pose;

use super::{world_matrix, world_pose};
use crate::prelude::*;

/// The pose in the world at which a height-field collider matches `terrain` as it is drawn.
pub fn height_field_pose(graph: &Graph, terrain: Handle<Node>) -> Pose {
    let middle = graph.try_get_of_type::<Terrain>(terrain).map_or(Vec3::ZERO, |terrain| {
        let corners = || terrain.chunks_ref().iter().map(|chunk| Vec3::from(chunk.position()));
        let [first, last] =
            [Vec3::min, Vec3::max].map(|pick| corners().reduce(pick).unwrap_or_default());
        let size = terrain.chunk_size();
        first.midpoint(last + Vec3::new(size.x, 0.0, size.y))
    });
    Pose {
        position: world_matrix(graph, terrain).transform_point3(middle),
        ..world_pose(graph, terrain)
    }
}
