//! Where a character comes back to.

use super::Character;
use crate::engine;
use crate::prelude::*;

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct Home {
    checkpoint: Handle<Node>,
    /// Where it began, and facing which way.
    start: Option<[Vector3<f32>; 2]>,
    pub is_called: bool,
    has_respawned: bool,
}

impl Home {
    pub(super) fn note_start(&mut self, feet: Vec3, heading: Vec3) {
        self.start.get_or_insert([feet, heading].map(Vector3::from));
    }

    /// The place and the heading of a respawn, if one was asked for since the last call.
    pub(super) fn take_call(&mut self, graph: &Graph, awaits_tick: bool) -> Option<(Vec3, Vec3)> {
        let is_called = std::mem::take(&mut self.is_called);
        self.has_respawned = is_called || (self.has_respawned && awaits_tick);
        let at_checkpoint = || {
            let pose = engine::world_pose(graph, self.checkpoint);
            graph
                .is_valid_handle(self.checkpoint)
                .then_some([pose.position, pose.rotation * Vec3::Z])
        };
        is_called
            .then(|| at_checkpoint().or(self.start.map(|it| it.map(Vec3::from))))?
            .map(Into::into)
    }
}

impl Character {
    /// Makes `node`, wherever it then is, the place to respawn at, facing along its +Z. A
    /// [`Checkpoint`](crate::Checkpoint) does this for you.
    pub fn set_checkpoint(&mut self, node: Handle<Node>) {
        self.home.checkpoint = node;
    }

    /// The node that it would respawn at. With none, that is where it began.
    pub fn checkpoint(&self) -> Handle<Node> {
        self.home.checkpoint
    }

    /// Teleports it to its checkpoint on the next tick. A blow before then is lost, so that what
    /// ended it does not throw it off its checkpoint.
    pub fn respawn(&mut self) {
        (self.home.is_called, self.orders.blows) = (true, Vec::new());
    }

    /// Whether its latest tick began with a respawn.
    pub fn has_respawned(&self) -> bool {
        self.home.has_respawned
    }
}
