//! A collider's surface as triangles in the world, a batch at a time.

use fyrox::scene::mesh::Mesh;
use fyrox::scene::mesh::buffer::{VertexAttributeUsage, VertexReadTrait};
use fyrox::scene::mesh::surface::SurfaceResource;
use fyrox::scene::terrain::{Chunk, Terrain};
use fyrox_adapter::Pose;
use fyrox_adapter::engine::collider_pose;
use fyrox_adapter::ledge_core::rapier::rapier3d::parry::shape::{Cone, Cuboid, Cylinder};
use glam::Mat4;

use crate::height_field;
use crate::prelude::*;

const ROUND_SIDES: u32 = 32;

/// Corners, anticlockwise as seen from outside.
pub(super) type Triangle = [Vec3; 3];
/// It owns what it reads, so it can be kept from one frame to the next.
pub(super) type Triangles = Box<dyn Iterator<Item = Triangle>>;

/// The triangles of a solid collider. Round shapes have no edges, and give none.
pub(super) fn of_collider(graph: &Graph, handle: Handle<Collider>) -> Triangles {
    let nothing = || Box::new(std::iter::empty()) as Triangles;
    let Ok(collider) = graph.try_get(handle) else { return nothing() };
    let pose = collider_pose(graph, handle);
    let primitive = |(points, faces): (Vec<Vec3>, Vec<[u32; 3]>)| {
        Box::new(faces.into_iter().map(move |face| {
            let [a, b, c] = face.map(|corner| points[corner as usize]);
            // These shapes hold their origin, which tells which way a face must wind.
            if a.dot(b.cross(c)) < 0.0 { [a, c, b] } else { [a, b, c] }
                .map(|corner| pose.to_world(corner))
        })) as Triangles
    };
    match collider.shape() {
        ColliderShape::Cuboid(it) => {
            primitive(Cuboid::new(Vec3::from(it.half_extents).abs()).to_trimesh())
        }
        ColliderShape::Cylinder(it) => primitive(
            Cylinder { half_height: it.half_height, radius: it.radius }.to_trimesh(ROUND_SIDES),
        ),
        ColliderShape::Cone(it) => primitive(
            Cone { half_height: it.half_height, radius: it.radius }.to_trimesh(ROUND_SIDES),
        ),
        ColliderShape::Triangle(it) => {
            Box::new(std::iter::once([it.a, it.b, it.c].map(|corner| pose.to_world(corner.into()))))
        }
        ColliderShape::Trimesh(it) => of_meshes(graph, it.sources.iter().map(|source| source.0)),
        ColliderShape::Polyhedron(it) => of_meshes(graph, [it.geometry_source.0].into_iter()),
        ColliderShape::Heightfield(it) => graph
            .try_get_of_type(it.geometry_source.0)
            .map_or_else(|_| nothing(), |terrain| of_terrain(terrain, &pose)),
        ColliderShape::Ball(_) | ColliderShape::Capsule(_) | ColliderShape::Segment(_) => nothing(),
    }
}

fn of_meshes(graph: &Graph, meshes: impl Iterator<Item = Handle<Node>>) -> Triangles {
    let meshes = meshes.filter_map(|mesh| graph.try_get_of_type::<Mesh>(mesh).ok());
    let surfaces = meshes.flat_map(|mesh| {
        mesh.surfaces().iter().map(|surface| (surface.data(), Mat4::from(mesh.global_transform())))
    });
    let surfaces: Vec<_> = surfaces.collect();
    Box::new(surfaces.into_iter().flat_map(|(data, to_world)| {
        (0..).map_while(move |index| of_surface(&data, &to_world, index))
    }))
}

fn of_surface(data: &SurfaceResource, to_world: &Mat4, index: usize) -> Option<Triangle> {
    let state = data.state();
    let data = state.data_ref()?;
    let corner = |vertex: u32| {
        Some(
            to_world.transform_point3(
                data.vertex_buffer
                    .get(vertex as usize)?
                    .read_3_f32(VertexAttributeUsage::Position)
                    .ok()?
                    .into(),
            ),
        )
    };
    let [a, b, c] = data.geometry_buffer.triangles_ref().get(index)?.0.map(corner);
    Some(if to_world.determinant() < 0.0 { [a?, c?, b?] } else { [a?, b?, c?] })
}

fn of_terrain(terrain: &Terrain, collider: &Pose) -> Triangles {
    let (to_world, chunks) =
        (height_field::to_world(terrain, collider), terrain.chunks_ref().to_vec());
    Box::new(chunks.into_iter().flat_map(move |chunk| of_chunk(&chunk, to_world)))
}

/// A chunk's height map has a margin of one pixel that belongs to its neighbours.
fn of_chunk(chunk: &Chunk, to_world: Mat4) -> impl Iterator<Item = Triangle> + use<> {
    let (heights, pixels, origin) =
        (chunk.heightmap_owned(), chunk.height_map_size(), Vec3::from(chunk.position()));
    let (cells, size) = (pixels.map(|pixels| pixels.saturating_sub(3)), chunk.physical_size());
    (0..cells.y).flat_map(move |z| (0..cells.x).map(move |x| (x, z))).flat_map(move |(x, z)| {
        let [a, b, c, d] = [(x, z), (x, z + 1), (x + 1, z), (x + 1, z + 1)].map(|(x, z)| {
            let height =
                heights.get(((z + 1) * pixels.x + x + 1) as usize).copied().unwrap_or_default();
            to_world.transform_point3(
                origin
                    + Vec3::new(
                        size.x * x as f32 / cells.x as f32,
                        height,
                        size.y * z as f32 / cells.y as f32,
                    ),
            )
        });
        [[a, b, c], [c, b, d]]
    })
}
