//! One leg of a gait: the foot rolls from heel to toe while it is planted, and the knee folds to swing it through.

use std::f32::consts::PI;

use glam::{Quat, Vec3};
use ledge_core::Pose;

use super::Pace;
use super::foothold::Ground;
use crate::acts::contact::foot_on_ground;
use crate::acts::stepping::Stepper;
use crate::figure::{Build, Limb};
use crate::math::{Eased, arc, bump, follow, mix, ramp};
use crate::posture::{End, Spot};

/// Where the heel begins to rise and stops rising, and where the toes have come down, as shares of the way to the foot's
/// last and first place on the ground.
const HEEL_RISE: [f32; 2] = [0.3, 2.4];
/// The most that it rises, in degrees.
const HIGHEST_HEEL: f32 = 78.0;
const TOES_DOWN: [f32; 2] = [0.3, 1.1];
/// A leg that is this much too short, in legs, rises onto its toes by this many radians.
const TIPTOE: (f32, f32) = (0.1, 0.6);
/// It does not do so this far ahead of the hip, in legs.
const TIPTOE_AHEAD: [f32; 2] = [0.32, 0.16];
/// A knee that is bent already bends this many radians more in a swing, and this many more for each leg that the step climbs.
const LEAST_FOLD: f32 = 0.3;
const CLIMBING_FOLD: f32 = 1.15;
/// The parts of a swing in which a foot goes along and in which it goes up or down, on stairs.
const STEP_UP: [[f32; 2]; 2] = [[0.3, 1.0], [0.0, 0.9]];
const STEP_DOWN: [[f32; 2]; 2] = [[0.0, 0.82], [0.2, 1.0]];
/// The heights between which a step becomes one on a stair, and the most of its length that is taken early or late.
const STAIR: [f32; 2] = [0.03, 0.1];
const LONGEST_DETOUR: f32 = 0.7;
/// The share of a swing after which a runner's knee has straightened, and waits for the ground.
const READY: f32 = 0.93;
/// The share of a shin's slant that a swinging foot takes.
const DANGLE: f32 = 0.75;
/// How fast, per second, a foot takes up the ground's slope, and its height under it and ahead of it.
const SLOPE_RATE: f32 = 25.0;
const HEIGHT_RATE: f32 = 30.0;
/// The fastest that a planted foot follows the ground up or down.
const CLIMB_SPEED: f32 = 3.0;
/// A swing leaves the ground by at least this many legs.
const CLEARANCE: f32 = 0.02;
/// A runner's does so by this share of its kick, and so comes down on the ground from above.
const KICK_CLEARANCE: f32 = 0.55;
/// A step up that is longer than this goes far past the edge, and so must rise sooner.
const LONGEST_TREADS: f32 = 0.62;

#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    pub heading: Quat,
    /// Where this step was chosen to end, on broken ground, and the body's velocity when it was.
    pub foothold: Option<Vec3>,
    pub planned_for: Option<Vec3>,
    /// From the start of this step to its end.
    pub travel: Vec3,
    normal: Vec3,
    /// How far the ground just ahead of a swinging foot is above its way.
    hurdle: Eased<f32>,
}

/// How much a foot rolls from heel to toe. Short legs with big feet would be thrown about by it.
pub(super) fn roll(build: &Build) -> f32 {
    const CLUMSY: f32 = 0.9;
    const NIMBLE: f32 = 0.45;
    ramp(CLUMSY, NIMBLE, (build.toe + build.ankle_height) / build.leg) * f32::from(build.ball > 0.0)
}

impl Leg {
    pub(super) fn new(heading: Quat) -> Self {
        Self {
            heading,
            foothold: None,
            planned_for: None,
            travel: Vec3::ZERO,
            normal: Vec3::Y,
            hurdle: Eased::default(),
        }
    }

    pub(super) fn carry(&mut self, drift: &Pose) {
        self.heading = (drift.rotation * self.heading).normalize();
        (self.normal, self.travel) = (drift.rotation * self.normal, drift.rotation * self.travel);
        self.foothold = self.foothold.map(|it| drift.to_world(it));
        self.planned_for = self.planned_for.map(|it| drift.rotation * it);
    }

    /// Keeps a planted `foot` on the ground, and looks ahead of one that swings. Returns the place under it.
    pub(super) fn feel(
        &mut self,
        ground: &Ground,
        pace: &Pace,
        foot: &mut Stepper,
    ) -> (Spot, bool) {
        let Ground { build, senses, .. } = *ground;
        let ahead = pace.velocity.clamp_length_max(1.0) * (build.toe + 0.1) * foot.lift();
        let (ground, dt) = (ground.at(foot.place + ahead), senses.dt);
        let above = ground.map_or(0.0, |it| it.point.y) - foot.place.y;
        let is_swinging = foot.swing.is_some();
        if !is_swinging {
            foot.place.y += above.clamp(-CLIMB_SPEED * dt, CLIMB_SPEED * dt);
        }
        self.hurdle.follow(
            above.max(0.0) * f32::from(is_swinging && self.foothold.is_none()),
            HEIGHT_RATE,
            dt,
        );
        follow(&mut self.normal, ground.map_or(Vec3::Y, |it| it.normal), SLOPE_RATE, dt);
        let collider = ground.map(|it| it.collider).or(senses.ground());
        let normal = self.normal.normalize_or(Vec3::Y);
        let spot = Spot { point: foot.place, normal, collider: collider.unwrap_or_default() };
        (spot, collider.is_some() && !is_swinging)
    }

