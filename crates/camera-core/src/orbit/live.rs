//! One update of a camera that has found its subject, from the player's turn to the shot.

use glam::{Quat, Vec3};
use ledge_core::Pose;
use serde::{Deserialize, Serialize};

use super::angles::Angles;
use super::blend::{Blend, Framing};
use super::eye::Eye;
use super::focus::{Drift, Focus};
use super::help::Help;
use super::rig::Rig;
use super::sight::Sight;
use super::wish::{Control, Wish};
use super::{Lens, OrbitSettings, Reason, Shot};
use crate::easing::{eased_share, wrapped};
use crate::first_person::eye_level;
use crate::subject::Subject;

/// The height of the eyes, as a share of the subject's.
const EYES: f32 = 0.92;
/// The time constant of a shoulder view's drawing out again after a wall.
const BACK_OUT_SECONDS: f32 = 0.2;
/// The time constant of turning to a game's angle, and the most degrees a second.
const DIRECTED: (f32, f32) = (0.15, 170.0);
/// A lock-on is seen from this many degrees aside, so that the subject does not hide it, once it is this far away.
const LOCK_ASIDE: f32 = 16.0;
const NEAREST_LOCK: f32 = 0.7;
/// The view tilts by this share of its elevation, between these pitches, and backs off by this share of its height.
const LOCK_TILT: (f32, [f32; 2]) = (0.6, [-8.0, 60.0]);
const LOCK_BACK: f32 = 0.3;
/// A slower turn than this many degrees a second is not looked ahead of.
const SLOWEST_TURN: f32 = 5.0;

/// All that one update has to go by.
pub(super) struct Moment<'a> {
    pub settings: &'a OrbitSettings,
    pub lens: Lens,
    pub subject: &'a Subject,
    pub shot: Shot,
    /// The player has the view: it was turned a moment ago, or it must not move by itself.
    pub is_steered: bool,
    pub dt: f32,
}

/// What a teleport forgets. All of it is in the rig's space.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Live {
    pub focus: Focus,
    rig: Rig,
    help: Help,
    /// The view that is wanted.
    pub angles: Angles,
    /// The sign of the player's latest turn.
    turning: f32,
    shot: Shot,
    pub framing: Framing,
    blend: Option<Blend>,
    /// The height of the eyes, and the shares of its way back and aside that a shoulder view has.
    eyes: Option<f32>,
    shoulder: [f32; 2],
}

/// What an update has done.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Report {
    pub is_cut: bool,
    pub has_planned: bool,
    pub reason: Reason,
}

impl Live {
    /// One that is at the best place for a view at these `angles`.
    pub(super) fn begin(
        now: &Moment,
        sight: &Sight,
        focus: Focus,
        angles: Angles,
        rest_pitch: f32,
    ) -> Self {
        let (rig, swing) = Rig::placed(sight, &now.lens, &wish(now, sight, &focus, angles, 0.0));
        let mut live = Self {
            focus,
            rig,
            help: Help::new(rest_pitch),
            angles: angles.turned(Angles { yaw: swing, pitch: 0.0 }),
            turning: 0.0,
            shot: now.shot,
            framing: Framing::default(),
            blend: None,
            eyes: None,
            shoulder: [1.0; 2],
        };
        live.framing = live.frame(now, sight);
        live
    }

    /// The way that it looks, which is what a player turns from.
    pub(super) fn looks(&self) -> Angles {
        if self.shot.orbits() { self.rig.angles() } else { self.angles }
    }

    pub(super) fn shot(&self) -> Shot {
        self.shot
    }

    pub(super) fn rest_pitch(&self) -> f32 {
        self.help.rest_pitch
    }

    /// How far the eye is from the focus.
    pub(super) fn arm(&self) -> f32 {
        self.rig.eye().length()
    }

    /// Turns to `angles` at once, for the player. Returns the degrees of yaw that this has added to the picture.
    pub(super) fn steer(&mut self, sight: &Sight, angles: Angles) -> f32 {
        if matches!(self.shot, Shot::Fixed { .. }) {
            return 0.0;
        }
        let turn = angles.from(self.looks());
        if self.shot.orbits() {
            self.rig.turn(sight, turn);
        }
        (self.angles, self.help.rest_pitch) = (angles, angles.pitch);
        self.turning = if turn.yaw == 0.0 { 0.0 } else { turn.yaw.signum() };
        turn.yaw
    }

