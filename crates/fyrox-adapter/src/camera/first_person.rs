//! The first-person camera.

use fyrox::event::Event;
use fyrox::script::ScriptDeinitContext;
use ledge_core::Pose;
use serde::{Deserialize, Serialize};

use super::look::{Look, View};
use super::{Subject, eased_share, within};
use crate::engine;
use crate::prelude::*;
use crate::report::Once;
use crate::saved::Saved;

/// The time constant of the eyes' rise from a crouch. They drop at once, to stay in the capsule.
const RISE_SECONDS: f32 = 0.08;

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
    live: Saved<Live>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Live {
    view: View,
    is_aimed: bool,
    eyes: Option<f32>,
    #[serde(skip)]
    fault: Once,
}

impl Default for FirstPersonCamera {
    fn default() -> Self {
        Self {
            target: Handle::NONE.into(),
            eye_height: 0.92.into(),
            look: Look::default(),
            live: Saved::default(),
        }
    }
}

impl FirstPersonCamera {
    /// Looks along `forward`, and `pitch` degrees below the horizon.
    pub fn aim(&mut self, forward: Vec3, pitch: f32) {
        self.live.view.aim(forward, pitch);
        self.live.is_aimed = true;
    }
}

impl ScriptTrait for FirstPersonCamera {
    fn on_os_event(&mut self, event: &Event<()>, _: &mut ScriptContext) -> GameResult {
        self.live.view.take_event(event);
        Ok(())
    }

    fn on_deinit(&mut self, context: &mut ScriptDeinitContext) -> GameResult {
        self.live.view.hold_cursor(false, context.graphics_context);
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let found = Subject::find(context, *self.target);
        let Some(subject) = self.live.fault.check(found) else { return Ok(()) };
        if subject.is_resuming && self.live.eyes.is_some() {
            return Ok(());
        }
        if !self.live.is_aimed {
            self.aim(subject.heading, 0.0);
        }
        self.live.view.steer(&self.look, &subject, context);
        let wanted = subject.height * within(*self.eye_height, 0.0, 1.0);
        let risen = self
            .live
            .eyes
            .map_or(wanted, |eyes| eyes + (wanted - eyes) * eased_share(RISE_SECONDS, context.dt));
        let eyes = *self.live.eyes.insert(risen.min(wanted));
        let pose = Pose {
            position: subject.feet + subject.up * eyes,
            rotation: self.live.view.rotation(subject.up),
        };
        engine::set_world_pose(&mut context.scene.graph, context.handle, &pose);
        Ok(())
    }
}
