//! The third-person camera.

use fyrox::event::Event;
use fyrox::script::ScriptDeinitContext;
use ledge_core::{Capsule, Filter, Pose, World};
use serde::{Deserialize, Serialize};

use super::look::{Look, View};
use super::{Subject, eased_share, within};
use crate::prelude::*;
use crate::report::Once;
use crate::saved::Saved;
use crate::settings::Mask;
use crate::{FyroxWorld, engine};

/// A subject that moves this many of its heights in one update was teleported.
const SNAP_HEIGHTS: f32 = 3.0;
/// The focus trails by at most this many heights, so that a fast subject stays in view.
const LONGEST_TRAIL_HEIGHTS: f32 = 1.5;
/// How long after the player's last turn the camera starts to follow on its own.
const FOLLOW_DELAY: f32 = 1.2;
/// The time constant of backing out again after a wall has pushed it in.
const BACK_OUT_SECONDS: f32 = 0.3;
/// How far to the right of a zip line it looks.
const ZIP_LINE_ASIDE: f32 = 0.6;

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
    live: Saved<Live>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Live {
    view: View,
    is_aimed: bool,
    /// The point on the subject that it last aimed for, and how far the focus trailed that.
    focus: Option<(Vec3, Vec3)>,
    arm: f32,
    #[serde(skip)]
    fault: Once,
}

impl Default for OrbitCamera {
    fn default() -> Self {
        Self {
            target: Handle::NONE.into(),
            distance: 5.0.into(),
            focus_height: 0.85.into(),
            start_pitch: 16.0.into(),
            smoothing_seconds: 0.1.into(),
            follow_speed: 0.0.into(),
            wall_margin: 0.2.into(),
            wall_layers: Mask::all().into(),
            look: Look::default(),
            live: Saved::default(),
        }
    }
}

impl OrbitCamera {
    /// Looks along `forward`, and `pitch` degrees below the horizon.
    pub fn aim(&mut self, forward: Vec3, pitch: f32) {
        self.live.view.aim(forward, pitch);
        self.live.is_aimed = true;
    }

    fn swing_behind(&mut self, subject: &Subject, dt: f32) {
        let view = &mut self.live.view;
        let is_moving =
            subject.own_velocity.reject_from_normalized(subject.up).length() > subject.scale;
        if view.idle_seconds > FOLLOW_DELAY && (is_moving || subject.is_hanging) {
            // The sine fades the swing out both behind the target and when it runs at the camera.
            let sine = view.forward.cross(subject.heading).dot(subject.up);
            let angle = sine * within(*self.follow_speed, 0.0, 720.0).to_radians() * dt;
            view.forward = Quat::from_axis_angle(subject.up, angle) * view.forward;
        }
    }

    /// Where the camera goes. It is swept there from inside the target's head, which is free.
    fn place(&mut self, graph: &Graph, subject: &Subject, back: Vec3, dt: f32) -> Vec3 {
        let (world, filter) = (
            FyroxWorld::new(graph, subject.node).without_characters(),
            Filter::solids(self.wall_layers.0),
        );
        let margin = within(*self.wall_margin, 0.01, 2.0) * subject.scale;
        let room = |from: Vec3, direction: Vec3, wanted: f32| {
            let hit = world.cast_capsule(Capsule::sphere(from, margin), direction, wanted, &filter);
            hit.map_or(wanted, |hit| (hit.distance - 0.01 * margin).max(0.0))
        };
        let wanted =
            subject.feet + subject.up * subject.height * within(*self.focus_height, 0.0, 3.0);
        // From straight behind, a zip line would fill the view.
        let wanted = wanted
            + subject.heading.cross(subject.up)
                * ZIP_LINE_ASIDE
                * subject.scale
                * f32::from(subject.is_on_zip_line);
        let trailing = self
            .live
            .focus
            .filter(|(last, _)| last.distance(wanted) < SNAP_HEIGHTS * subject.height);
        let kept = 1.0 - eased_share(*self.smoothing_seconds, dt);
        let trail = trailing.map_or(Vec3::ZERO, |(last, trail)| (last + trail - wanted) * kept);
        let trail = trail.clamp_length_max(LONGEST_TRAIL_HEIGHTS * subject.height);
        self.live.focus = Some((wanted, trail));
        let focus = wanted + trail;

        let head =
            subject.feet + subject.up * (subject.height - 1.5 * margin).max(subject.height / 2.0);
        let (toward, far) = (focus - head).normalize_and_length();
        let pivot = head + toward * room(head, toward, far);
        let free = room(pivot, back, within(*self.distance, 0.0, 100.0) * subject.scale);
        let backed_out = self.live.arm + (free - self.live.arm) * eased_share(BACK_OUT_SECONDS, dt);
        self.live.arm = if trailing.is_some() { backed_out.min(free) } else { free };
        pivot + back * self.live.arm
    }
}

impl ScriptTrait for OrbitCamera {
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
        let Some(subject) = self.live.fault.check(found).filter(|subject| subject.feet.is_finite())
        else {
            return Ok(());
        };
        if subject.is_resuming && self.live.focus.is_some() {
            return Ok(());
        }
        if !self.live.is_aimed {
            self.aim(subject.heading, *self.start_pitch);
        }
        self.live.view.steer(&self.look, &subject, context);
        let graph = &mut context.scene.graph;
        self.swing_behind(&subject, engine::step_seconds(graph, context.dt));
        let rotation = self.live.view.rotation(subject.up);
        let position = self.place(graph, &subject, rotation * Vec3::NEG_Z, context.dt);
        engine::set_world_pose(graph, context.handle, &Pose { position, rotation });
        Ok(())
    }
}
