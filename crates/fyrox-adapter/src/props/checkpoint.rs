//! A place to come back to.

use fyrox::script::{ScriptMessageContext, ScriptMessagePayload};
use gameplay_core::props::Fall;

use crate::prelude::*;
use crate::{Character, Encounter};

/// Becomes the place where a character respawns: at this node's origin, facing its +Z. It may move.
///
/// It also respawns that character after a fall out of the level, and when it is crushed.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c1e71692-220e-4b62-a404-d53f662e426e")]
#[visit(optional)]
#[non_exhaustive]
pub struct Checkpoint {
    /// A node that is shown once it has been reached, such as a flag.
    pub flag: InheritableVariable<Handle<Node>>,
    /// A character that drops this far in one fall, and is then as far below it, is out of the level (m). At 0 none is.
    #[reflect(min_value = 0.0, max_value = 100000.0, step = 1.0)]
    #[component(include)]
    pub deepest_fall: InheritableVariable<f32>,
    #[reflect(hidden)]
    guests: Vec<Handle<Node>>,
}

impl Default for Checkpoint {
    fn default() -> Self {
        Self { flag: Handle::NONE.into(), deepest_fall: Fall::DEEPEST.into(), guests: Vec::new() }
    }
}

impl Checkpoint {
    /// The bodies of the characters that have reached it, and no other since.
    pub fn guests(&self) -> &[Handle<Node>] {
        &self.guests
    }
}

impl ScriptTrait for Checkpoint {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        Encounter::listen(context);
        let (graph, own) = (&context.scene.graph, context.handle);
        self.guests.retain(|&guest| {
            graph.try_get_script_of::<Character>(guest).is_ok_and(|it| it.checkpoint() == own)
        });
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        context: &mut ScriptMessageContext,
    ) -> GameResult {
        let (Some(arrival), own) = (super::arrival(message), context.handle) else { return Ok(()) };
        if let Some(it) = super::character_of(&arrival, context) {
            it.set_checkpoint(own);
        }
        if !self.guests.contains(&arrival.character) {
            self.guests.push(arrival.character);
        }
        if let Ok(flag) = context.scene.graph.try_get_node_mut(*self.flag) {
            flag.set_visibility(true);
        }
        Ok(())
    }
}
