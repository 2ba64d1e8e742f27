//! The smoothed point that the camera goes round, and the space that moves with that.

use glam::{Quat, Vec3};
use ledge_core::{Carry, Pose, World};
use player_fsm::{Command, State, facing};
use serde::{Deserialize, Serialize};

use super::OrbitSettings;
use crate::easing::{eased_share, spring};
use crate::subject::Subject;

/// A subject that is this many of its heights from where its speed would have taken it was teleported.
const TELEPORT_HEIGHTS: f32 = 2.0;
/// A jump may rise this far before the focus follows it, if the camera is far enough away to keep it in the picture.
const JUMP_ROOM: f32 = 1.4;
/// The focus is slower up and down by this factor, which irons out stairs.
const VERTICAL_EASE: f32 = 2.0;
/// It trails by at most this, so that a fast subject stays in view.
const LONGEST_TRAIL: f32 = 1.2;
/// The time constant of the subject's velocity, as measured.
const VELOCITY_SECONDS: f32 = 0.05;
/// That of taking up a move's hint.
const HINT_SECONDS: f32 = 0.25;
/// How far to the right of a zip line it is. From straight behind, the line would fill the view.
const ZIP_LINE_ASIDE: f32 = 0.6;

/// The rig's space has its origin at the focus, +Y up, and a unit in which the subject is 1.8 tall. It turns with a platform.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Focus {
    pub position: Vec3,
    pub rotation: Quat,
    pub scale: f32,
    /// The subject's soles in the world, and the velocity of what carries it or last did.
    feet: Vec3,
    carried: Vec3,
    /// All else is in the rig's space, and leaves that velocity out. These are of the subject and of the focus.
    pub subject_velocity: Vec3,
    pub velocity: Vec3,
    /// How far the subject is above the place that it took off from.
    pub airborne: f32,
    /// How much of the offset that a move hints at has been taken up.
    #[serde(default)]
    offset: Vec3,
}

/// How the rig's space has moved in a step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Drift {
    /// How far a platform has carried it in the world.
    pub carried: Vec3,
    /// How far it has gone by itself, in its own space.
    pub own: Vec3,
}

impl Focus {
    pub(super) fn on(settings: &OrbitSettings, subject: &Subject) -> Self {
        Self {
            position: subject.point_at(settings.focus_height),
            rotation: facing(subject.heading, subject.up),
            scale: subject.scale,
            feet: subject.feet,
            carried: subject.platform.map_or(Vec3::ZERO, |it| it.velocity_at(subject.feet)),
            subject_velocity: Vec3::ZERO,
            velocity: Vec3::ZERO,
            airborne: 0.0,
            offset: Vec3::ZERO,
        }
    }

    pub(super) fn to_world(self, point: Vec3) -> Vec3 {
        self.position + self.rotation * point * self.scale
    }

    pub(super) fn to_rig(self, point: Vec3) -> Vec3 {
        self.vector(point - self.position)
    }

    fn vector(&self, vector: Vec3) -> Vec3 {
        self.rotation.conjugate() * vector / self.scale
    }

    /// Whether the `subject` is just where it was.
    pub(super) fn has_kept(&self, subject: &Subject) -> bool {
        self.feet == subject.feet
    }

    /// Whether the `subject` cannot have got to where it is in `dt` seconds.
    pub(super) fn has_lost(&self, subject: &Subject, dt: f32) -> bool {
        let speed = self.carried.length() + self.subject_velocity.length() * self.scale;
        self.feet.distance(subject.feet) > TELEPORT_HEIGHTS * subject.height + speed * dt
    }

