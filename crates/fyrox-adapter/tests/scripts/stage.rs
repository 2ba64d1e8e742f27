//! A player in a headless engine, so that a scenario takes a few lines.

use std::sync::{Arc, Mutex};

use fyrox::core::algebra::{Matrix4, Vector2};
use fyrox::core::math::TriangleDefinition;
pub use fyrox::core::pool::Handle;
pub use fyrox::graph::SceneGraph;
pub use fyrox::scene::Scene;
pub use fyrox::scene::base::BaseBuilder;
pub use fyrox::scene::collider::{BitMask, InteractionGroups};
pub use fyrox::scene::collider::{Collider, ColliderBuilder, ColliderShape, GeometrySource};
pub use fyrox::scene::graph::Graph;
use fyrox::scene::graph::physics::RayCastOptions;
use fyrox::scene::mesh::MeshBuilder;
use fyrox::scene::mesh::buffer::{TriangleBuffer, VertexBuffer};
use fyrox::scene::mesh::surface::{SurfaceBuilder, SurfaceData, SurfaceResource};
use fyrox::scene::mesh::vertex::SimpleVertex;
pub use fyrox::scene::node::Node;
pub use fyrox::scene::pivot::PivotBuilder;
pub use fyrox::scene::rigidbody::{RigidBody, RigidBodyBuilder, RigidBodyType};
use fyrox::scene::terrain::TerrainBuilder;
use fyrox::script::ScriptTrait;
pub use fyrox_adapter::engine::{Headless, collider_pose, world_pose};
pub use fyrox_adapter::glam::{Quat, Vec3, vec3};
pub use fyrox_adapter::*;
pub use rstest::rstest;

pub const DT: f32 = 1.0 / 60.0;
pub const FACE: f32 = 0.4;
pub const TOP: f32 = 4.0;
/// The soles of a body that hangs from the usual wall, and of one that has climbed it.
pub const HANGING: Vec3 = vec3(0.0, TOP - 1.85, FACE - 0.32);
pub const ON_TOP: Vec3 = vec3(0.0, TOP, FACE + 0.3);

#[track_caller]
pub fn near(got: f32, want: f32, within: f32) {
    assert!((got - want).abs() <= within, "got {got}, want {want} within {within}");
}

#[track_caller]
pub fn near_point(got: Vec3, want: Vec3, within: f32) {
    assert!(got.distance(want) <= within, "got {got}, want {want} within {within}");
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stuff {
    Box,
    Mesh,
    Polyhedron,
}

#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub body: Handle<Node>,
    pub collider: Handle<Collider>,
}

fn mesh_of(graph: &mut Graph, data: SurfaceData) -> Handle<Node> {
    let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(data)).build();
    MeshBuilder::new(BaseBuilder::new().with_name("Mesh"))
        .with_surfaces(vec![surface])
        .build(graph)
        .transmute()
}

/// A box that is only drawn.
pub fn cube(graph: &mut Graph, size: Vec3) -> Handle<Node> {
    mesh_of(graph, SurfaceData::make_cube(Matrix4::new_nonuniform_scaling(&size.into())))
}

/// Triangles that are only drawn.
pub fn mesh(graph: &mut Graph, points: &[Vec3], triangles: &[[u32; 3]]) -> Handle<Node> {
    let vertices =
        points.iter().map(|point| SimpleVertex::new(point.x, point.y, point.z)).collect();
    let triangles =
        TriangleBuffer::new(triangles.iter().copied().map(TriangleDefinition).collect());
    mesh_of(graph, SurfaceData::new(VertexBuffer::new(points.len(), vertices).unwrap(), triangles))
}

/// A terrain that is only drawn, of `chunks` by `chunks` squares. Each is `side` metres and `cells`
/// cells across.
pub fn terrain(
    graph: &mut Graph,
    chunks: i32,
    side: f32,
    cells: u32,
    height: impl Fn(f32, f32) -> f32,
) -> Handle<Node> {
    let terrain = TerrainBuilder::new(BaseBuilder::new().with_name("Hills"))
        .with_width_chunks(0..chunks)
        .with_length_chunks(0..chunks)
        .with_chunk_size(Vector2::repeat(side))
        .with_height_map_size(Vector2::repeat(cells + 3))
        .with_block_size(Vector2::repeat(cells + 1))
        .build(graph);
    for chunk in graph[terrain].chunks_mut() {
        let place = |pixel: u32| (pixel as f32 - 1.0) * side / cells as f32;
        let (corner, row) = (chunk.position(), cells + 3);
        let pixels =
            (0..row * row).map(|at| height(corner.x + place(at % row), corner.z + place(at / row)));
        chunk
            .heightmap()
            .data_ref()
            .modify()
            .data_mut_of_type()
            .unwrap()
            .copy_from_slice(&pixels.collect::<Vec<_>>());
    }
    terrain.transmute()
}

