//! Who is in or on a prop, which may have several colliders.

use crate::prelude::*;
use crate::{Character, Encounter};

/// Each character's body, with each collider that it is at.
#[derive(Clone, Debug, Default)]
pub(super) struct Visitors(Vec<(Handle<Node>, Handle<Collider>)>);

impl Visitors {
    /// Takes in an encounter. Returns whether that character has thereby come to the prop as a whole,
    /// or gone from it.
    pub(super) fn note(&mut self, encounter: &Encounter) -> bool {
        let visit = (encounter.character, encounter.collider);
        let was_here = self.includes(visit.0);
        if encounter.is_arrival() || encounter.is_departure() {
            self.0.retain(|&known| known != visit);
            self.0.extend(encounter.is_arrival().then_some(visit));
        }
        was_here != self.includes(visit.0)
    }

    pub(super) fn includes(&self, character: Handle<Node>) -> bool {
        self.0.iter().any(|visit| visit.0 == character)
    }

    /// Forgets those that were deleted, since they tell of no departure.
    pub(super) fn forget_gone(&mut self, graph: &Graph) {
        self.0.retain(|visit| {
            graph.try_get_script_of::<Character>(visit.0).is_ok() && graph.is_valid_handle(visit.1)
        });
    }
}
