//! Things in a level that the referee looks out for.

use crate::prelude::*;

/// Names a part of the level. Without one of Clamber's own checkpoints in the level, it is also where
/// the player comes back to after a fall, facing the node's +Z.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0c6f3b1e-92a7-4d58-b4e0-a17d5c839f21")]
#[visit(optional)]
pub struct Checkpoint {
    /// What the part of the level that starts here is called.
    pub title: String,
    /// Reaching it ends the level.
    pub is_summit: bool,
    /// A node that is shown once it has been reached.
    pub flag: Handle<Node>,
}

impl ScriptTrait for Checkpoint {}

/// Something to collect. It turns on the spot.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "a84d20c9-5e13-47fb-9c62-3b0e8f71d522")]
pub struct Gem;

impl ScriptTrait for Gem {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        context.scene.graph[context.handle].set_rotation_y(2.0 * context.elapsed_time);
        Ok(())
    }
}

/// Advice that is shown while the player is near.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5b91e7d4-c028-4a63-8f1d-e6a4b2c07323")]
#[visit(optional)]
pub struct Hint {
    /// The advice. An action in braces, such as {jump}, becomes the key or button in use.
    pub text: String,
    /// How near the player must be (m).
    pub radius: f32,
}

impl ScriptTrait for Hint {}
