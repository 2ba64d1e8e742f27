//! Playing the clip that suits, over the pose. The pose is what lies between any two clips, so only
//! one ever plays.

use glam::Vec3;
use player_fsm::State;

use super::baked::Clip;
use super::base::Base;
use super::lock::Locks;
use super::warp::Warp;
use super::{Motion, Repertoire, Style};
use crate::acts::{Act, Guide};
use crate::figure::HEIGHT;
use crate::math::ramp;
use crate::posture::Posture;
use crate::senses::Senses;

/// How much more slowly and more quickly than its own pace a clip is played. A walk that is hurried
/// looks wrong sooner than a run.
const SLOWEST: f32 = 0.7;
const QUICKEST_WALK: f32 = 1.35;
const QUICKEST_RUN: f32 = 1.6;
/// A clip that goes this fast is a run.
const JOG: f32 = 2.2;
/// The clip that is playing is kept this much further.
const LOYALTY: f32 = 1.08;
/// A clip serves for a way that is up to this many radians from its own.
const WIDEST_TURN: f32 = 0.87;
const FADE_IN_SECONDS: f32 = 0.18;
const FADE_OUT_SECONDS: f32 = 0.12;

#[derive(Clone, Debug, Default)]
pub(crate) struct Layer {
    playing: Option<Playing>,
}

#[derive(Clone, Copy, Debug)]
struct Playing {
    motion: Motion,
    presence: f32,
    /// Seconds played, or cycles for a stepping clip, or the progress of a move.
    clock: f32,
    /// The share of the clip's length that it was last shown at.
    share: f32,
    locks: Locks,
    warp: Warp,
}

/// How far a clip has got.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Playback {
    /// The motion that it is for.
    pub motion: Motion,
    /// The share of its length that it is shown at.
    pub share: f32,
    /// How much of it shows, from 0 to 1. The rest is the pose.
    pub weight: f32,
    /// What [`Poser::resume_clip`](crate::Poser::resume_clip) takes.
    pub clock: f32,
}

impl Playing {
    fn start(motion: Motion) -> Self {
        Self {
            motion,
            presence: 0.0,
            clock: 0.0,
            share: 0.0,
            locks: Locks::default(),
            warp: Warp::default(),
        }
    }

    fn weight(&self) -> f32 {
        ramp(0.0, 1.0, self.presence)
    }

    /// Moves on, and returns the share of `clip` that it has come to.
    fn advance(&mut self, clip: &Clip, senses: &Senses, act: &Act, is_current: bool) -> f32 {
        if let Some(steps) = &clip.steps {
            // It keeps in step with the gait, which it has lent its stride.
            let own = senses.velocity.with_y(0.0).length() * senses.dt
                / (steps.stride * self.warp.stretch());
            let step = act
                .gait()
                .map_or(own, |gait| (gait.phase() - self.clock + 0.25).rem_euclid(1.0) - 0.25);
            self.clock = (self.clock + step).rem_euclid(steps.cycles);
            return (steps.landing + self.clock / steps.cycles).fract();
        }
        match self.motion {
            Motion::Climb | Motion::Lower | Motion::Hop | Motion::Vault => {
                self.clock = if is_current { senses.progress() } else { self.clock };
                self.clock
            }
            Motion::Custom if !is_current || senses.move_pose.progress.is_some() => {
                self.clock =
                    senses.move_pose.progress.map_or(self.clock, |share| share * clip.seconds);
                (self.clock / clip.seconds).min(1.0)
            }
            Motion::Ladder | Motion::Pole => {
                self.clock =
                    (self.clock + senses.velocity.y * senses.dt / (HEIGHT / 2.0)).rem_euclid(1.0);
                self.clock
            }
            Motion::Jump | Motion::Spin | Motion::Dash | Motion::Stomp => {
                self.clock += senses.dt;
                (clip.flight[0] + self.clock / clip.seconds).min(clip.flight[1])
            }
            _ => {
                self.clock = (self.clock + senses.dt) % clip.seconds;
                self.clock / clip.seconds
            }
        }
    }
}

impl Layer {
    pub(crate) fn motion(&self) -> Option<Motion> {
        self.playing.map(|playing| playing.motion)
    }

    pub(crate) fn playback(&self) -> Option<Playback> {
        self.playing.map(|it| Playback {
            motion: it.motion,
            share: it.share,
            weight: it.weight(),
            clock: it.clock,
        })
    }

    pub(crate) fn resume(&mut self, motion: Motion, clock: f32) {
        self.playing = Some(Playing { presence: 1.0, clock, ..Playing::start(motion) });
    }

    /// Whether what is shown may be changed to suit the world.
    pub(crate) fn is_adapted(&self, repertoire: &Repertoire) -> bool {
        let whole = self.playing.filter(|playing| playing.presence >= 1.0);
        whole
            .and_then(|playing| repertoire.get(playing.motion))
            .is_none_or(|clip| clip.1 != Style::Clip)
    }

    /// Forgets where the feet were planted, since something else has moved them.
    pub(crate) fn unlock(&mut self) {
        if let Some(playing) = &mut self.playing {
            playing.locks = Locks::default();
        }
    }

    pub(crate) fn guide(&self, repertoire: &Repertoire, senses: &Senses) -> Guide {
        let stride = self.playing.and_then(|playing| {
            Some((
                repertoire.get(playing.motion)?.0.steps.as_ref()?.stride * playing.warp.stretch(),
                playing.weight(),
            ))
        });
        let still = if senses.state == State::Crouch { Motion::Crouch } else { Motion::Idle };
        Guide {
            stride: stride.unwrap_or_default(),
            stance: repertoire.get(still).map(|clip| clip.0.stance()),
        }
    }

