//! Telling the game what has happened in a step.

use gameplay_core::props::{EncounterKind, boarded, encounters};

use super::Character;
use crate::prelude::*;

/// Something that a character has done, such as a landing or a grab. Observe it, or read it as a message.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq)]
pub struct CharacterEvent {
    /// The character.
    pub entity: Entity,
    /// What happened.
    pub event: player_fsm::Event,
}

/// A character has met a collider. It is triggered on that and on its body, so a sensor with an observer is a trigger.
#[derive(EntityEvent, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encounter {
    /// The collider, or its body.
    pub entity: Entity,
    /// The character.
    pub character: Entity,
    /// What that did.
    pub kind: EncounterKind,
}

pub(crate) fn tell(
    mut commands: Commands,
    mut messages: MessageWriter<CharacterEvent>,
    mut characters: Query<(Entity, &mut Character)>,
    owners: Query<Option<&ColliderOf>>,
) {
    for (character, mut own) in &mut characters {
        let Character { controller, live, .. } = &mut *own;
        let events = controller.command().map_or(&[][..], |it| it.events());
        for &event in events {
            messages.write(CharacterEvent { entity: character, event });
            commands.trigger(CharacterEvent { entity: character, event });
        }
        let parent = boarded(controller, live.boarded);
        for (collider, kind) in
            encounters(events, [std::mem::replace(&mut live.boarded, parent), parent])
        {
            let (collider, Ok(owner)) = (entity_of(collider), owners.get(entity_of(collider)))
            else {
                continue;
            };
            for entity in
                [collider].into_iter().chain(owner.map(|it| it.body).filter(|&it| it != collider))
            {
                commands.trigger(Encounter { entity, character, kind });
            }
        }
    }
}
