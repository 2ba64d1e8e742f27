//! The camera of a side-scroller.

use ledge_core::Pose;
use serde::{Deserialize, Serialize};

use super::{Subject, eased_share, within};
use crate::character::skin::facing;
use crate::engine;
use crate::prelude::*;
use crate::report::Once;
use crate::saved::Saved;

/// A subject that is this many of its heights from the focus was teleported.
const SNAP_HEIGHTS: f32 = 6.0;
/// The time constants of turning with a path, and of looking ahead.
const TURN_SECONDS: f32 = 0.35;
const LEAD_SECONDS: f32 = 0.7;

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
    aim: Saved<Option<Aim>>,
    #[reflect(hidden)]
    #[visit(skip)]
    fault: Once,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Aim {
    focus: Vec3,
    lead: Vec3,
    rotation: Quat,
}

impl Default for SideCamera {
    fn default() -> Self {
        Self {
            target: Handle::NONE.into(),
            distance: 10.0.into(),
            pitch: 8.0.into(),
            look_ahead: 1.5.into(),
            smoothing_seconds: 0.15.into(),
            aim: Saved(None),
            fault: Once::default(),
        }
    }
}

impl ScriptTrait for SideCamera {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let found = Subject::find(context, *self.target);
        let (graph, dt) = (&mut context.scene.graph, context.dt);
        let Some(subject) = self.fault.check(found).filter(|it| it.feet.is_finite()) else {
            return Ok(());
        };
        if subject.is_resuming && self.aim.is_some() {
            return Ok(());
        }
        let along = subject
            .lane
            .map_or(Vec3::X, |lane| lane.along)
            .reject_from_normalized(subject.up)
            .normalize_or(Vec3::X);
        let pitch = Quat::from_rotation_x(within(*self.pitch, -85.0, 85.0).to_radians());
        let wanted = Aim {
            focus: subject.feet + subject.up * 1.5 * subject.scale,
            lead: along
                * subject.heading.dot(along)
                * within(*self.look_ahead, 0.0, 100.0)
                * subject.scale,
            rotation: facing(subject.up.cross(along), subject.up) * pitch,
        };

        let last = self
            .aim
            .filter(|it| it.focus.distance(wanted.focus) < SNAP_HEIGHTS * subject.height)
            .unwrap_or(wanted);
        let aim = Aim {
            focus: last.focus.lerp(wanted.focus, eased_share(*self.smoothing_seconds, dt)),
            lead: last.lead.lerp(wanted.lead, eased_share(LEAD_SECONDS, dt)),
            rotation: last
                .rotation
                .slerp(wanted.rotation, eased_share(TURN_SECONDS, dt))
                .normalize(),
        };
        // It does not ease from a guess that was made before the lane was known.
        *self.aim = (self.aim.is_some() || subject.lane.is_some()).then_some(aim);
        let back = aim.rotation * Vec3::NEG_Z * within(*self.distance, 0.0, 1000.0) * subject.scale;
        engine::set_world_pose(
            graph,
            context.handle,
            &Pose { position: aim.focus + aim.lead + back, rotation: aim.rotation },
        );
        Ok(())
    }
}
