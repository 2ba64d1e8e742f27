//! Noticing that the nodes which a shape was baked from have changed.

use std::hash::{DefaultHasher, Hash, Hasher};

use fyrox::core::algebra::Matrix4;
use fyrox::core::math::aabb::AxisAlignedBoundingBox;
use fyrox::scene::collider::{ColliderShape, GeometrySource};
use fyrox::scene::mesh::Mesh;
use fyrox::scene::node::NodeTrait;
use fyrox::scene::terrain::Terrain;

use super::mesh_to_collider;
use crate::prelude::*;

/// A smaller change of a placement is rounding.
const SAME_PLACEMENT: f32 = 1e-3;
/// A mesh is read in every tick, so only this many of its surfaces are watched for edits.
const MOST_SURFACES: usize = 16;

/// One mesh or one chunk of terrain, as it was at some time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Source {
    /// It changes with the points, triangles, heights or holes.
    pub content: u64,
    to_collider: Matrix4<f32>,
    /// The box around a mesh, in the collider's space.
    pub bounds: Option<AxisAlignedBoundingBox>,
}

impl Source {
    /// How many sources a collider has.
    pub(crate) fn count(graph: &Graph, collider: &Collider) -> usize {
        match collider.shape() {
            ColliderShape::Trimesh(it) => it.sources.len(),
            ColliderShape::Heightfield(it) => graph
                .try_get_of_type::<Terrain>(it.geometry_source.0)
                .map_or(1, |terrain| terrain.chunks_ref().len()),
            _ => 1,
        }
    }

    /// One of them, unless its node has gone.
    pub(crate) fn read(graph: &Graph, collider: &Collider, index: usize) -> Option<Self> {
        let mut hasher = DefaultHasher::new();
        std::mem::discriminant(collider.shape()).hash(&mut hasher);
        match collider.shape() {
            ColliderShape::Trimesh(it) => {
                Self::of_mesh(graph, collider, *it.sources.get(index)?, hasher)
            }
            ColliderShape::Polyhedron(it) => {
                Self::of_mesh(graph, collider, it.geometry_source, hasher)
            }
            ColliderShape::Heightfield(it) => {
                Self::of_chunk(graph.try_get_of_type(it.geometry_source.0).ok()?, index, hasher)
            }
            _ => None,
        }
    }

    /// Whether it is still placed as it was `before`.
    pub(super) fn is_placed_as(&self, before: &Self) -> bool {
        (self.to_collider - before.to_collider).amax() < SAME_PLACEMENT
    }

    fn of_mesh(
        graph: &Graph,
        collider: &Collider,
        GeometrySource(node): GeometrySource,
        mut hasher: DefaultHasher,
    ) -> Option<Self> {
        let mesh = graph.try_get_of_type::<Mesh>(node).ok()?;
        let surfaces = mesh.surfaces();
        (node, surfaces.len()).hash(&mut hasher);
        for surface in surfaces.iter().step_by(surfaces.len().div_ceil(MOST_SURFACES).max(1)) {
            let counts = surface.data_ref().state().data_ref().map(|data| {
                let (points, triangles) = (&data.vertex_buffer, &data.geometry_buffer);
                (points.modifications_count(), triangles.modifications_count(), triangles.len())
            });
            (surface.data_ref().key(), counts).hash(&mut hasher);
        }
        let to_collider = mesh_to_collider(graph, node, collider.handle());
        let bounds = Some(mesh.local_bounding_box().transform(&to_collider));
        Some(Self { content: hasher.finish(), to_collider, bounds })
    }

    fn of_chunk(terrain: &Terrain, index: usize, mut hasher: DefaultHasher) -> Option<Self> {
        let chunk = terrain.chunks_ref().get(index)?;
        for map in [chunk.heightmap()].into_iter().chain(chunk.hole_mask()) {
            let changes = map.state().data_ref().map(|map| map.modifications_count());
            (map.key(), changes).hash(&mut hasher);
        }
        (terrain.holes_enabled(), terrain.chunk_size().map(f32::to_bits)).hash(&mut hasher);
        let to_collider = Matrix4::new_nonuniform_scaling(terrain.local_transform().scale());
        Some(Self { content: hasher.finish(), to_collider, bounds: None })
    }
}