/// The height of the highest solid at a place, as characters find it and as physics does.
pub fn heights_at(graph: &Graph, x: f32, z: f32) -> [Option<f32>; 2] {
    use ledge_core::{Filter, World};
    let (origin, mut hits) = (vec3(x, 99.0, z), Vec::new());
    let world = world_of(graph, Handle::NONE);
    let options = RayCastOptions {
        ray_origin: origin.into(),
        ray_direction: Vec3::NEG_Y.into(),
        max_len: 199.0,
        groups: InteractionGroups::default(),
        sort_results: true,
    };
    graph.physics.cast_ray(options, &mut hits);
    let own = world.cast_ray(origin, Vec3::NEG_Y, 199.0, &Filter::solids(u32::MAX));
    [own.map(|hit| hit.point.y), hits.first().map(|hit| hit.position.y)]
}

#[track_caller]
pub fn is_solid_at(graph: &Graph, top: Vec3) {
    for height in heights_at(graph, top.x, top.z) {
        near(height.unwrap_or_else(|| panic!("nothing is at {top}")), top.y, 0.002);
    }
}

/// A static box between two corners, on a body at the origin.
pub fn block(graph: &mut Graph, stuff: Stuff, min: [f32; 3], max: [f32; 3]) -> Block {
    let (centre, size) = (Vec3::from(min).midpoint(max.into()), Vec3::from(max) - Vec3::from(min));
    let mesh = cube(graph, size);
    let shape = match stuff {
        Stuff::Box => ColliderShape::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0),
        Stuff::Mesh => ColliderShape::trimesh(vec![GeometrySource(mesh)]),
        Stuff::Polyhedron => {
            ColliderShape::Polyhedron(fyrox::scene::collider::ConvexPolyhedronShape {
                geometry_source: GeometrySource(mesh),
            })
        }
    };
    let collider =
        ColliderBuilder::new(BaseBuilder::new().with_child(mesh)).with_shape(shape).build(graph);
    graph[collider].set_position(centre.into());
    let body = RigidBodyBuilder::new(BaseBuilder::new().with_name("Block").with_child(collider))
        .with_body_type(RigidBodyType::Static)
        .build(graph);
    Block { body: body.transmute(), collider }
}

pub fn floor(graph: &mut Graph) -> Block {
    block(graph, Stuff::Box, [-40.0, -1.0, -40.0], [40.0, 0.0, 40.0])
}

pub fn wall(graph: &mut Graph, stuff: Stuff) -> Block {
    block(graph, stuff, [-3.0, 0.1, FACE], [3.0, TOP, FACE + 4.0])
}

pub struct Stage {
    pub game: Headless,
    pub player: Player,
}

impl Stage {
    /// A scene that `build` fills before the player is added, and whatever `build` returns.
    pub fn new<T>(player: PlayerBuilder, build: impl FnOnce(&mut Graph) -> T) -> (Self, T) {
        fyrox::core::log::Log::set_log_info(false);
        let mut scene = Scene::new();
        let built = build(&mut scene.graph);
        let player = player.build(&mut scene.graph);
        (Self { game: Headless::new(scene), player }, built)
    }

    /// `player` on a floor.
    pub fn on_floor(player: PlayerBuilder) -> Self {
        let mut stage = Self::new(player, floor).0;
        stage.until(State::Idle);
        stage
    }

    /// `player` just above where it would hang from the usual wall.
    pub fn dropped(player: PlayerBuilder, stuff: Stuff) -> (Self, Block) {
        Self::new(player.at(vec3(0.0, HANGING.y + 0.4, 0.0)), |graph| {
            (floor(graph), wall(graph, stuff)).1
        })
    }