    /// The motion that has a clip for what the body is doing.
    fn wanted(&self, repertoire: &Repertoire, senses: &Senses, act: &Act) -> Option<Motion> {
        let motion = match (senses.state, act.gait()) {
            _ if senses.move_pose.ragdoll => return None,
            (State::Custom(_), _) => Motion::Custom,
            (State::Crouch, Some(gait)) if gait.is_resting() => Motion::Crouch,
            (State::Crouch, Some(gait)) => {
                return self.nearest(repertoire, &[Motion::CrouchWalk], gait.velocity());
            }
            (_, Some(gait)) if gait.is_resting() => Motion::Idle,
            (_, Some(gait)) => {
                return self.nearest(repertoire, Motion::GAITS, gait.velocity());
            }
            (State::Slide, _) => Motion::Slide,
            (State::Jump, _) => Motion::Jump,
            (State::Hang, _) => Motion::Hang,
            (State::Climb, _) => Motion::Climb,
            (State::Lower, _) => Motion::Lower,
            (State::Hop, _) => Motion::Hop,
            (State::Vault, _) => Motion::Vault,
            (State::Spin, _) => Motion::Spin,
            (State::Dash, _) => Motion::Dash,
            (State::WallSlide, _) => Motion::WallSlide,
            (State::Swim, _) if matches!(act, Act::Swim(swim) if swim.is_stroking()) => {
                Motion::Swim
            }
            (State::Swim, _) => Motion::TreadWater,
            (State::Ladder, _) => Motion::Ladder,
            (State::Pole, _) => Motion::Pole,
            (State::Rail, _) => Motion::Rail,
            (State::ZipLine, _) => Motion::ZipLine,
            (State::Glide, _) => Motion::Glide,
            (State::Stomp, _) => Motion::Stomp,
            _ => Motion::Fall,
        };
        repertoire.get(motion).map(|_| motion)
    }

    /// The one of `gaits` whose own pace and way are nearest to `velocity`, if they are near enough.
    fn nearest(&self, repertoire: &Repertoire, gaits: &[Motion], velocity: Vec3) -> Option<Motion> {
        let speed = velocity.length();
        let strain = |&motion: &Motion| {
            let (clip, style) = repertoire.get(motion)?;
            let is_chosen = style != Style::Automatic && speed > 0.1;
            let Some(steps) = &clip.steps else { return is_chosen.then_some((f32::MAX, motion)) };
            let pace = speed / steps.speed;
            let quickest = if steps.speed < JOG { QUICKEST_WALK } else { QUICKEST_RUN };
            let loyalty = if self.motion() == Some(motion) { LOYALTY } else { 1.0 };
            let strain = (SLOWEST / pace).max(pace / quickest) / loyalty;
            let turn = steps.way.angle_between(velocity) / WIDEST_TURN / loyalty;
            let is_near = turn <= 1.0 || style == Style::Clip;
            (is_near && (strain <= 1.0 || is_chosen)).then_some((strain + turn, motion))
        };
        gaits.iter().filter_map(strain).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, motion)| motion)
    }

    /// `posed`, with as much of a clip over it as is due.
    pub(crate) fn play(
        &mut self,
        repertoire: &Repertoire,
        senses: &Senses,
        act: &Act,
        posed: &Posture,
        base: &mut Base,
    ) -> Posture {
        let (figure, wanted) = (repertoire.figure(), self.wanted(repertoire, senses, act));
        self.fade(wanted, senses);
        let Some(playing) = &mut self.playing else { return *posed };
        let Some((clip, style)) = repertoire.get(playing.motion) else { return *posed };
        let share = playing.advance(clip, senses, act, wanted == Some(playing.motion));
        playing.share = share;
        let mut shown = clip.posture(share);

        match act.gait().filter(|_| playing.motion.is_on_ground()) {
            Some(_) if style == Style::Clip => {}
            Some(gait) => {
                let still = [wanted == Some(playing.motion) && !playing.motion.is_stepping(); 2];
                if let Some(steps) = &clip.steps {
                    playing.warp.apply(&figure.build, steps, gait, senses.dt, &mut shown);
                }
                let planted = (clip.planted(share).unwrap_or(still), clip.steps.is_some());
                playing.locks.apply(figure, senses, &mut shown, posed, planted);
                for foot in &mut shown.feet {
                    foot.hold = 1.0;
                }
                shown.shift(Vec3::NEG_Y * gait.give() * figure.build.leg);
            }
            // A move of the game's own on the ground, such as a roll, knows best how high it is.
            None if playing.motion == Motion::Custom && act.gait().is_some() => {
                for end in shown.ends_mut() {
                    end.hold = 0.0;
                }
                shown.shift((posed.hips - shown.hips).with_y(0.0));
            }
            None => {
                shown.shift(posed.hips - shown.hips);
                for (end, posed) in
                    shown.ends_mut().zip(posed.ends()).filter(|_| style != Style::Clip)
                {
                    *end = end.lerp(posed, posed.hold);
                }
            }
        }
        let weight = playing.weight();
        base.blend(clip, share, std::iter::repeat(weight));
        if weight < 1.0 { posed.lerp(&shown, weight) } else { shown }
    }

    /// Brings the `wanted` clip in, once any other has gone.
    fn fade(&mut self, wanted: Option<Motion>, senses: &Senses) {
        if let Some(playing) = &mut self.playing {
            if wanted == Some(playing.motion) {
                playing.presence = (playing.presence + senses.dt / FADE_IN_SECONDS).min(1.0);
            } else {
                playing.presence -= senses.dt / FADE_OUT_SECONDS;
            }
        }
        self.playing.take_if(|playing| playing.presence < 0.0);
        self.playing = self.playing.or(wanted.map(Playing::start));
    }
}
