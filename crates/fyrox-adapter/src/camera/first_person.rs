//! The first-person camera.

use camera_core::FirstPerson;
use fyrox::event::Event;
use fyrox::script::ScriptDeinitContext;

use super::Target;
use super::look::{Look, Pointer};
use crate::engine;
use crate::prelude::*;
use crate::report::Once;
use crate::saved::Saved;

/// A camera in a character's head. Put it on a Camera node. A Player Input that is relative to it
/// makes the character face where it looks.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "1b7d4e95-a3c2-4860-9e1f-6c08b5d92a06")]
#[visit(optional)]
pub struct FirstPersonCamera {
    /// The node to look from. If unset, it is this node's parent.
    pub target: InheritableVariable<Handle<Node>>,
    /// The height of the eyes, as a share of the target's.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub eye_height: InheritableVariable<f32>,
    /// How it answers the mouse and the right stick.
    pub look: Look,
    #[reflect(hidden)]
    live: Saved<FirstPerson>,
    #[reflect(hidden)]
    #[visit(skip)]
    pointer: Pointer,
    #[reflect(hidden)]
    #[visit(skip)]
    fault: Once,
}

impl Default for FirstPersonCamera {
    fn default() -> Self {
        Self {
            target: Handle::NONE.into(),
            eye_height: 0.92.into(),
            look: Look::default(),
            live: Saved::default(),
            pointer: Pointer::default(),
            fault: Once::default(),
        }
    }
}

impl FirstPersonCamera {
    /// Looks along `forward`, and `pitch` degrees below the horizon.
    pub fn aim(&mut self, forward: Vec3, pitch: f32) {
        self.live.view.aim(forward, pitch);
    }
}

impl ScriptTrait for FirstPersonCamera {
    fn on_os_event(&mut self, event: &Event<()>, _: &mut ScriptContext) -> GameResult {
        self.pointer.take_event(event);
        Ok(())
    }

    fn on_deinit(&mut self, context: &mut ScriptDeinitContext) -> GameResult {
        self.pointer.hold_cursor(false, context.graphics_context);
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let found = self.fault.check(Target::find(context, *self.target));
        let Some(target) = found.filter(|it| !(it.is_resuming && self.live.is_placed())) else {
            return Ok(());
        };
        self.live.view.turn(self.pointer.take_turn(&self.look, &target, context));
        let pose = self.live.update(*self.eye_height, &target.subject, context.dt);
        if let Some(pose) = &pose {
            engine::set_world_pose(&mut context.scene.graph, context.handle, pose);
        }
        Ok(())
    }
}
