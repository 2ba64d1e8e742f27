//! Finding the links from one spot, a few rehearsals at a time.

mod leaps;
mod lips;
mod strides;

use glam::Vec3;
pub(crate) use leaps::SCATTER;

use crate::graph::{Graph, SpotId};
use crate::recipe::Recipe;
use crate::rehearsal::Stage;

/// Something to try from a spot.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Task {
    /// A step to each of this many more of the eight cells round it.
    Strides(u8),
    /// Looking along a level way for somewhere to leap to, from a place where a stride ended.
    Look { way: Vec3, take_off: Vec3, is_at_wall: bool },
    /// A recipe, which has failed once the soles are down at a height. If it fails, a bolder one may follow.
    Try(Recipe, f32),
    /// All the ways on from a hang.
    Lip,
}

impl Task {
    pub(crate) fn first(is_hang: bool) -> Vec<Self> {
        vec![if is_hang { Self::Lip } else { Self::Strides(8) }]
    }
}

/// The work on one spot.
pub(crate) struct Survey<'a, 'b> {
    pub graph: &'a mut Graph,
    pub stage: &'a mut Stage<'b>,
    pub id: SpotId,
}

impl Survey<'_, '_> {
    /// Does the spot's next task, if it has one.
    pub(crate) fn work(&mut self) {
        let Some(task) = self.graph.spots[self.id].tasks.pop() else { return };
        self.stage.extent = ledge_core::Bounds::between(self.feet(), self.feet());
        match task {
            Task::Strides(left) => self.stride(left),
            Task::Look { way, take_off, is_at_wall } => self.look(way, take_off, is_at_wall),
            Task::Try(recipe, lowest) => self.attempt(recipe, lowest),
            Task::Lip => self.leave_lip(),
        }
        let (spot, seen) = (
            &mut self.graph.spots[self.id],
            self.stage.extent.inflated(1.3 * self.stage.agent.tuning.body().crown),
        );
        spot.extent = ledge_core::Bounds::between(
            spot.extent.min().min(seen.min()),
            spot.extent.max().max(seen.max()),
        );
        if spot.tasks.is_empty() {
            spot.tasks.shrink_to_fit();
            spot.links.shrink_to_fit();
        }
    }

    fn feet(&self) -> Vec3 {
        self.graph.spots[self.id].feet
    }

    fn plan(&mut self, task: Task) {
        self.graph.spots[self.id].tasks.push(task);
    }
}
