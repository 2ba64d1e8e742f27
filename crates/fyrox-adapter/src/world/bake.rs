//! Making the shape of a mesh, polyhedron or terrain collider from its source nodes, by the same
//! rules as Fyrox, which keeps its own copy private.

use fyrox::core::algebra::{Matrix4, Point3};
use fyrox::scene::collider::{ColliderShape, GeometrySource};
use fyrox::scene::mesh::Mesh;
use fyrox::scene::mesh::buffer::{VertexAttributeUsage, VertexReadTrait};
use fyrox::scene::terrain::{Chunk, Terrain};
use fyrox::utils::raw_mesh::{RawMeshBuilder, RawVertex};
use ledge_core::collision::parry3d::shape::{HeightField, HeightFieldCellStatus, SharedShape};
use ledge_core::collision::parry3d::utils::Array2;

use crate::engine::world_matrix;
use crate::prelude::*;

/// A chunk's height map has a margin of a pixel all round, and shares its last row with the next.
const PIXELS_BEYOND_CELLS: u32 = 3;
const FEW_TRIANGLES: usize = 200;
/// A darker pixel of a hole mask is a hole.
const SOLID_MASK: u8 = 128;

/// What a shape is made from. It holds nothing of the scene, so any thread can do the long part.
pub(super) enum Ingredients {
    Trimesh(Vec<[Vec3; 3]>),
    Polyhedron(Vec<[Vec3; 3]>),
    Ready(Option<SharedShape>),
}

impl Ingredients {
    /// That of `collider` as it is now.
    pub(super) fn of(graph: &Graph, collider: &Collider) -> Self {
        match collider.shape() {
            ColliderShape::Trimesh(_) => Self::Trimesh(triangles(graph, collider)),
            ColliderShape::Polyhedron(_) => Self::Polyhedron(triangles(graph, collider)),
            ColliderShape::Heightfield(it) => {
                let terrain = graph.try_get_of_type(it.geometry_source.0).ok();
                Self::Ready(terrain.and_then(height_field).map(SharedShape::new))
            }
            _ => Self::Ready(None),
        }
    }

    /// Whether baking takes less time than starting a thread.
    pub(super) fn is_quick(&self) -> bool {
        match self {
            Self::Trimesh(triangles) => triangles.len() < FEW_TRIANGLES,
            Self::Polyhedron(_) => false,
            Self::Ready(_) => true,
        }
    }

    /// The shape that physics makes of it.
    pub(super) fn bake(self) -> Option<SharedShape> {
        match self {
            Self::Trimesh(triangles) => {
                let (points, triangles) = welded(&triangles)?;
                SharedShape::trimesh(points, triangles).ok()
            }
            Self::Polyhedron(triangles) => {
                let (points, triangles) = welded(&triangles)?;
                Some(SharedShape::convex_decomposition(&points, &triangles))
            }
            Self::Ready(shape) => shape,
        }
    }
}

/// From a mesh's own space to that of a collider's shape. It keeps every scale over the mesh, but
/// leaves out those over the collider.
pub fn mesh_to_collider(graph: &Graph, mesh: Handle<Node>, collider: Handle<Node>) -> Matrix4<f32> {
    let from_world = graph.isometric_global_transform(collider).try_inverse().unwrap_or_default();
    from_world * Matrix4::from(world_matrix(graph, mesh))
}

/// The nodes that a shape is made from.
pub fn sources_of(shape: &ColliderShape) -> &[GeometrySource] {
    match shape {
        ColliderShape::Trimesh(it) => &it.sources,
        ColliderShape::Polyhedron(it) => std::slice::from_ref(&it.geometry_source),
        ColliderShape::Heightfield(it) => std::slice::from_ref(&it.geometry_source),
        _ => &[],
    }
}

/// A mesh's triangles in its own space. One that lacks a corner is `None`.
pub(crate) fn mesh_triangles(mesh: &Mesh) -> impl Iterator<Item = Option<[Vec3; 3]>> {
    mesh.surfaces().iter().flat_map(|surface| {
        let data = surface.data_ref().state();
        (0..).map_while(move |index| {
            let data = data.data_ref()?;
            let point = |index: u32| {
                let vertex = data.vertex_buffer.get(index as usize)?;
                vertex.read_3_f32(VertexAttributeUsage::Position).ok().map(Vec3::from)
            };
            let [a, b, c] = data.geometry_buffer.triangles_ref().get(index)?.0.map(point);
            Some(a.zip(b).zip(c).map(|((a, b), c)| [a, b, c]))
        })
    })
}

