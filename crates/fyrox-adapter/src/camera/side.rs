//! The camera of a side-scroller.

use camera_core::{Side, SideSettings};

use super::Target;
use crate::engine;
use crate::prelude::*;
use crate::report::Once;
use crate::saved::Saved;

/// A camera that looks across the lane of a [`SideScroller`](crate::SideScroller), and turns with
/// its path. Put it on a Camera node.
///
/// Its lengths are for a body 1.8 m tall, and grow with a character's size.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b33515c8-9ef5-4cdc-9d7d-6b0a62627445")]
#[visit(optional)]
#[non_exhaustive]
pub struct SideCamera {
    /// The node to follow. If unset, it is this node's parent.
    pub target: InheritableVariable<Handle<Node>>,
    /// How far it stays from the target (m).
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.5)]
    pub distance: InheritableVariable<f32>,
    /// How far it looks down (°).
    #[reflect(min_value = -85.0, max_value = 85.0, step = 1.0)]
    pub pitch: InheritableVariable<f32>,
    /// How far ahead of the target it looks (m).
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
    pub look_ahead: InheritableVariable<f32>,
    /// How far it trails the target (s). More is calmer; at 0 it is rigid.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.01)]
    pub smoothing_seconds: InheritableVariable<f32>,
    #[reflect(hidden)]
    aim: Saved<Side>,
    #[reflect(hidden)]
    #[visit(skip)]
    fault: Once,
}

impl Default for SideCamera {
    fn default() -> Self {
        let settings = SideSettings::default();
        Self {
            target: Handle::NONE.into(),
            distance: settings.distance.into(),
            pitch: settings.pitch.into(),
            look_ahead: settings.look_ahead.into(),
            smoothing_seconds: settings.smoothing_seconds.into(),
            aim: Saved::default(),
            fault: Once::default(),
        }
    }
}

impl ScriptTrait for SideCamera {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let found = self.fault.check(Target::find(context, *self.target));
        let Some(target) = found.filter(|it| !(it.is_resuming && self.aim.is_placed())) else {
            return Ok(());
        };
        let mut settings = SideSettings::default();
        (settings.distance, settings.pitch) = (*self.distance, *self.pitch);
        (settings.look_ahead, settings.smoothing_seconds) =
            (*self.look_ahead, *self.smoothing_seconds);
        let pose = self.aim.update(&settings, &target.subject, context.dt);
        if let Some(pose) = &pose {
            engine::set_world_pose(&mut context.scene.graph, context.handle, pose);
        }
        Ok(())
    }
}
