//! A way to somewhere else.

use fyrox::script::{ScriptMessageContext, ScriptMessagePayload};

use crate::prelude::*;
use crate::report::Once;
use crate::{Encounter, Missing, SetupError, engine};

/// Sends a character to another node. Two may lead to each other: one that appears in a teleporter,
/// or up to its own height above one, must leave it before that works on it.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e1234eef-a3c6-4966-94c3-ceef219f9b91")]
#[visit(optional)]
#[non_exhaustive]
pub struct Teleporter {
    /// The soles go to this node's origin, facing its +Z.
    pub destination: InheritableVariable<Handle<Node>>,
    #[reflect(hidden)]
    #[visit(skip)]
    fault: Once,
}

impl Teleporter {
    /// One that leads to `destination`.
    pub fn to(destination: Handle<Node>) -> Self {
        Self { destination: destination.into(), ..Self::default() }
    }
}

impl ScriptTrait for Teleporter {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        Encounter::listen(context);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        context: &mut ScriptMessageContext,
    ) -> GameResult {
        let (Some(arrival), graph) = (super::arrival(message), &context.scene.graph) else {
            return Ok(());
        };
        let found = graph
            .try_get_node(*self.destination)
            .map_err(|_| SetupError::new(graph, context.handle, Missing::Destination));
        if let Some(pose) =
            self.fault.check(found).map(|node| engine::world_pose(graph, node.handle()))
            && let Some(character) =
                super::character_of(&arrival, context).filter(|it| it.has_settled())
        {
            character.teleport(pose.position, pose.rotation * Vec3::Z);
        }
        Ok(())
    }
}