    /// What takes a foot that is a `share` of the way through its swing round the edge of a stair.
    pub(super) fn detour(&self, share: f32) -> Vec3 {
        let [along, [start, end]] = STEP_UP;
        let rising = [start, end * (LONGEST_TREADS / self.travel.with_y(0.0).length()).min(1.0)];
        let [along, up] = if self.travel.y > 0.0 { [along, rising] } else { STEP_DOWN }
            .map(|[start, end]| ramp(start, end, share) - ramp(0.0, 1.0, share));
        let is_stair =
            ramp(STAIR[0], STAIR[1], self.travel.y.abs()) * f32::from(self.foothold.is_some());
        (self.travel.with_y(0.0).clamp_length_max(LONGEST_DETOUR) * along
            + Vec3::Y * self.travel.y * up)
            * is_stair
    }

    /// The foot on `spot`, rolled as far as suits its way `from_home` and its distance from the `hip`.
    pub(super) fn rolled(
        &self,
        build: &Build,
        pace: &Pace,
        spot: &Spot,
        from_home: Vec3,
        hip: Vec3,
    ) -> (End, f32) {
        let (form, forward) = (&pace.form, self.heading * Vec3::Z);
        let (ahead, [lead, trail]) = (from_home.dot(forward), pace.reach);
        let rise = |share| ramp(HEEL_RISE[0], HEEL_RISE[1], share);
        let risen = form.push_off * rise(-ahead / trail) / rise(1.0);
        let degrees = risen.min(HIGHEST_HEEL)
            - form.heel_strike * ramp(TOES_DOWN[0], TOES_DOWN[1], ahead / lead);
        let mut pitch = degrees.to_radians() * roll(build);
        let mut end = foot_on_ground(build, spot, self.heading, pitch);
        let short = end.place.distance(hip) / build.leg - 1.0;
        if short > 0.0 {
            let is_under =
                ramp(TIPTOE_AHEAD[0], TIPTOE_AHEAD[1], (spot.point - hip).dot(forward) / build.leg);
            let room = ramp(2.0 * TIPTOE.1, 0.0, pitch);
            pitch += TIPTOE.1 * ramp(0.0, TIPTOE.0, short) * is_under * room * roll(build);
            end = foot_on_ground(build, spot, self.heading, pitch);
        }
        (end, pitch)
    }

    /// Lifts a foot that would skim the ground with this `pitch`, a `share` of the way through its swing.
    pub(super) fn swung(
        &self,
        (build, limb): (&Build, &Limb),
        pace: &Pace,
        (skimming, pitch): (End, f32),
        hip: Vec3,
        (share, fullness): (f32, f32),
    ) -> End {
        let (form, leg) = (&pace.form, build.leg);
        let ready = mix(1.0, READY, ramp(0.5, 0.3, pace.rhythm.duty));
        // A hurried step is a low one.
        let peak = mix(form.knee_peak, 0.5, ramp(0.0, 0.2 * leg, self.travel.y));
        let lift = bump([0.0, peak, ready], share) * fullness * fullness.sqrt();
        let far = skimming.place.distance(hip);
        let own = limb.soft_fold(far);
        let deepest =
            form.knee.to_radians() + CLIMBING_FOLD * self.travel.y.abs().min(0.45 * leg) / leg;
        let fold = own + lift * (deepest - own).max(LEAST_FOLD);
        let along =
            (skimming.place + Vec3::Y * form.kick * leg * lift - hip).normalize_or(Vec3::NEG_Y);
        let mut place = hip + along * limb.soft_span(fold);

        let forward = self.heading * Vec3::Z;
        let shin = (-along.dot(forward)).clamp(-1.0, 1.0).asin() + fold / 2.0;
        let dangling = (DANGLE * shin + form.point.to_radians()) * roll(build);
        let pitch = mix(pitch, dangling, lift);
        // Whatever the knee does, the toes clear the ground.
        let ground =
            skimming.on.map_or(0.0, |it| it.point.y) + self.hurdle.value * ramp(1.0, 0.7, share);
        let toes = build.ankle_height * pitch.cos()
            + (build.ball * pitch.sin()).max(-build.heel * pitch.sin());
        let high = (CLEARANCE + KICK_CLEARANCE * form.kick) * leg * (PI * share).sin();
        let clear = ground + toes + high + build.toe * pitch.sin().max(0.0) / 3.0 * lift;
        place.y += (clear - place.y).max(0.0) * ramp(0.0, 0.1, share);
        End {
            place,
            turn: arc(Vec3::Y, self.normal) * self.heading * Quat::from_rotation_x(pitch),
            curl: skimming.curl * (1.0 - lift),
            on: None,
            ..skimming
        }
    }
}