    /// Goes on after the focus has moved by `drift` from where it was `before`.
    pub(super) fn update(
        &mut self,
        now: &Moment,
        sight: &mut Sight,
        before: &Focus,
        drift: &Drift,
    ) -> Report {
        let (last, focus) = (std::mem::replace(&mut self.shot, now.shot), self.focus);
        let is_new = now.shot.blends_from(&last);
        if is_new {
            self.angles = match last {
                Shot::Fixed { .. } => Angles {
                    pitch: self.help.rest_pitch,
                    ..Angles::along(self.framing.pose.rotation * Vec3::Z)
                },
                _ if last.orbits() => self.rig.angles(),
                _ => self.angles,
            };
            let wish = wish(&Moment { is_steered: true, ..*now }, sight, &focus, self.angles, 0.0);
            (self.rig, self.shoulder) = (Rig::placed(sight, &now.lens, &wish).0, [1.0; 2]);
        }
        let mut report = Report { reason: Reason::Directed, ..Report::default() };
        if now.shot.orbits() && !is_new {
            let place = focus.to_rig(before.to_world(self.rig.eye()));
            let start = Eye::carried(sight, place, focus.to_rig(focus.position + drift.carried));
            report = self.orbit(now, sight, (drift, start));
        }
        let mut framing = self.frame(now, sight);
        if is_new {
            self.blend = Blend::new(sight, &self.framing, &framing)
                .filter(|_| now.settings.blend_seconds > 0.0);
            report.is_cut = self.blend.is_none();
        }
        self.blend.take_if(|blend| {
            !blend.apply(sight, &mut framing, now.dt / now.settings.blend_seconds)
        });
        // The player may drive it into the side of a pillar, and it then jumps to the front of that.
        let is_forced = now.is_steered || !now.shot.orbits() || self.blend.is_some() || is_new;
        let last = std::mem::replace(&mut self.framing, framing).pose.position;
        let (way, far) = (framing.pose.position
            - focus.to_rig(before.to_world(last) + drift.carried))
        .normalize_and_length();
        report.is_cut |=
            is_forced && far > 0.0 && sight.ray(framing.pose.position, -way, far).is_some();
        report
    }

    fn orbit(&mut self, now: &Moment, sight: &mut Sight, moved: (&Drift, Vec3)) -> Report {
        let (yaw, focus) = (self.angles.yaw, self.focus);
        let reason = self.turn_by_itself(now, sight);
        let turn = wrapped(self.angles.yaw - yaw);
        let turning = match turn.abs() > SLOWEST_TURN * now.dt {
            true => turn.signum(),
            false => std::mem::take(&mut self.turning),
        };
        let wish = wish(now, sight, &focus, self.angles, turning);
        if wish.control == Control::Free && self.rig.is_hemmed_in {
            self.angles.yaw = yaw;
        }
        let wish = Wish { angles: self.angles, ..wish };
        let outcome = self.rig.step(sight, (&focus, &now.lens), &wish, moved, now.dt);
        self.angles.yaw = wrapped(self.angles.yaw + outcome.swing);
        if wish.control != Control::Free {
            self.help.drop = 0.0;
        } else if outcome.has_planned {
            self.help.look_down(sight, &focus, now.subject);
        }
        Report {
            is_cut: outcome.is_cut,
            has_planned: outcome.has_planned,
            reason: self.rig.reason(&wish).unwrap_or(reason),
        }
    }

