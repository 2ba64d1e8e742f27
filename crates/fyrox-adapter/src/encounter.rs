//! Telling a node what a character has done to it.

use fyrox::script::ScriptMessagePayload;
use gameplay_core::props::{EncounterKind, encounters};
use player_fsm::Event;

use crate::piece::Piece;
use crate::prelude::*;
use crate::{collider_id, collider_of};

/// A message from a character, to a collider that it has met and to that collider's body.
///
/// To receive it, call [`Encounter::listen`] in your script's `on_update`, and downcast in its
/// `on_message`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ScriptMessagePayload)]
#[non_exhaustive]
pub struct Encounter {
    /// The character's body.
    pub character: Handle<Node>,
    /// What it met.
    pub collider: Handle<Collider>,
    /// How.
    pub kind: EncounterKind,
}

impl Encounter {
    /// Has encounters sent to the script of `context`. Fyrox ends a node's subscriptions when any
    /// script is taken off it, so call this on each update.
    pub fn listen(context: &mut ScriptContext) {
        context.message_dispatcher.subscribe_to::<Self>(context.handle);
    }

    /// Whether it came into a sensor or onto a solid.
    pub fn is_arrival(&self) -> bool {
        self.kind.is_arrival()
    }

    /// Whether it left either.
    pub fn is_departure(&self) -> bool {
        self.kind.is_departure()
    }

    /// Tells of a tick of the character of `context`: its `events`, and its parent before and after.
    pub(crate) fn tell(
        context: &mut ScriptContext,
        events: &[Event],
        parents: [Option<Handle<Collider>>; 2],
    ) {
        for (collider, kind) in encounters(events, parents.map(|it| it.map(collider_id))) {
            let graph = &context.scene.graph;
            let collider = Piece::owner_of(graph, collider_of(collider));
            let Ok(node) = graph.try_get(collider) else { continue };
            let has_scripts = |node: Handle<Node>| {
                graph.try_get_node(node).is_ok_and(|node| node.has_scripts_assigned())
            };
            for target in [collider.to_base(), node.parent()]
                .map(|node| has_scripts(node).then_some(node))
                .into_iter()
                .flatten()
            {
                crate::engine::hush::<Self>(context.message_dispatcher, context.handle);
                context
                    .message_sender
                    .send_to_target(target, Self { character: context.handle, collider, kind });
            }
        }
    }
}
