//! The third-person camera.

mod aim;
mod angles;
mod blend;
mod choice;
mod effects;
mod eye;
mod focus;
mod help;
mod live;
mod picture;
mod plan;
mod rig;
mod settings;
mod shot;
mod sight;
mod trail;
mod wish;

use angles::Angles;
use arrayvec::ArrayVec;
pub use choice::ZoneView;
use effects::Effects;
use focus::Focus;
use glam::Vec3;
use ledge_core::{Pose, World};
use live::{Live, Moment, Report};
pub use picture::{Lens, Picture, Reason};
use serde::{Deserialize, Serialize};
pub use settings::OrbitSettings;
pub use shot::Shot;
pub use sight::Probe;
use sight::{MOST_SHOWN, Sight};

use crate::easing::{ramp, usable_seconds, wrapped};
use crate::subject::Subject;
use crate::view::View;

/// A shorter update is taken to be this long.
const SHORTEST_SECONDS: f32 = 1e-5;
/// Between these distances the camera comes to be too near to let a jump go unfollowed.
const CLOSE: [f32; 2] = [4.0, 1.5];

/// A third-person camera that keeps its subject in sight by itself, and does what the player asks at once.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Orbit {
    /// Where it looks. Give this the player's turns.
    pub view: View,
    /// What it shows. One that is not finite counts as [`Shot::Follow`].
    pub shot: Shot,
    /// The seconds until it helps again.
    seconds_steered: f32,
    /// In a pause, whether the player or the game has asked something of it since that began.
    is_roused: Option<bool>,
    own_turn: f32,
    effects: Effects,
    live: Option<Live>,
    #[serde(skip)]
    picture: Option<Picture>,
    #[serde(skip)]
    reason: Reason,
    #[serde(skip)]
    probes: ArrayVec<Probe, MOST_SHOWN>,
}

impl Orbit {
    /// Its picture after `dt` more seconds, or `None` if the `subject` is not finite. The `world` should not show the
    /// subject's own body.
    pub fn update(
        &mut self,
        settings: &OrbitSettings,
        lens: &Lens,
        subject: &Subject,
        world: &dyn World,
        dt: f32,
    ) -> Option<Picture> {
        if !subject.is_sound() {
            return None;
        }
        let (settings, lens, dt) =
            (&settings.checked(), lens.checked(), usable_seconds(dt).max(SHORTEST_SECONDS));
        let near = lens.near_radius(settings.speed_zoom);
        let sight = |focus| Sight::new(world, settings, focus, subject, near);
        let rest_pitch = self.recover(settings, subject, dt);

        let up = self.live.as_ref().map_or(subject.up, |it| it.focus.rotation * Vec3::Y);
        let is_turned = self.view.update(subject.heading, settings.start_pitch, up);
        self.seconds_steered = if is_turned {
            settings.help_delay_seconds
        } else {
            (self.seconds_steered - dt * f32::from(!subject.is_paused)).max(0.0)
        };
        let is_steered = is_turned || self.seconds_steered > 0.0 || settings.reduce_motion;
        let shot = Some(self.shot).filter(Shot::is_sound).unwrap_or_default();
        let is_asked = is_turned || self.live.as_ref().is_some_and(|it| it.shot() != shot);
        self.is_roused = subject.is_paused.then(|| self.is_roused.is_some_and(|it| it || is_asked));
        let is_still = self.live.as_ref().is_some_and(|it| it.focus.has_kept(subject));
        let dt = if self.is_roused == Some(false) && is_still { SHORTEST_SECONDS } else { dt };
        let now = &Moment { settings, lens, subject, shot, is_steered, dt };
        let viewed = |focus: &Focus| {
            Angles::along(focus.rotation.conjugate() * self.view.rotation(up) * Vec3::Z)
        };

        let (live, sight, report) = match &mut self.live {
            Some(live) => {
                let (before, angles) = (live.focus, viewed(&live.focus));
                let yaw = Angles::along(live.framing.pose.rotation * Vec3::Z).yaw;
                let steered = if is_turned { live.steer(&sight(before), angles) } else { 0.0 };
                let drift = live.focus.follow(
                    settings,
                    subject,
                    world,
                    ramp(CLOSE[0], CLOSE[1], live.arm()),
                    dt,
                );
                let mut sight = sight(live.focus);
                let report = live.update(now, &mut sight, &before, &drift);
                self.own_turn = wrapped(
                    self.own_turn + Angles::along(live.framing.pose.rotation * Vec3::Z).yaw
                        - yaw
                        - steered,
                );
                (live, sight, report)
            }
            live => {
                let focus = Focus::on(settings, subject);
                let (sight, angles) = (sight(focus), viewed(&focus));
                let live = live.insert(Live::begin(
                    now,
                    &sight,
                    focus,
                    angles,
                    rest_pitch.unwrap_or(angles.pitch),
                ));
                (live, sight, Report { is_cut: true, has_planned: true, ..Report::default() })
            }
        };
        let (focus, looks, framing) = (live.focus, live.looks(), live.framing);
        self.view.set(focus.rotation * Angles { pitch: 0.0, ..looks }.forward(), looks.pitch);
        self.reason = report.reason;
        if report.has_planned || !shot.orbits() {
            self.probes = sight.probes.take();
        }
        let shake = self.effects.advance(settings, focus.subject_velocity.length(), dt);
        let (position, is_underwater) =
            sight.off_the_surface(framing.pose.position, near / focus.scale);
        let opacity = sight.opacity(position);
        let pose: Pose = focus.place(position, framing.pose.rotation * shake);
        let picture = Picture {
            pose,
            fov: lens.zoomed(framing.zoom + self.effects.zoom),
            is_cut: report.is_cut,
            opacity: if settings.fades_model { opacity } else { 1.0 },
            is_underwater,
        };
        // A saved game may hold anything.
        if !(pose.position.is_finite() && pose.rotation.is_finite() && self.own_turn.is_finite()) {
            *self = Self { shot: self.shot, ..Self::default() };
            return None;
        }
        self.picture = Some(picture);
        self.picture
    }

    /// What its latest update showed.
    pub fn picture(&self) -> Option<&Picture> {
        self.picture.as_ref()
    }

    /// Starts afresh if the `subject` has been teleported, behind it if it follows at all. It then returns the pitch to come back to.
    fn recover(&mut self, settings: &OrbitSettings, subject: &Subject, dt: f32) -> Option<f32> {
        self.view.follow_teleport(subject, self.shot.is_aimed());
        let lost = self.live.take_if(|it| it.focus.has_lost(subject, dt))?;
        let is_free =
            settings.follow_speed > 0.0 && !settings.reduce_motion && self.seconds_steered == 0.0;
        if is_free && self.shot.orbits() && !self.view.is_aimed {
            self.view.set(subject.heading, lost.rest_pitch());
        }
        Some(lost.rest_pitch())
    }

    /// Whether it has had a picture yet.
    pub fn is_placed(&self) -> bool {
        self.live.is_some()
    }

    /// Shakes it by an `amount` from 0 to 1, on top of any shake that has yet to die away.
    pub fn shake(&mut self, amount: f32) {
        self.effects.shake(amount);
    }

    /// How many degrees to the left it has turned by itself, in all. Input mapping takes that out of a stick that is held.
    pub fn own_turn(&self) -> f32 {
        self.own_turn
    }

    /// Why it is moving, or is not where it would be in the open.
    pub fn reason(&self) -> Reason {
        self.reason
    }

    /// The first few rays of its latest look round.
    pub fn probes(&self) -> &[Probe] {
        &self.probes
    }
}
