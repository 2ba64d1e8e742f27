//! Noticing that the nodes which a shape was baked from have changed.

use std::hash::{Hash, Hasher};

use fyrox::core::algebra::Matrix4;
use fyrox::core::math::aabb::AxisAlignedBoundingBox;
use fyrox::fxhash::FxHasher64;
use fyrox::scene::collider::ColliderShape;
use fyrox::scene::mesh::Mesh;
use fyrox::scene::node::NodeTrait;
use fyrox::scene::terrain::Terrain;

use super::bake::{mesh_to_collider, sources_of};
use crate::prelude::*;

/// A smaller change of a placement is rounding.
const SAME_PLACEMENT: f32 = 1e-3;
/// A mesh is read in every tick, so only this many of its surfaces are watched for edits.
const MOST_SURFACES: usize = 16;

/// One mesh or one chunk of terrain, as it was at some time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Source {
    pub glance: Glance,
    to_collider: Matrix4<f32>,
    /// The box around a mesh, in the collider's space.
    pub bounds: Option<AxisAlignedBoundingBox>,
}

/// What is quick to read of a source. While this stays the same, physics would bake the same shape of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Glance {
    /// It changes with the points, triangles, heights or holes.
    pub content: u64,
    /// The global transforms of its node and of the collider.
    transforms: [Matrix4<f32>; 2],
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
    pub(super) fn read(graph: &Graph, collider: &Collider, index: usize) -> Option<Self> {
        let (glance, node) =
            (Glance::at(graph, collider, index)?, node_of(graph, collider, index)?);
        Some(match node.component_ref::<Mesh>() {
            Some(mesh) => {
                let to_collider = mesh_to_collider(graph, node.handle(), collider.handle());
                Self {
                    glance,
                    to_collider,
                    bounds: Some(mesh.local_bounding_box().transform(&to_collider)),
                }
            }
            None => Self {
                glance,
                to_collider: Matrix4::new_nonuniform_scaling(node.local_transform().scale()),
                bounds: None,
            },
        })
    }

    /// Whether it is still placed as it was `before`.
    pub(super) fn is_placed_as(&self, before: &Self) -> bool {
        (self.to_collider - before.to_collider).amax() < SAME_PLACEMENT
    }
}

impl Glance {
    /// That of the source of a `collider` at this `index`, unless its node has gone.
    pub(crate) fn at(graph: &Graph, collider: &Collider, index: usize) -> Option<Self> {
        let (node, hasher) = (node_of(graph, collider, index)?, &mut FxHasher64::default());
        std::mem::discriminant(collider.shape()).hash(hasher);
        match collider.shape() {
            ColliderShape::Heightfield(_) => hash_chunk(node.component_ref()?, index, hasher)?,
            _ => hash_mesh(node.component_ref()?, hasher),
        }
        Some(Self {
            content: hasher.finish(),
            transforms: [node.global_transform(), collider.global_transform()],
        })
    }
}

fn node_of<'a>(graph: &'a Graph, collider: &Collider, index: usize) -> Option<&'a Node> {
    let index = if matches!(collider.shape(), ColliderShape::Trimesh(_)) { index } else { 0 };
    graph.try_get_node(sources_of(collider.shape()).get(index)?.0).ok()
}

fn hash_mesh(mesh: &Mesh, hasher: &mut impl Hasher) {
    let surfaces = mesh.surfaces();
    (mesh.handle(), surfaces.len()).hash(hasher);
    for surface in surfaces.iter().step_by(surfaces.len().div_ceil(MOST_SURFACES).max(1)) {
        let counts = surface.data_ref().state().data_ref().map(|data| {
            let (points, triangles) = (&data.vertex_buffer, &data.geometry_buffer);
            (points.modifications_count(), triangles.modifications_count(), triangles.len())
        });
        (surface.data_ref().key(), counts).hash(hasher);
    }
}

fn hash_chunk(terrain: &Terrain, index: usize, hasher: &mut impl Hasher) -> Option<()> {
    let chunk = terrain.chunks_ref().get(index)?;
    for map in [chunk.heightmap()].into_iter().chain(chunk.hole_mask()) {
        let changes = map.state().data_ref().map(|map| map.modifications_count());
        (map.key(), changes).hash(hasher);
    }
    (terrain.holes_enabled(), terrain.chunk_size().map(f32::to_bits)).hash(hasher);
    Some(())
}
