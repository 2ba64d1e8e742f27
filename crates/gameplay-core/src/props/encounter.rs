//! What a character does to the colliders that it meets.

use player_fsm::ledge_core::ColliderId;
use player_fsm::{Controller, Event};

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

impl EncounterKind {
    /// Whether it came into a sensor or onto a solid.
    pub fn is_arrival(self) -> bool {
        matches!(self, Self::Entered | Self::Boarded)
    }

    /// Whether it left either.
    pub fn is_departure(self) -> bool {
        matches!(self, Self::Left | Self::Alighted)
    }
}

/// What holds a character up after a step, given what did `before`. In a cutscene it gets onto nothing and off nothing, as
/// it enters and leaves no sensor.
pub fn boarded(controller: &Controller, before: Option<ColliderId>) -> Option<ColliderId> {
    let character = controller.character();
    match controller.is_suspended() {
        true => before,
        // One that appears in the air has what is below as its parent, and has not got onto that.
        false => {
            character.parent().filter(|_| character.is_grounded() || character.is_holding_on())
        }
    }
}

/// The encounters of a tick with these `events`, by what the character had [`boarded`] before and after it.
pub fn encounters(
    events: &[Event],
    [before, after]: [Option<ColliderId>; 2],
) -> impl Iterator<Item = (ColliderId, EncounterKind)> {
    let moved = [(before, EncounterKind::Alighted), (after, EncounterKind::Boarded)];
    let moved = moved
        .into_iter()
        .filter(move |_| before != after)
        .filter_map(|(parent, kind)| Some((parent?, kind)));
    moved.chain(events.iter().filter_map(of_event))
}

fn of_event(event: &Event) -> Option<(ColliderId, EncounterKind)> {
    Some(match *event {
        Event::TriggerEntered(collider) => (collider, EncounterKind::Entered),
        Event::TriggerLeft(collider) => (collider, EncounterKind::Left),
        Event::Stomped(collider) => (collider, EncounterKind::Stomped),
        Event::Bounced(collider) => (collider, EncounterKind::Bounced),
        Event::PickedUp(collider) => (collider, EncounterKind::PickedUp),
        Event::PutDown(collider) | Event::Threw(collider) | Event::Dropped(collider) => {
            (collider, EncounterKind::LetGo)
        }
        _ => return None,
    })
}
