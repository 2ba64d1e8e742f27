//! The third-person camera.

use glam::{Quat, Vec3};
use ledge_core::{Capsule, Filter, Pose, World};
use player_fsm::State;
use serde::{Deserialize, Serialize};

use crate::easing::{eased_share, usable_seconds, within};
use crate::subject::Subject;
use crate::view::View;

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

/// How an [`Orbit`] behaves. Lengths are in metres for a body 1.8 m tall, and grow with the subject.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct OrbitSettings {
    /// How far it stays from the subject when nothing is in the way.
    pub distance: f32,
    /// The height that it looks at, as a share of the subject's.
    pub focus_height: f32,
    /// How many degrees it looks down at first.
    pub start_pitch: f32,
    /// How many seconds it trails the subject. More is calmer; at 0 it is rigid.
    pub smoothing_seconds: f32,
    /// How many degrees a second it swings behind a subject that moves or hangs, while the player leaves it alone.
    pub follow_speed: f32,
    /// How far it keeps from walls. Keep this above the camera's near plane.
    pub wall_margin: f32,
    /// The collision layers that it keeps out of.
    pub wall_layers: u32,
}

impl Default for OrbitSettings {
    fn default() -> Self {
        Self {
            distance: 5.0,
            focus_height: 0.85,
            start_pitch: 16.0,
            smoothing_seconds: 0.1,
            follow_speed: 0.0,
            wall_margin: 0.2,
            wall_layers: u32::MAX,
        }
    }
}

/// A camera that orbits a subject smoothly, and is never inside a wall.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Orbit {
    /// Where it looks. Give this the player's turns.
    pub view: View,
    /// The point on the subject that it last aimed for, and how far the focus trailed that.
    focus: Option<(Vec3, Vec3)>,
    arm: f32,
}

impl Orbit {
    /// Its pose after `dt` more seconds, or `None` if the `subject` is not finite. The `world` should not show the
    /// subject's own body.
    pub fn update(
        &mut self,
        settings: &OrbitSettings,
        subject: &Subject,
        world: &dyn World,
        dt: f32,
    ) -> Option<Pose> {
        let dt = usable_seconds(dt);
        subject.is_sound().then(|| {
            self.view.update(subject.heading, settings.start_pitch, subject.up, dt);
            self.swing_behind(settings, subject, dt);
            let rotation = self.view.rotation(subject.up);
            Pose {
                position: self.place(settings, subject, world, rotation * Vec3::NEG_Z, dt),
                rotation,
            }
        })
    }

    /// Whether it has had a pose yet.
    pub fn is_placed(&self) -> bool {
        self.focus.is_some()
    }

    fn swing_behind(&mut self, settings: &OrbitSettings, subject: &Subject, dt: f32) {
        let view = &mut self.view;
        let is_moving =
            subject.own_velocity.reject_from_normalized(subject.up).length() > subject.scale;
        if view.idle_seconds > FOLLOW_DELAY && (is_moving || subject.is_hanging) {
            // The sine fades the swing out both behind the subject and when it runs at the camera.
            let sine = view.forward.cross(subject.heading).dot(subject.up);
            let angle = sine * within(settings.follow_speed, 0.0, 720.0).to_radians() * dt;
            view.forward = Quat::from_axis_angle(subject.up, angle) * view.forward;
        }
    }

    /// Where the camera goes. It is swept there from inside the subject's head, which is free.
    fn place(
        &mut self,
        settings: &OrbitSettings,
        subject: &Subject,
        world: &dyn World,
        back: Vec3,
        dt: f32,
    ) -> Vec3 {
        let filter = Filter::solids(settings.wall_layers);
        let margin = within(settings.wall_margin, 0.01, 2.0) * subject.scale;
        let room = |from: Vec3, direction: Vec3, wanted: f32| {
            let hit = world.cast_capsule(Capsule::sphere(from, margin), direction, wanted, &filter);
            hit.map_or(wanted, |hit| (hit.distance - 0.01 * margin).max(0.0))
        };
        let wanted =
            subject.feet + subject.up * subject.height * within(settings.focus_height, 0.0, 3.0);
        // From straight behind, a zip line would fill the view.
        let wanted = wanted
            + subject.heading.cross(subject.up)
                * ZIP_LINE_ASIDE
                * subject.scale
                * f32::from(subject.state == State::ZipLine);
        let trailing =
            self.focus.filter(|(last, _)| last.distance(wanted) < SNAP_HEIGHTS * subject.height);
        let kept = 1.0 - eased_share(settings.smoothing_seconds, dt);
        let trail = trailing.map_or(Vec3::ZERO, |(last, trail)| (last + trail - wanted) * kept);
        let trail = trail.clamp_length_max(LONGEST_TRAIL_HEIGHTS * subject.height);
        self.focus = Some((wanted, trail));
        let focus = wanted + trail;

        let head =
            subject.feet + subject.up * (subject.height - 1.5 * margin).max(subject.height / 2.0);
        let (toward, far) = (focus - head).normalize_and_length();
        let pivot = head + toward * room(head, toward, far);
        let free = room(pivot, back, within(settings.distance, 0.0, 100.0) * subject.scale);
        let backed_out = self.arm + (free - self.arm) * eased_share(BACK_OUT_SECONDS, dt);
        self.arm = if trailing.is_some() { backed_out.min(free) } else { free };
        pivot + back * self.arm
    }
}