    /// Follows the `subject` for `dt` seconds. `closeness` goes from 0 for a camera that is far off to 1 for one that is near.
    pub(super) fn follow(
        &mut self,
        settings: &OrbitSettings,
        subject: &Subject,
        world: &dyn World,
        closeness: f32,
        dt: f32,
    ) -> Drift {
        if !subject.is_airborne || subject.platform.is_some() {
            self.carried = subject.platform.map_or(Vec3::ZERO, |it| it.velocity_at(subject.feet));
        }
        // In a pause the platform still has its velocity. At the axis of a turntable, the soles stay put anyway.
        let is_due = (self.carried * dt).length() > Command::rounding_at(subject.feet);
        let moving = if self.has_kept(subject) && (is_due || subject.is_paused) { 0.0 } else { dt };
        let (carried, turn) = (self.carried * moving, self.turn(subject, world, moving));
        (self.rotation, self.scale) = ((turn * self.rotation).normalize(), subject.scale);
        let start = self.feet + carried + turn * (self.position - self.feet);
        let travel = self.vector(subject.feet - self.feet - carried);
        self.subject_velocity =
            self.subject_velocity.lerp(travel / dt, eased_share(VELOCITY_SECONDS, dt));
        self.airborne = if subject.is_airborne { self.airborne + travel.y } else { 0.0 };

        let aside = subject.heading.cross(subject.up)
            * ZIP_LINE_ASIDE
            * f32::from(subject.state == State::ZipLine);
        let hinted = self.vector(subject.hint.offset).clamp_length_max(LONGEST_TRAIL);
        self.offset = self.offset.lerp(hinted, eased_share(HINT_SECONDS, dt));
        let aside = aside + self.rotation * self.offset;
        let held = self.airborne.clamp(0.0, JUMP_ROOM * (1.0 - closeness));
        let wanted =
            subject.point_at(settings.focus_height) + (aside - subject.up * held) * self.scale;
        // The goal is taken to have moved evenly through the step, so that the lag is the same at any rate.
        let mut gap = self.vector(start - wanted);
        let pace =
            if held > 0.0 && held == self.airborne { travel.with_y(0.0) } else { travel } / dt;
        for (axes, ease) in [(Vec3::ONE.with_y(0.0), 1.0), (Vec3::Y, VERTICAL_EASE)] {
            let lag =
                (settings.smoothing_seconds * ease).min(LONGEST_TRAIL / (pace * axes).length());
            let (mut part, mut speed) =
                ((gap + pace * (dt + lag)) * axes, (self.velocity - pace) * axes);
            spring(&mut part, &mut speed, 2.0 / lag.max(f32::EPSILON), dt);
            gap += (part - pace * lag - gap) * axes;
            self.velocity += (speed + pace - self.velocity) * axes;
        }
        (self.position, self.feet) = (wanted + self.rotation * gap * self.scale, subject.feet);
        Drift { carried, own: self.vector(self.position - start) }
    }

    /// How its platform and its subject's up turn it. It stays upright however the platform tilts.
    fn turn(&self, subject: &Subject, world: &dyn World, dt: f32) -> Quat {
        let turns =
            |collider| world.collider_state(collider).is_some_and(|it| it.carry == Carry::Fully);
        let spin = subject
            .platform
            .filter(|it| !it.is_still())
            .map(|it| (it.pose().turn_to(&it.predict(dt)), it.collider()));
        let spin = spin
            .filter(|&(turn, collider)| turn != Quat::IDENTITY && turns(collider))
            .map_or(Quat::IDENTITY, |it| it.0);
        let up = (spin * self.rotation * Vec3::Y).normalize();
        // The shortest arc counts directions that are nearly alike as the same, and would let a slow tilt build up.
        let half = up.cross(subject.up).extend(1.0 + up.dot(subject.up)).try_normalize();
        half.map_or(Quat::from_rotation_arc(up, subject.up), Quat::from_vec4) * spin
    }

    /// A pose in the rig's space, in the world.
    pub(super) fn place(&self, position: Vec3, rotation: Quat) -> Pose {
        Pose { position: self.to_world(position), rotation: (self.rotation * rotation).normalize() }
    }
}
