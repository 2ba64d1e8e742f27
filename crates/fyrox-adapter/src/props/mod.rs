//! Things to furnish a level with. Each goes on a collider, or on a body for all its colliders, and
//! answers the characters that come into a sensor or get onto a solid.

mod checkpoint;
mod falling_platform;
mod hazard;
mod spring;
mod teleporter;
mod trigger;

pub use checkpoint::Checkpoint;
pub use falling_platform::FallingPlatform;
use fyrox::script::{ScriptMessageContext, ScriptMessagePayload};
pub use hazard::{Hazard, Hurt};
pub use spring::Spring;
pub use teleporter::Teleporter;
pub use trigger::{Signal, Trigger, TriggerEffect};

use crate::piece::Piece;
use crate::prelude::*;
use crate::{Character, Encounter};

type Visitors = gameplay_core::props::Visitors<Handle<Node>, Handle<Collider>>;

/// Takes in an encounter. Returns whether that character has thereby come to the prop as a whole, or gone from it.
fn note(visitors: &mut Visitors, encounter: &Encounter) -> bool {
    (encounter.is_arrival() || encounter.is_departure())
        && visitors.note(encounter.character, encounter.collider, encounter.is_arrival())
}

/// A character that is deleted says nothing, and Fyrox drops messages to a prop that is switched off.
fn forget_gone(visitors: &mut Visitors, graph: &Graph) -> Vec<Handle<Node>> {
    visitors.forget_gone(|character, collider| {
        let is_at = |it: &Character| {
            it.triggers()
                .chain(it.parent())
                .chain(it.boarded())
                .any(|it| Piece::owner_of(graph, it) == collider)
        };
        graph.try_get_script_of(character).is_ok_and(is_at)
    })
}

/// The encounter that `message` is, if it tells of an arrival.
fn arrival(message: &dyn ScriptMessagePayload) -> Option<Encounter> {
    message.downcast_ref().copied().filter(Encounter::is_arrival)
}

fn character_of<'a>(
    encounter: &Encounter,
    context: &'a mut ScriptMessageContext,
) -> Option<&'a mut Character> {
    context.scene.graph.try_get_script_of_mut(encounter.character).ok()
}
