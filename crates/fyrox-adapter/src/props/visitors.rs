//! Who is in or on a prop, which may have several colliders.

use serde::{Deserialize, Serialize};

use crate::piece::Piece;
use crate::prelude::*;
use crate::{Character, Encounter};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Visitors(Vec<Stay>);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Stay {
    character: Handle<Node>,
    collider: Handle<Collider>,
    /// It has gone, and the word of that may be on its way.
    is_over: bool,
}

impl Visitors {
    /// Takes in an encounter. Returns whether that character has thereby come to the prop as a whole,
    /// or gone from it.
    pub(super) fn note(&mut self, encounter: &Encounter) -> bool {
        let &Encounter { character, collider, .. } = encounter;
        let is_listed = |stays: &[Stay]| stays.iter().any(|stay| stay.character == character);
        let was_here = is_listed(&self.0);
        if encounter.is_arrival() || encounter.is_departure() {
            self.0.retain(|stay| (stay.character, stay.collider) != (character, collider));
            self.0.extend(encounter.is_arrival().then_some(Stay {
                character,
                collider,
                is_over: false,
            }));
        }
        was_here != is_listed(&self.0)
    }

    pub(super) fn includes(&self, character: Handle<Node>) -> bool {
        self.0.iter().any(|stay| stay.character == character && !stay.is_over)
    }

    /// Forgets those whose departure was never told: one that is deleted says nothing, and Fyrox drops
    /// messages to a prop that is switched off. Returns those that have thereby gone altogether.
    pub(super) fn forget_gone(&mut self, graph: &Graph) -> Vec<Handle<Node>> {
        self.forget(|stay| {
            let is_here = graph.try_get_script_of::<Character>(stay.character).is_ok_and(|it| {
                it.triggers()
                    .chain(it.parent())
                    .any(|collider| Piece::owner_of(graph, collider) == stay.collider)
            });
            std::mem::replace(&mut stay.is_over, !is_here) && !is_here
        })
    }

    /// Returns each of them, once.
    pub(super) fn forget_all(&mut self) -> Vec<Handle<Node>> {
        self.forget(|_| true)
    }

    fn forget(&mut self, is_over: impl FnMut(&mut Stay) -> bool) -> Vec<Handle<Node>> {
        let mut gone = Vec::from_iter(self.0.extract_if(.., is_over).map(|stay| stay.character));
        gone.retain(|&character| self.0.iter().all(|stay| stay.character != character));
        gone.sort();
        gone.dedup();
        gone
    }
}