    pub fn hanging(player: PlayerBuilder) -> (Self, Block) {
        let (mut stage, wall) = Self::dropped(player, Stuff::Box);
        stage.until(State::Hang);
        stage.run(0.5);
        (stage, wall)
    }

    /// An NPC on a floor, a second after the start, in the model that `make` returns.
    pub fn wearing(make: impl FnOnce(&mut Graph) -> Handle<Node>) -> Self {
        let mut scene = Scene::new();
        let (_, model) = (floor(&mut scene.graph), make(&mut scene.graph));
        let player =
            npc().at_node(&scene.graph, model).with_humanoid(model).build(&mut scene.graph);
        let mut stage = Self { game: Headless::new(scene), player };
        stage.run(1.0);
        stage
    }

    pub fn named(&self, name: &str) -> Handle<Node> {
        self.game.graph().find_by_name_from_root(name).unwrap_or_else(|| panic!("no {name}")).0
    }

    pub fn graph(&mut self) -> &mut Graph {
        self.game.graph_mut()
    }

    pub fn script<T: ScriptTrait>(&mut self, node: Handle<Node>) -> &mut T {
        self.graph().try_get_script_of_mut(node).unwrap()
    }

    pub fn character(&mut self) -> &mut Character {
        self.script(self.player.body)
    }

    pub fn input(&mut self) -> &mut Input {
        self.character().input_mut()
    }

    pub fn place(&self, node: Handle<Node>) -> Vec3 {
        world_pose(self.game.graph(), node).position
    }

    pub fn feet(&self) -> Vec3 {
        self.place(self.player.body)
    }

    pub fn run(&mut self, seconds: f32) {
        self.watch(seconds, |_| {});
    }

    pub fn watch(&mut self, seconds: f32, mut look: impl FnMut(&mut Self)) {
        for _ in 0..(seconds / DT).round() as u32 {
            self.game.step(DT);
            look(self);
        }
    }

    #[track_caller]
    pub fn until(&mut self, state: State) {
        let reached = (0..600).any(|_| {
            self.game.step(DT);
            self.character().state() == state
        });
        assert!(
            reached,
            "never got to {state}, but to {}: {:?}",
            self.feet(),
            self.character().refusal()
        );
    }
}

pub fn npc() -> PlayerBuilder {
    PlayerBuilder::new().npc()
}

/// The warnings and errors that `act` logs on this thread.
pub fn logged(act: impl FnOnce()) -> Vec<String> {
    #[derive(Clone, Default)]
    struct Sink(Arc<Mutex<Vec<u8>>>);
    impl std::io::Write for Sink {
        fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
            self.0.lock().unwrap().write(bytes)
        }

        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }
    // With one subscriber alive, `tracing` would take a call site's interest from whichever thread
    // reached it first, and other tests have none.
    static BYSTANDER: std::sync::OnceLock<tracing::Dispatch> = std::sync::OnceLock::new();
    BYSTANDER.get_or_init(|| tracing_subscriber::fmt().with_writer(std::io::sink).finish().into());
    let sink = Sink::default();
    let writer = sink.clone();
    tracing::subscriber::with_default(
        tracing_subscriber::fmt()
            .with_max_level(tracing::Level::WARN)
            .with_writer(move || writer.clone())
            .finish(),
        act,
    );
    String::from_utf8_lossy(&sink.0.lock().unwrap()).lines().map(str::to_owned).collect()
}

impl Stage {
    /// A box between two corners with `script` on its body, whose origin is the middle of its underside.
    pub fn prop(
        &mut self,
        is_sensor: bool,
        min: [f32; 3],
        max: [f32; 3],
        script: impl ScriptTrait,
    ) -> Block {
        let foot = Vec3::from(min).midpoint(max.into()).with_y(min[1]);
        let [min, max] = [min, max].map(|corner| (Vec3::from(corner) - foot).into());
        let (prop, graph) = (block(self.graph(), Stuff::Box, min, max), self.graph());
        graph[prop.collider].set_is_sensor(is_sensor);
        graph[prop.body].set_position(foot.into());
        graph[prop.body].add_script(script);
        prop
    }

    /// The highest that the soles get in `seconds`.
    pub fn peak(&mut self, seconds: f32) -> f32 {
        let mut highest = f32::MIN;
        self.watch(seconds, |stage| highest = highest.max(stage.feet().y));
        highest
    }
}