    /// Turns the wanted view as the shot, or else the subject's doings, call for.
    fn turn_by_itself(&mut self, now: &Moment, sight: &Sight) -> Reason {
        let Moment { settings, subject, dt, .. } = *now;
        let wanted = match now.shot {
            _ if now.is_steered => return Reason::Steered,
            Shot::Angle { forward, .. } => Angles::along(self.focus.rotation.conjugate() * forward),
            Shot::LockOn(target) => self.lock_on(settings, self.focus.to_rig(target) - sight.chest),
            _ => {
                let (turn, reason) =
                    self.help.behind(settings, &self.focus, subject, self.angles.yaw, dt);
                let (pitch, tilted) =
                    self.help.tilt(settings, &self.focus, subject, self.angles, dt);
                self.angles = Angles { yaw: wrapped(self.angles.yaw + turn), pitch };
                return tilted.unwrap_or(if turn.abs() > SLOWEST_TURN * dt {
                    reason
                } else {
                    Reason::Resting
                });
            }
        };
        let left = wanted.from(self.angles);
        let [yaw, pitch] = [left.yaw, left.pitch]
            .map(|it| (it * eased_share(DIRECTED.0, dt)).clamp(-DIRECTED.1 * dt, DIRECTED.1 * dt));
        self.angles = self.angles.turned(Angles { yaw, pitch });
        Reason::Directed
    }

    /// The view for a target that is this `way` from the chest.
    fn lock_on(&self, settings: &OrbitSettings, way: Vec3) -> Angles {
        let along = Angles::along(way);
        let pitch = (settings.start_pitch + LOCK_TILT.0 * along.pitch)
            .clamp(LOCK_TILT.1[0], LOCK_TILT.1[1]);
        let yaw = along.yaw + LOCK_ASIDE * self.angles.from(along).yaw.signum();
        Angles {
            yaw: if way.with_y(0.0).length() > NEAREST_LOCK { yaw } else { self.angles.yaw },
            pitch,
        }
    }

    /// The shot as it would be with no blend.
    fn frame(&mut self, now: &Moment, sight: &Sight) -> Framing {
        let Moment { settings, subject, dt, .. } = *now;
        let height =
            *self.eyes.insert(eye_level(self.eyes, EYES * subject.height / subject.scale, dt));
        let (eyes, rotation) = (sight.feet + Vec3::Y * height, self.angles.rotation());
        let (position, rotation, zoom) = match now.shot {
            Shot::FirstPerson => (eyes, rotation, 0.0),
            Shot::Shoulder => {
                // The eye's ball would not fit between the eyes and a roof.
                let neck = eyes - Vec3::Y * sight.margin.min(height / 2.0);
                // It goes back and then aside, so a wall at the shoulder takes none of its distance.
                let legs = [
                    eyes - neck - rotation * Vec3::Z * settings.shoulder_distance,
                    rotation * Vec3::NEG_X * settings.shoulder_offset,
                ];
                let mut place = neck;
                for (leg, share) in legs.into_iter().zip(&mut self.shoulder) {
                    let (way, far) = leg.normalize_and_length();
                    let free = (far > 0.0)
                        .then(|| sight.sweep(place, way, far))
                        .flatten()
                        .map_or(1.0, |it| it.distance / far);
                    *share =
                        (*share + (1.0 - *share) * eased_share(BACK_OUT_SECONDS, dt)).min(free);
                    place += leg * *share;
                }
                (place, rotation, -settings.shoulder_zoom)
            }
            Shot::Fixed { pose, tracks } => {
                let (position, own): (Vec3, Quat) = (
                    self.focus.to_rig(pose.position),
                    self.focus.rotation.conjugate() * pose.rotation,
                );
                (position, if tracks { Angles::along(-position).rotation() } else { own }, 0.0)
            }
            _ => (self.rig.eye(), self.rig.angles().rotation(), 0.0),
        };
        Framing { pose: Pose { position, rotation }, zoom }
    }
}

fn wish(now: &Moment, sight: &Sight, focus: &Focus, angles: Angles, turning: f32) -> Wish {
    let (distance, target) = match now.shot {
        Shot::Distance(distance) | Shot::Angle { distance, .. } => {
            (distance.clamp(0.0, Shot::FURTHEST), None)
        }
        Shot::LockOn(target) => {
            let target = focus.to_rig(target);
            (
                now.settings.distance
                    + (LOCK_BACK * (target.y - sight.chest.y).abs()).min(now.settings.distance),
                Some(target),
            )
        }
        _ => (now.settings.distance, None),
    };
    let control = match now.shot {
        _ if now.is_steered => Control::Player,
        Shot::Angle { .. } | Shot::LockOn(_) => Control::Game,
        _ => Control::Free,
    };
    Wish { angles, distance, target, control, turning, is_submerged: now.subject.is_submerged }
}
