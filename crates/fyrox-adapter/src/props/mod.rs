//! Things to furnish a level with. Each goes on a collider, or on a body for all its colliders, and
//! answers the characters that come into a sensor or get onto a solid.

mod checkpoint;
mod falling_platform;
mod hazard;
mod spring;
mod teleporter;
mod trigger;
mod visitors;

pub use checkpoint::Checkpoint;
pub use falling_platform::FallingPlatform;
use fyrox::script::{ScriptMessageContext, ScriptMessagePayload};
pub use hazard::{Hazard, Hurt};
pub use spring::Spring;
pub use teleporter::Teleporter;
pub use trigger::{Signal, Trigger, TriggerEffect};

use crate::{Character, Encounter};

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
