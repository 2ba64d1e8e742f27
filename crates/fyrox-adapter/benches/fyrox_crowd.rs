//! A whole Fyrox tick with 1,000 characters, against one with as many bare moving bodies.

use std::time::Instant;

use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::Scene;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::collider::{ColliderBuilder, ColliderShape};
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use fyrox::scene::pivot::PivotBuilder;
use fyrox::scene::rigidbody::{RigidBody, RigidBodyBuilder, RigidBodyType};
use fyrox_adapter::engine::Headless;
use fyrox_adapter::glam::{Vec3, vec3};
use fyrox_adapter::{Character, PlayerBuilder, State, SurfaceMarker};

const DT: f32 = 1.0 / 60.0;
/// A round goes one way for half of its ticks, and back for the rest.
const TICKS: usize = 120;
const WALL_HEIGHT: f32 = 200.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Work {
    Stairs,
    Falling,
    Hanging,
    Shimmying,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Characters,
    /// A character's nodes with a script that does nothing: what Fyrox itself charges for them.
    Idle,
    /// A body and its collider.
    Bare,
}

impl Work {
    fn build_scenery(self, graph: &mut Graph, origin: Vec3) {
        let body = RigidBodyBuilder::new(BaseBuilder::new())
            .with_body_type(RigidBodyType::Static)
            .build(graph);
        graph[body].set_position(origin.into());
        if self != Self::Stairs {
            return block(graph, body, vec3(-2.5, -WALL_HEIGHT, 0.4), vec3(2.5, 0.0, 2.0));
        }
        for step in (0..=10u8).map(f32::from) {
            let near = if step == 0.0 { -2.0 } else { 0.4 + 0.32 * step };
            let far = if step == 10.0 { 7.0 } else { 0.72 + 0.32 * step };
            block(graph, body, vec3(-1.0, -1.0, near), vec3(1.0, 0.18 * step, far));
        }
    }

    fn start_height(self) -> f32 {
        match self {
            Self::Stairs => 0.0,
            Self::Falling => -3.0,
            Self::Hanging | Self::Shimmying => -1.7,
        }
    }

    /// Whether a character did the work, given how far the first half of a round took it.
    fn is_done(self, state: State, travel: Vec3) -> bool {
        match self {
            Self::Stairs => state == State::Walk && travel.y > 1.7,
            Self::Falling => state == State::Fall && travel.y < -10.0,
            Self::Hanging => state == State::Hang,
            Self::Shimmying => state == State::Hang && travel.x.abs() > 1.2,
        }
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

struct Crowd {
    game: Headless,
    /// Each body, and where it starts.
    bodies: Vec<(Handle<Node>, Vec3)>,
    work: Work,
}

impl Crowd {
    /// Bodies that are not characters fly to and fro above the same scenery.
    fn new(work: Work, size: usize, kind: Kind) -> Self {
        let mut scene = Scene::new();
        let graph = &mut scene.graph;
        let lane = |index: usize| {
            let origin = vec3(6.0 * (index % 32) as f32, 0.0, 12.0 * (index / 32) as f32);
            work.build_scenery(graph, origin);
            let height = if kind == Kind::Characters { work.start_height() } else { 5.0 };
            let start = origin + Vec3::Y * height;
            let pivot = PivotBuilder::new(BaseBuilder::new()).build(graph).to_base();
            let player = PlayerBuilder::new().npc().with_model(pivot).at(start).build(graph);
            if kind != Kind::Characters {
                graph[player.body].remove_all_scripts();
            }
            match kind {
                Kind::Characters => graph.remove_node(pivot),
                // The pivot stays, in place of the anchor.
                Kind::Idle => graph[player.body].add_script(SurfaceMarker::default()),
                Kind::Bare => graph.remove_node(player.skin),
            }
            (player.body, start)
        };
        let bodies = (0..size).map(lane).collect();
        Self { game: Headless::new(scene), bodies, work }
    }

    fn places(&self) -> Vec<Vec3> {
        let graph = self.game.graph();
        self.bodies.iter().map(|&(body, _)| graph[body].global_position().into()).collect()
    }

    fn tick(&mut self, way: f32) {
        for &(body, _) in &self.bodies {
            let node = &mut self.game.graph_mut()[body];
            match (node.try_get_script_mut::<Character>(), self.work) {
                (Some(character), Work::Stairs) => character.input_mut().movement.z = way,
                (Some(character), Work::Shimmying) => character.input_mut().shimmy = way,
                (Some(_), _) => {}
                (None, _) => node.as_rigid_body_mut().set_lin_vel_z(5.0 * way),
            }
        }
        self.game.step(DT);
    }

    /// Microseconds for each body in each tick.
    fn round(&mut self) -> f64 {
        let (before, clock) = (self.places(), Instant::now());
        (0..TICKS / 2).for_each(|_| self.tick(1.0));
        let halfway = self.places();
        (0..TICKS / 2).for_each(|_| self.tick(-1.0));
        let spent = clock.elapsed().as_secs_f64();
        for (index, &(body, start)) in self.bodies.iter().enumerate() {
            if let Some(character) = self.game.graph_mut()[body].try_get_script_mut::<Character>() {
                let (state, travel) = (character.state(), halfway[index] - before[index]);
                assert!(self.work.is_done(state, travel), "{:?}: {state}, {travel}", self.work);
                if self.work == Work::Falling {
                    character.teleport(start, Vec3::Z);
                }
            }
        }
        if self.work == Work::Falling {
            (0..2).for_each(|_| self.tick(0.0));
        }
        1e6 * spent / (TICKS * self.bodies.len()) as f64
    }
}

fn main() {
    fyrox::core::log::Log::set_log_info(false);
    // `cargo test --benches` runs this too, and only wants to know that the crowds do their work.
    let is_real = std::env::args().any(|argument| argument == "--bench");
    let (size, rounds) = if is_real { (1000, 11) } else { (4, 1) };
    let only = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    println!("microseconds per body per Fyrox tick, for {size} at 60 Hz");
    println!("characters idle script  bare  ratio");
    for work in [Work::Stairs, Work::Falling, Work::Hanging, Work::Shimmying] {
        if only.as_ref().is_some_and(|only| *only != format!("{work:?}")) {
            continue;
        }
        let mut crowds =
            [Kind::Characters, Kind::Idle, Kind::Bare].map(|kind| Crowd::new(work, size, kind));
        let times: Vec<_> =
            (0..=rounds).map(|_| crowds.each_mut().map(Crowd::round)).skip(1).collect();
        let [ours, idle, bare] = [0, 1, 2].map(|crowd| {
            let mut own: Vec<_> = times.iter().map(|round| round[crowd]).collect();
            own.sort_by(f64::total_cmp);
            own[rounds / 2]
        });
        println!("{ours:10.2} {idle:11.2} {bare:5.2} {:6.2}  {work:?}", ours / bare);
    }
}
