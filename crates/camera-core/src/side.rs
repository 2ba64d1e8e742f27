//! The camera of a side-scroller.

use glam::{Quat, Vec3};
use ledge_core::Pose;
use player_fsm::facing;
use serde::{Deserialize, Serialize};

use crate::easing::{eased_share, usable_seconds, within};
use crate::subject::Subject;

/// A subject that is this many of its heights from the focus was teleported.
const SNAP_HEIGHTS: f32 = 6.0;
/// The time constants of turning with a path, and of looking ahead.
const TURN_SECONDS: f32 = 0.35;
const LEAD_SECONDS: f32 = 0.7;

/// How a [`Side`] camera behaves. Lengths are in metres for a body 1.8 m tall, and grow with the subject.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SideSettings {
    /// How far it stays from the subject.
    pub distance: f32,
    /// How many degrees it looks down.
    pub pitch: f32,
    /// How far ahead of the subject it looks.
    pub look_ahead: f32,
    /// How many seconds it trails the subject. More is calmer; at 0 it is rigid.
    pub smoothing_seconds: f32,
}

impl Default for SideSettings {
    fn default() -> Self {
        Self { distance: 10.0, pitch: 8.0, look_ahead: 1.5, smoothing_seconds: 0.15 }
    }
}

/// A camera that looks across its subject's lane, and turns with that.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Side(Option<Aim>);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Aim {
    focus: Vec3,
    lead: Vec3,
    rotation: Quat,
}

impl Side {
    /// Its pose after `dt` more seconds, or `None` if the `subject` is not finite.
    pub fn update(&mut self, settings: &SideSettings, subject: &Subject, dt: f32) -> Option<Pose> {
        let dt = subject.is_sound().then(|| usable_seconds(dt))?;
        let along = subject
            .lane
            .map_or(Vec3::X, |lane| lane.along)
            .reject_from_normalized(subject.up)
            .normalize_or(Vec3::X);
        let pitch = Quat::from_rotation_x(within(settings.pitch, -85.0, 85.0).to_radians());
        let wanted = Aim {
            focus: subject.feet + subject.up * 1.5 * subject.scale,
            lead: along
                * subject.heading.dot(along)
                * within(settings.look_ahead, 0.0, 100.0)
                * subject.scale,
            rotation: facing(subject.up.cross(along), subject.up) * pitch,
        };

        let last = self
            .0
            .filter(|it| it.focus.distance(wanted.focus) < SNAP_HEIGHTS * subject.height)
            .unwrap_or(wanted);
        let aim = Aim {
            focus: last.focus.lerp(wanted.focus, eased_share(settings.smoothing_seconds, dt)),
            lead: last.lead.lerp(wanted.lead, eased_share(LEAD_SECONDS, dt)),
            rotation: last
                .rotation
                .slerp(wanted.rotation, eased_share(TURN_SECONDS, dt))
                .normalize(),
        };
        // It does not ease from a guess that was made before the lane was known.
        self.0 = (self.0.is_some() || subject.lane.is_some()).then_some(aim);
        let back =
            aim.rotation * Vec3::NEG_Z * within(settings.distance, 0.0, 1000.0) * subject.scale;
        Some(Pose { position: aim.focus + aim.lead + back, rotation: aim.rotation })
    }

    /// Whether it has had a pose that it will ease from.
    pub fn is_placed(&self) -> bool {
        self.0.is_some()
    }
}
