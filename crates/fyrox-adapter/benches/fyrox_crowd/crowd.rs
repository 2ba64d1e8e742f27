//! Bodies that go to and fro, each in a lane of its own.

use std::time::Instant;

use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::Scene;
use fyrox::scene::base::BaseBuilder;

use fyrox::scene::node::Node;
use fyrox::scene::pivot::PivotBuilder;

use fyrox_adapter::engine::Headless;
use fyrox_adapter::glam::Vec3;
use fyrox_adapter::{Character, PlayerBuilder, State, SurfaceMarker};

use crate::scenery::Scenery;

const DT: f32 = 1.0 / 60.0;
/// A round goes one way for half of its ticks, and back for the rest.
const TICKS: usize = 120;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Work {
    Walking,
    Stairs,
    Falling,
    Hanging,
    Shimmying,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Characters,
    /// Characters with kinematic bodies.
    Kinematic,
    /// A character's nodes with a script that does nothing: what Fyrox and the scene's upkeep charge for them.
    Idle,
    /// A body and its collider.
    Bare,
}

impl Work {
    fn start_height(self) -> f32 {
        match self {
            Self::Walking | Self::Stairs => 0.0,
            Self::Falling => -3.0,
            Self::Hanging | Self::Shimmying => -1.7,
        }
    }

    /// Whether a character did the work, given how far the first half of a round took it.
    fn is_done(self, state: State, travel: Vec3) -> bool {
        match self {
            Self::Walking => state == State::Walk && travel.z > 3.5,
            Self::Stairs => state == State::Walk && travel.y > 1.7,
            Self::Falling => state == State::Fall && travel.y < -10.0,
            Self::Hanging => state == State::Hang,
            Self::Shimmying => state == State::Hang && travel.x.abs() > 1.2,
        }
    }
}

pub struct Crowd {
    game: Headless,
    /// Each body, and where it starts.
    bodies: Vec<(Handle<Node>, Vec3)>,
    work: Work,
}

impl Crowd {
    /// Bodies that are not characters fly to and fro above the same scenery.
    pub fn new(work: Work, scenery: Scenery, size: usize, kind: Kind) -> Self {
        let mut scene = Scene::new();
        let graph = &mut scene.graph;
        let origins = scenery.build(graph, work, size);
        let lane = |origin: Vec3| {
            let is_a_character = matches!(kind, Kind::Characters | Kind::Kinematic);
            let height = if is_a_character { work.start_height() } else { 5.0 };
            let start = origin + Vec3::Y * height;
            let pivot = PivotBuilder::new(BaseBuilder::new()).build(graph).to_base();
            let builder = PlayerBuilder::new().npc().with_model(pivot).at(start);
            let player =
                if kind == Kind::Kinematic { builder.kinematic() } else { builder }.build(graph);
            if !is_a_character {
                graph[player.body].remove_all_scripts();
            }
            match kind {
                Kind::Characters | Kind::Kinematic => graph.remove_node(pivot),
                // The pivot stays, in place of the anchor.
                Kind::Idle => graph[player.body].add_script(SurfaceMarker::default()),
                Kind::Bare => graph.remove_node(player.skin),
            }
            (player.body, start)
        };
        let bodies = origins.into_iter().map(lane).collect();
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
                (Some(character), Work::Walking | Work::Stairs) => {
                    character.input_mut().movement.z = way
                }
                (Some(character), Work::Shimmying) => character.input_mut().shimmy = way,
                (Some(_), _) => {}
                (None, _) => node.as_rigid_body_mut().set_lin_vel_z(5.0 * way),
            }
        }
        self.game.step(DT);
    }

    /// Microseconds for each body in each tick.
    pub fn round(&mut self) -> f64 {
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
