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
use fyrox_adapter::{Character, PlayerBuilder, State};

const DT: f32 = 1.0 / 60.0;
/// A round goes one way for half of its ticks, and back for the rest.
const TICKS: usize = 120;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Work {
    Stairs,
    Falling,
    Hanging,
    Shimmying,
}

struct Crowd {
    game: Headless,
    bodies: Vec<Handle<Node>>,
    work: Work,
}

fn block(graph: &mut Graph, body: Handle<RigidBody>, min: Vec3, max: Vec3) {
    let half = (max - min) / 2.0;
    let collider = ColliderBuilder::new(BaseBuilder::new())
        .with_shape(ColliderShape::cuboid(half.x, half.y, half.z))
        .build(graph);
    graph[collider].set_position(min.midpoint(max).into());
    graph.link_nodes(collider, body);
}

impl Crowd {
    /// Bare bodies have no script and no skin, and fly above the same scenery.
    fn new(work: Work, size: usize, is_bare: bool) -> Self {
        let mut scene = Scene::new();
        let graph = &mut scene.graph;
        let lane = |index: usize| {
            let origin = vec3(6.0 * (index % 32) as f32, 0.0, 12.0 * (index / 32) as f32);
            let scenery = RigidBodyBuilder::new(BaseBuilder::new())
                .with_body_type(RigidBodyType::Static)
                .build(graph);
            graph[scenery].set_position(origin.into());
            if work == Work::Stairs {
                for step in (0..=10u8).map(f32::from) {
                    let [near, far] = [
                        if step == 0.0 { -2.0 } else { 0.4 + 0.32 * step },
                        if step == 10.0 { 7.0 } else { 0.72 + 0.32 * step },
                    ];
                    block(graph, scenery, vec3(-1.0, -1.0, near), vec3(1.0, 0.18 * step, far));
                }
            } else {
                block(graph, scenery, vec3(-2.5, -2000.0, 0.4), vec3(2.5, 0.0, 2.0));
            }
            let height = if is_bare { 5.0 } else { [0.0, -3.0, -1.7, -1.7][work as usize] };
            let model = PivotBuilder::new(BaseBuilder::new()).build(graph).transmute();
            let player = PlayerBuilder::new()
                .npc()
                .with_model(model)
                .at(origin + Vec3::Y * height)
                .build(graph);
            if is_bare {
                graph[player.body].remove_all_scripts();
                graph.remove_node(player.skin);
            } else {
                graph.remove_node(model);
            }
            player.body
        };
        let bodies = (0..size).map(lane).collect();
        Self { game: Headless::new(scene), bodies, work }
    }

    /// Microseconds for each body in each tick.
    fn round(&mut self) -> f64 {
        let (start, mut highest) = (Instant::now(), f32::MIN);
        for tick in 0..TICKS {
            let way = if tick < TICKS / 2 { 1.0 } else { -1.0 };
            for &body in &self.bodies {
                let node = &mut self.game.graph_mut()[body];
                match (node.try_get_script_mut::<Character>(), self.work) {
                    (Some(character), Work::Stairs) => {
                        character.input_mut().movement = Vec3::Z * way
                    }
                    (Some(character), Work::Shimmying) => character.input_mut().shimmy = way,
                    (Some(_), _) => {}
                    (None, _) => node.as_rigid_body_mut().set_lin_vel_z(5.0 * way),
                }
            }
            self.game.step(DT);
            highest = highest.max(self.game.graph()[self.bodies[0]].global_position().y);
        }
        let spent = start.elapsed().as_secs_f64();
        for character in self
            .bodies
            .iter()
            .filter_map(|&body| self.game.graph()[body].try_get_script::<Character>())
        {
            assert_eq!(
                character.state(),
                [State::Walk, State::Fall, State::Hang, State::Hang][self.work as usize]
            );
            assert!(self.work != Work::Stairs || highest > 1.7);
        }
        1e6 * spent / (TICKS * self.bodies.len()) as f64
    }
}

fn main() {
    fyrox::core::log::Log::set_log_info(false);
    let (size, rounds) =
        if std::env::args().any(|argument| argument == "--bench") { (1000, 5) } else { (4, 1) };
    println!("microseconds per body per Fyrox tick, for {size} at 60 Hz");
    for work in [Work::Stairs, Work::Falling, Work::Hanging, Work::Shimmying] {
        let mut crowds = [false, true].map(|is_bare| Crowd::new(work, size, is_bare));
        let times: Vec<_> =
            (0..=rounds).map(|_| crowds.each_mut().map(Crowd::round)).skip(1).collect();
        let [ours, bare] = [0, 1].map(|crowd| {
            let mut own: Vec<_> = times.iter().map(|round| round[crowd]).collect();
            own.sort_by(f64::total_cmp);
            own[rounds / 2]
        });
        println!(
            "{work:?}: {ours:.2} against {bare:.2} for bare bodies, {:.2} times as much",
            ours / bare
        );
    }
}
