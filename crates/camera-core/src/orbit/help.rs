//! Turning the view for a player who leaves it alone: behind a run, to a wall, and down at a drop.

use glam::Vec3;
use player_fsm::State;
use serde::{Deserialize, Serialize};

use super::angles::Angles;
use super::focus::Focus;
use super::sight::Sight;
use super::{OrbitSettings, Reason};
use crate::easing::{eased_share, ramp, wrapped};
use crate::subject::Subject;

/// A run counts from the first of these speeds, and in full from the second. So it does by the seconds that it has kept its way.
const RUNNING: [f32; 2] = [0.5, 4.0];
const COMMITTED: [f32; 2] = [0.25, 0.7];
/// A run that is between these angles from the view comes to be one at the camera, which does not turn it.
const CHARGING: [f32; 2] = [120.0, 160.0];
/// It comes round at full speed while it is further off than this.
const FULL_TURN: f32 = 55.0;
/// It faces a wall that is held this many times as fast as it follows a run.
const FACING_HASTE: f32 = 1.5;
/// It looks no further down than this on a ladder, to show the rungs above, unless the way is down.
const CLIMBING_PITCH: f32 = 4.0;
/// Between these depths a drop comes to be a cliff, and a fall a long one.
const CLIFF: [f32; 2] = [2.2, 3.6];
const LONG_FALL: [f32; 2] = [3.5, 9.0];
/// A long fall is seen this many times as steeply as a cliff.
const FALL_FACTOR: f32 = 4.0 / 3.0;
/// A cliff is felt for this far ahead. It is passed over between these speeds, since a runner wants to see the other side.
const CLIFF_AHEAD: f32 = 1.0;
const PASSING: [f32; 2] = [1.0, 4.0];
/// A fall's end is felt for this many seconds along its way, and no further down than this.
const LANDING: [f32; 2] = [0.3, 12.0];
/// The time constants of looking down, of coming level again, and of forgetting the player's own pitch in a run.
const DIP_SECONDS: f32 = 0.12;
const LEVEL_SECONDS: f32 = 0.35;
const FORGET_SECONDS: f32 = 1.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Help {
    /// The pitch that it comes back to.
    pub rest_pitch: f32,
    /// How long the subject has been on the move.
    run_seconds: f32,
    /// How far down the ground is ahead of the subject, or under it in a fall.
    pub drop: f32,
}

impl Help {
    pub(super) fn new(rest_pitch: f32) -> Self {
        Self { rest_pitch, ..Self::default() }
    }

    /// Feels for a drop.
    pub(super) fn look_down(&mut self, sight: &Sight, focus: &Focus, subject: &Subject) {
        let (way, far) = match subject.state {
            _ if subject.is_airborne => {
                (focus.subject_velocity.with_y(0.0) * LANDING[0]).normalize_and_length()
            }
            State::Idle | State::Walk | State::Crouch => {
                (focus.rotation.conjugate() * subject.heading, CLIFF_AHEAD)
            }
            _ => return self.drop = 0.0,
        };
        let top = sight.chest + way * far;
        let depth = sight.ray(top, Vec3::NEG_Y, LANDING[1]).map_or(LANDING[1], |it| it.distance)
            - (top.y - sight.feet.y);
        self.drop = if depth > CLIFF[0] && far > 0.0 && sight.ray(sight.chest, way, far).is_some() {
            0.0
        } else {
            depth
        };
    }

    /// The degrees by which the view comes round in this step, and why.
    pub(super) fn behind(
        &mut self,
        settings: &OrbitSettings,
        focus: &Focus,
        subject: &Subject,
        yaw: f32,
        dt: f32,
    ) -> (f32, Reason) {
        let velocity = focus.subject_velocity.with_y(0.0);
        let pace = ramp(RUNNING[0], RUNNING[1], velocity.length());
        self.run_seconds = (self.run_seconds + if pace > 0.0 { dt } else { -COMMITTED[1] })
            .clamp(0.0, COMMITTED[1]);
        let faces_wall = matches!(
            subject.state,
            State::Hang | State::Hop | State::Climb | State::Lower | State::Ladder
        );
        let facing = subject
            .hint
            .facing
            .and_then(Vec3::try_normalize)
            .or(faces_wall.then_some(subject.heading));
        let way = facing.map_or(velocity, |it| focus.rotation.conjugate() * it);
        let off = wrapped(Angles::along(way).yaw - yaw);
        let (haste, reason) = match subject.state {
            _ if facing.is_some() && !faces_wall => (1.0, Reason::Hinted),
            State::Pole | State::WallSlide => (0.0, Reason::Resting),
            _ if faces_wall => (FACING_HASTE, Reason::FacingWall),
            _ => (
                pace * ramp(COMMITTED[0], COMMITTED[1], self.run_seconds)
                    * ramp(CHARGING[1], CHARGING[0], off.abs()),
                Reason::Following,
            ),
        };
        let most = settings.follow_speed * haste;
        ((off * eased_share(FULL_TURN / most, dt)).clamp(-most * dt, most * dt), reason)
    }

    /// The pitch that follows this one, and why, unless it is only coming level.
    pub(super) fn tilt(
        &mut self,
        settings: &OrbitSettings,
        focus: &Focus,
        subject: &Subject,
        now: Angles,
        dt: f32,
    ) -> (f32, Option<Reason>) {
        let (velocity, rest) = (focus.subject_velocity, self.rest_pitch);
        let (speed, is_following) = (velocity.with_y(0.0).length(), settings.follow_speed > 0.0);
        let forgetting =
            ramp(COMMITTED[0], COMMITTED[1], self.run_seconds) * f32::from(is_following);
        self.rest_pitch +=
            (settings.start_pitch - rest) * eased_share(FORGET_SECONDS, dt * forgetting);
        let toward = |pitch: f32, share: f32| rest + (pitch - rest).max(0.0) * share;
        let (wanted, reason) = match subject.state {
            State::Ladder if is_following && velocity.y > -RUNNING[0] => {
                (rest.min(CLIMBING_PITCH), Reason::FacingWall)
            }
            State::Glide => (rest, Reason::Resting),
            _ if subject.is_airborne => {
                // A leap over a gap is no fall until it is below the place that it left.
                let share = ramp(LONG_FALL[0], LONG_FALL[1], self.drop - focus.airborne.min(0.0))
                    * f32::from(focus.airborne < 0.0 && velocity.y < 0.0);
                (toward(FALL_FACTOR * settings.drop_pitch, share), Reason::Falling)
            }
            _ => {
                let is_seen = Angles { pitch: 0.0, ..now }
                    .forward()
                    .dot(focus.rotation.conjugate() * subject.heading);
                let share = ramp(CLIFF[0], CLIFF[1], self.drop)
                    * ramp(PASSING[1], PASSING[0], speed)
                    * ramp(0.0, 0.5, is_seen);
                (toward(settings.drop_pitch, share), Reason::Cliff)
            }
        };
        let seconds = if wanted > now.pitch.max(rest) { DIP_SECONDS } else { LEVEL_SECONDS };
        (
            now.pitch + (wanted - now.pitch) * eased_share(seconds, dt),
            (wanted != rest).then_some(reason),
        )
    }
}