/// The triangles of a collider's meshes, in its own space.
fn triangles(graph: &Graph, collider: &Collider) -> Vec<[Vec3; 3]> {
    let mut triangles = Vec::new();
    for &GeometrySource(source) in sources_of(collider.shape()) {
        let Ok(mesh) = graph.try_get_of_type::<Mesh>(source) else { continue };
        let to_collider = mesh_to_collider(graph, source, collider.handle());
        let is_mirrored = to_collider.determinant() < 0.0;
        triangles.extend(mesh_triangles(mesh).flatten().map(|[a, b, c]| {
            // Both sides block, but the winding tells level tools which one is outside.
            let corners = if is_mirrored { [a, c, b] } else { [a, b, c] };
            corners.map(|it| Vec3::from(to_collider.transform_point(&Point3::from(it))))
        }));
    }
    triangles
}

/// The same with equal points merged. `None` if there are none.
fn welded(triangles: &[[Vec3; 3]]) -> Option<(Vec<Vec3>, Vec<[u32; 3]>)> {
    let mut builder = RawMeshBuilder::<RawVertex>::new(0, 0);
    for &corner in triangles.as_flattened() {
        builder.insert(Vector3::from(corner).into());
    }
    let mesh = builder.build();
    let points = mesh.vertices.iter().map(|point| Vec3::new(point.x, point.y, point.z)).collect();
    let triangles: Vec<_> = mesh.triangles.iter().map(|triangle| triangle.0).collect();
    (!triangles.is_empty()).then_some((points, triangles))
}

/// One field over all chunks, about its middle. Of the terrain's transform it takes its own scale.
fn height_field(terrain: &Terrain) -> Option<HeightField> {
    let places = || terrain.chunks_ref().iter().map(Chunk::grid_position);
    let (first, last) = (places().reduce(|a, b| a.inf(&b))?, places().reduce(|a, b| a.sup(&b))?);
    let chunks = (last - first).map(|between| between as usize + 1);
    let cells =
        terrain.height_map_size().map(|pixels| pixels.saturating_sub(PIXELS_BEYOND_CELLS) as usize);
    let (all, pixels_in_row) = (cells.component_mul(&chunks), terrain.height_map_size().x as usize);
    if all.min() == 0 {
        return None;
    }
    let first_cell =
        |chunk: &Chunk| (chunk.grid_position() - first).map(|it| it as usize).component_mul(&cells);
    let grid = |columns: usize, rows: usize| {
        (0..rows).flat_map(move |z| (0..columns).map(move |x| (x, z)))
    };

    let (scale, mut heights) =
        (terrain.local_transform().scale(), Array2::zeros(all.y + 1, all.x + 1));
    for chunk in terrain.chunks_ref() {
        let (start, map) = (first_cell(chunk), chunk.heightmap().state());
        let pixels = map.data_ref()?.data_of_type::<f32>()?;
        for (x, z) in grid(cells.x + 1, cells.y + 1) {
            heights[(start.y + z, start.x + x)] =
                pixels.get((z + 1) * pixels_in_row + x + 1)? * scale.y;
        }
    }
    let size = terrain.chunk_size().component_mul(&scale.xz()).component_mul(&chunks.cast::<f32>());
    let mut field = HeightField::new(heights, Vec3::new(size.x, 1.0, size.y));

    for chunk in terrain.chunks_ref().iter().filter(|_| terrain.holes_enabled()) {
        let Some(mask) = chunk.hole_mask().map(|mask| mask.state()) else { continue };
        let (start, pixels) = (first_cell(chunk), mask.data_ref()?.data_of_type::<u8>()?);
        for ((x, z), _) in
            grid(cells.x, cells.y).zip(pixels).filter(|(_, pixel)| **pixel < SOLID_MASK)
        {
            field.set_cell_status(start.y + z, start.x + x, HeightFieldCellStatus::CELL_REMOVED);
        }
    }
    Some(field)
}
