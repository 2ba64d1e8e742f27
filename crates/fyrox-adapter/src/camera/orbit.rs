//! The third-person camera.

use camera_core::{Orbit, OrbitSettings};
use fyrox::event::Event;
use fyrox::script::ScriptDeinitContext;

use super::Target;
use super::look::{Look, Pointer};
use crate::prelude::*;
use crate::report::Once;
use crate::saved::Saved;
use crate::settings::Mask;
use crate::{engine, scenery_of};

/// A camera that orbits a target smoothly, and is never inside a wall. Put it on a Camera node.
///
/// Its lengths are for a body 1.8 m tall, and grow with a character's size.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e62b9c40-1d87-4f5e-b3a9-07c5f8d14e05")]
#[visit(optional)]
pub struct OrbitCamera {
    /// The node to follow. If unset, it is this node's parent.
    pub target: InheritableVariable<Handle<Node>>,
    /// How far it stays from the target when nothing is in the way (m).
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
    pub distance: InheritableVariable<f32>,
    /// The height that it looks at, as a share of the target's.
    #[reflect(min_value = 0.0, max_value = 3.0, step = 0.05)]
    pub focus_height: InheritableVariable<f32>,
    /// How far it looks down at first (°).
    #[reflect(min_value = -85.0, max_value = 85.0)]
    pub start_pitch: InheritableVariable<f32>,
    /// How far it trails the target (s). More is calmer; at 0 it is rigid.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.01)]
    pub smoothing_seconds: InheritableVariable<f32>,
    /// How fast it swings behind a target that moves or hangs, while the player leaves it alone (°/s).
    #[reflect(min_value = 0.0, max_value = 720.0, step = 5.0)]
    pub follow_speed: InheritableVariable<f32>,
    /// How far it keeps from walls (m). Keep it above the camera's near plane.
    #[reflect(min_value = 0.01, max_value = 2.0, step = 0.01)]
    pub wall_margin: InheritableVariable<f32>,
    /// The collision layers that it keeps out of.
    pub wall_layers: InheritableVariable<Mask>,
    /// How it answers the mouse and the right stick.
    pub look: Look,
    #[reflect(hidden)]
    live: Saved<Orbit>,
    #[reflect(hidden)]
    #[visit(skip)]
    pointer: Pointer,
    #[reflect(hidden)]
    #[visit(skip)]
    fault: Once,
}

impl Default for OrbitCamera {
    fn default() -> Self {
        let settings = OrbitSettings::default();
        Self {
            target: Handle::NONE.into(),
            distance: settings.distance.into(),
            focus_height: settings.focus_height.into(),
            start_pitch: settings.start_pitch.into(),
            smoothing_seconds: settings.smoothing_seconds.into(),
            follow_speed: settings.follow_speed.into(),
            wall_margin: settings.wall_margin.into(),
            wall_layers: Mask::all().into(),
            look: Look::default(),
            live: Saved::default(),
            pointer: Pointer::default(),
            fault: Once::default(),
        }
    }
}

impl OrbitCamera {
    /// Looks along `forward`, and `pitch` degrees below the horizon.
    pub fn aim(&mut self, forward: Vec3, pitch: f32) {
        self.live.view.aim(forward, pitch);
    }

    fn settings(&self) -> OrbitSettings {
        let mut settings = OrbitSettings::default();
        (settings.distance, settings.focus_height) = (*self.distance, *self.focus_height);
        (settings.start_pitch, settings.smoothing_seconds) =
            (*self.start_pitch, *self.smoothing_seconds);
        (settings.follow_speed, settings.wall_margin) = (*self.follow_speed, *self.wall_margin);
        settings.wall_layers = self.wall_layers.0;
        settings
    }
}

impl ScriptTrait for OrbitCamera {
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
        let (graph, mut settings) = (&mut context.scene.graph, self.settings());
        // It swings by the scene's time, which stands still in a pause.
        settings.follow_speed *= engine::step_seconds(graph, context.dt) / context.dt;
        let world = scenery_of(graph, target.node);
        let pose = self.live.update(&settings, &target.subject, &world, context.dt);
        drop(world);
        pose.inspect(|pose| engine::set_world_pose(graph, context.handle, pose));
        Ok(())
    }
}
