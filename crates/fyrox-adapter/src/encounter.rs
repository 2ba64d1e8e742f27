//! Telling a node what a character has done to it.

use fyrox::script::ScriptMessagePayload;
use player_fsm::Event;

use crate::collider_of;
use crate::piece::Piece;
use crate::prelude::*;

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

/// What a character did to a collider.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EncounterKind {
    /// It came into this sensor.
    Entered,
    /// It is out of that again.
    Left,
    /// It began to stand on it, hang from it, climb it or ride it.
    Boarded,
    /// It got off that again.
    Alighted,
    /// It hit it with a stomp.
    Stomped,
    /// It bounced off it.
    Bounced,
    /// It picked it up.
    PickedUp,
    /// It put it down, threw it or dropped it.
    LetGo,
}

impl Encounter {
    /// Has encounters sent to the script of `context`. Fyrox ends a node's subscriptions when any
    /// script is taken off it, so call this on each update.
    pub fn listen(context: &mut ScriptContext) {
        context.message_dispatcher.subscribe_to::<Self>(context.handle);
    }

    /// Whether it came into a sensor or onto a solid.
    pub fn is_arrival(&self) -> bool {
        matches!(self.kind, EncounterKind::Entered | EncounterKind::Boarded)
    }

    /// Whether it left either.
    pub fn is_departure(&self) -> bool {
        matches!(self.kind, EncounterKind::Left | EncounterKind::Alighted)
    }

    /// Tells of a tick of the character of `context`: its `events`, and its parent before and after.
    pub(crate) fn tell(
        context: &mut ScriptContext,
        events: &[Event],
        [before, after]: [Option<Handle<Collider>>; 2],
    ) {
        let moved = [(before, EncounterKind::Alighted), (after, EncounterKind::Boarded)];
        let moved = moved
            .into_iter()
            .filter(|_| before != after)
            .filter_map(|(parent, kind)| Some((parent?, kind)));
        for (collider, kind) in moved.chain(events.iter().filter_map(of_event)) {
            let graph = &context.scene.graph;
            let collider = Piece::owner_of(graph, collider);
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

fn of_event(event: &Event) -> Option<(Handle<Collider>, EncounterKind)> {
    let (collider, kind) = match *event {
        Event::TriggerEntered(collider) => (collider, EncounterKind::Entered),
        Event::TriggerLeft(collider) => (collider, EncounterKind::Left),
        Event::Stomped(collider) => (collider, EncounterKind::Stomped),
        Event::Bounced(collider) => (collider, EncounterKind::Bounced),
        Event::PickedUp(collider) => (collider, EncounterKind::PickedUp),
        Event::PutDown(collider) | Event::Threw(collider) | Event::Dropped(collider) => {
            (collider, EncounterKind::LetGo)
        }
        _ => return None,
    };
    Some((collider_of(collider), kind))
}
