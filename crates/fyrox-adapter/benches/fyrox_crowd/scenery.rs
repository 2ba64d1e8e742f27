//! What the crowds walk on and hang from.

use fyrox::core::math::TriangleDefinition;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::collider::{ColliderBuilder, ColliderShape};
use fyrox::scene::graph::Graph;
use fyrox::scene::mesh::MeshBuilder;
use fyrox::scene::mesh::buffer::{TriangleBuffer, VertexBuffer};
use fyrox::scene::mesh::surface::{SurfaceBuilder, SurfaceData, SurfaceResource};
use fyrox::scene::mesh::vertex::SimpleVertex;
use fyrox::scene::rigidbody::{RigidBody, RigidBodyBuilder, RigidBodyType};
use fyrox::scene::terrain::TerrainBuilder;
use fyrox_adapter::glam::{Vec3, vec3};
use fyrox_adapter::make_solid;

use crate::crowd::Work;

const WALL_HEIGHT: f32 = 200.0;
const WALL_FACE: f32 = 0.4;
/// From the lip of a mesh to its floor.
const WALL_DROP: f32 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scenery {
    Boxes,
    /// A rough sheet of triangles that are this many metres across.
    Mesh(f32),
    /// One of the editor's default size and detail, with gentle hills.
    Terrain,
}

impl Scenery {
    /// Builds `count` lanes, and returns their origins.
    pub fn build(self, graph: &mut Graph, work: Work, count: usize) -> Vec<Vec3> {
        if self == Self::Terrain {
            hills(graph);
            let place = |lane: usize| [1.0 + (lane % 30) as f32, 1.0 + 7.5 * (lane / 30) as f32];
            return (0..count).map(place).map(|[x, z]| vec3(x, height(x, z), z)).collect();
        }
        let lane = |index: usize| {
            let origin = vec3(6.0 * (index % 32) as f32, 0.0, 12.0 * (index / 32) as f32);
            match self {
                Self::Mesh(cell) => sheet(graph, work, origin, cell),
                _ => boxes(graph, work, origin),
            }
            origin
        };
        (0..count).map(lane).collect()
    }
}

fn boxes(graph: &mut Graph, work: Work, origin: Vec3) {
    let body = RigidBodyBuilder::new(BaseBuilder::new())
        .with_body_type(RigidBodyType::Static)
        .build(graph);
    graph[body].set_position(origin.into());
    match work {
        Work::Walking => block(graph, body, vec3(-1.0, -1.0, -1.0), vec3(1.0, 0.0, 7.0)),
        Work::Stairs => {
            for step in (0..=10u8).map(f32::from) {
                let near = if step == 0.0 { -2.0 } else { 0.4 + 0.32 * step };
                let far = if step == 10.0 { 7.0 } else { 0.72 + 0.32 * step };
                block(graph, body, vec3(-1.0, -1.0, near), vec3(1.0, 0.18 * step, far));
            }
        }
        _ => block(graph, body, vec3(-2.5, -WALL_HEIGHT, WALL_FACE), vec3(2.5, 0.0, 2.0)),
    }
}

fn block(graph: &mut Graph, body: Handle<RigidBody>, min: Vec3, max: Vec3) {
    let half = (max - min) / 2.0;
    let collider = ColliderBuilder::new(BaseBuilder::new())
        .with_shape(ColliderShape::cuboid(half.x, half.y, half.z))
        .build(graph);
    graph[collider].set_position(min.midpoint(max).into());
    graph.link_nodes(collider, body);
}

/// A floor for a walk, and else a wall between a floor and a top. With the floor, the body is inside
/// the mesh's box as in any level, so physics tests it against the triangles too.
fn sheet(graph: &mut Graph, work: Work, origin: Vec3, cell: f32) {
    let cells = |length: f32| (length / cell).round() as i32;
    let (columns, rows) = match work {
        Work::Walking => (cells(-1.0)..=cells(1.0), cells(-1.0)..=cells(7.0)),
        _ => (cells(-2.5)..=cells(2.5), cells(-WALL_DROP - 1.0)..=cells(1.0)),
    };
    let point = |column: i32, row: i32| {
        let [x, along] = [column, row].map(|it| it as f32 * cell);
        let bump = 0.05 * cell * (1.3 * column as f32).sin() * (2.1 * row as f32).cos();
        match work {
            Work::Walking => vec3(x, bump, along),
            _ => {
                let height = along.clamp(-WALL_DROP, 0.0);
                vec3(x, height + bump, WALL_FACE + along - height + bump)
            }
        }
    };
    let (width, length) = (columns.clone().count() as u32, rows.clone().count() as u32);
    let points =
        rows.flat_map(|row| columns.clone().map(move |column| origin + point(column, row)));
    let vertices: Vec<_> = points.map(|it| SimpleVertex::new(it.x, it.y, it.z)).collect();
    let corners = (0..width * (length - 1)).filter(|corner| corner % width != width - 1);
    let triangles =
        corners.flat_map(|it| [[it, it + width, it + 1], [it + 1, it + width, it + width + 1]]);
    let data = SurfaceData::new(
        VertexBuffer::new(vertices.len(), vertices).expect("the vertices are all of one kind"),
        TriangleBuffer::new(triangles.map(TriangleDefinition).collect()),
    );
    let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(data)).build();
    let mesh = MeshBuilder::new(BaseBuilder::new()).with_surfaces(vec![surface]).build(graph);
    make_solid(graph, mesh.to_base()).expect("it has triangles");
}

fn height(x: f32, z: f32) -> f32 {
    0.6 * (0.5 * x).sin() * (0.4 * z).cos()
}

fn hills(graph: &mut Graph) {
    let terrain = TerrainBuilder::new(BaseBuilder::new()).build(graph);
    let (row, side) = (graph[terrain].height_map_size().x, graph[terrain].chunk_size().x);
    for chunk in graph[terrain].chunks_mut() {
        // A height map has a margin of one pixel, and shares its last row with the next.
        let (corner, place) =
            (chunk.position(), |pixel: u32| (pixel as f32 - 1.0) * side / (row - 3) as f32);
        let pixels =
            (0..row * row).map(|at| height(corner.x + place(at % row), corner.z + place(at / row)));
        let mut map = chunk.heightmap().data_ref();
        map.modify()
            .data_mut_of_type()
            .expect("heights are floats")
            .copy_from_slice(&pixels.collect::<Vec<_>>());
    }
    make_solid(graph, terrain.to_base()).expect("it has chunks");
}
