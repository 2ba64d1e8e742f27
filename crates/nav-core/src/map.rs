//! All that is known of where one kind of character can go.

use glam::Vec3;
use ledge_core::{Bounds, FrameId, World};
use player_fsm::{Settings, Tuning};

use crate::agent::Agent;
use crate::graph::Graph;
use crate::rehearsal::Stage;

/// The places and links that have been found so far, for one kind of character. Any number of
/// [followers](crate::Follower) can share one, and it grows as they search.
///
/// Give it a world that hides all characters. No route goes onto anything that can move, and such a
/// thing is a wall where it stood when it was met.
#[derive(Clone, Debug)]
pub struct Map {
    pub(crate) agent: Agent,
    pub(crate) graph: Graph,
    bounds: Bounds,
    hazards: Vec<FrameId>,
    /// How often anything was forgotten.
    pub(crate) edition: u32,
}

impl Map {
    /// A search ends once a map has this many places: about 100,000 m² for the default body.
    pub const MOST_PLACES: usize = crate::graph::MOST_SPOTS;

    /// An empty map for a character with `settings` at `scale`, that keeps within `bounds`.
    pub fn new(settings: &Settings, scale: f32, up: Vec3, bounds: Bounds) -> Self {
        let agent = Agent {
            settings: settings.clone(),
            tuning: Tuning::scaled(settings, scale),
            up: up.normalize_or(Vec3::Y),
        };
        Self { agent, graph: Graph::default(), bounds, hazards: Vec::new(), edition: 0 }
    }

    /// Whether it serves a character with this `tuning` and `up`.
    pub fn is_for(&self, tuning: &Tuning, up: Vec3) -> bool {
        self.agent.tuning == *tuning && self.agent.up == up.normalize_or(Vec3::Y)
    }

    /// Keeps routes out of these sensors and off these solids. A change forgets everything.
    pub fn avoid(&mut self, hazards: Vec<FrameId>) {
        if hazards != self.hazards {
            (self.hazards, self.graph, self.edition) =
                (hazards, Graph::default(), self.edition.wrapping_add(1));
        }
    }

    /// Forgets what rests on the part of the world that has `changed`.
    pub fn forget(&mut self, changed: &Bounds) {
        self.graph.forget(&changed.inflated(self.agent.tuning.body().radius));
        self.edition = self.edition.wrapping_add(1);
    }

    /// Where the soles are at each place that has been found.
    pub fn places(&self) -> impl ExactSizeIterator<Item = Vec3> {
        self.graph.spots.iter().map(|spot| spot.feet)
    }

    pub(crate) fn open<'a>(&'a mut self, world: &'a mut dyn World) -> (&'a mut Graph, Stage<'a>) {
        let extent = Bounds::between(Vec3::ZERO, Vec3::ZERO);
        (
            &mut self.graph,
            Stage {
                agent: &self.agent,
                world,
                bounds: self.bounds,
                hazards: &self.hazards,
                ticks: 0,
                extent,
            },
        )
    }
}
