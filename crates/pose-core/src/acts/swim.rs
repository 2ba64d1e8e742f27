//! Treading water, and the breaststroke at the surface or under it.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec3, vec3};

use super::contact::POINTED_TOES;
use crate::figure::Figure;
use crate::math::{curve, follow, mix, ramp, turned};
use crate::posture::Posture;
use crate::senses::Senses;
use crate::skeleton::{Extremity, Side};

/// Through one stroke, how far a limb is swung forward, spread and bent, in degrees. The legs kick
/// as the arms go forward.
const ARMS: [(f32, Vec3); 6] = [
    (0.0, vec3(158.0, 8.0, 14.0)),
    (0.12, vec3(158.0, 16.0, 14.0)),
    (0.36, vec3(130.0, 58.0, 35.0)),
    (0.6, vec3(48.0, 30.0, 112.0)),
    (0.8, vec3(105.0, 12.0, 88.0)),
    (1.0, vec3(158.0, 8.0, 14.0)),
];
const LEGS: [(f32, Vec3); 5] = [
    (0.0, vec3(6.0, 8.0, 14.0)),
    (0.35, vec3(0.0, 3.0, 10.0)),
    (0.68, vec3(50.0, 16.0, 108.0)),
    (0.86, vec3(24.0, 28.0, 50.0)),
    (1.0, vec3(6.0, 8.0, 14.0)),
];
/// The same for treading water: the middle of each limb's round, and how far it goes from that.
const SCULLING: [Vec3; 2] = [vec3(38.0, 44.0, 48.0), vec3(0.0, 16.0, -20.0)];
const PEDALLING: [Vec3; 2] = [vec3(30.0, 13.0, 58.0), vec3(17.0, 0.0, 24.0)];
/// The rounds in a second, treading and at full stroke, and the speeds between which the one becomes the other.
const HERTZ: [f32; 2] = [0.6, 1.0];
const STROKING: [f32; 2] = [0.3, 1.8];
/// The chest is highest at this share of a stroke, by these degrees and this height. The body also bobs twice in each, by this much.
const SURGE: [f32; 3] = [0.55, 7.0, 0.035];
const BOB: f32 = 0.012;
/// The lean of one who treads water, that of a stroke at the surface, and that of the steepest dive, in degrees.
const LEANS: [f32; 3] = [10.0, 68.0, 145.0];
/// The pelvis leans this much further in a stroke, and the head this much less.
const ARCH: f32 = 6.0;
const HEAD_UP: f32 = 55.0;
/// Lying flat, the shoulders are this many spines ahead of the capsule's axis.
const SHOULDERS_AHEAD: f32 = 0.45;
/// They are this far under the surface. In a dive they are at this share of the crown, and this much higher when upright.
const AWASH: f32 = 0.02;
const DIVING: [f32; 2] = [0.62, 0.25];
/// Between these speeds a dive becomes a plunge, which the body does not point along.
const PLUNGING: [f32; 2] = [6.0, 3.5];
/// How firmly the toes point.
const TOE_AIM: f32 = 0.5;
/// How fast, per second, each of these follows its goal.
const EFFORT_RATE: f32 = 5.0;
const LEAN_RATE: f32 = 6.0;
const DEPTH_RATE: f32 = 8.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct Swim {
    phase: f32,
    /// From 0 for treading water to 1 for a full stroke.
    effort: f32,
    /// Forward from upright, in degrees.
    lean: f32,
    /// How far the shoulders are below where they stand.
    sunk: f32,
}

impl Swim {
    pub(crate) fn is_stroking(&self) -> bool {
        self.effort > 0.5
    }

    pub(super) fn pose(&mut self, figure: &Figure, senses: &Senses) -> Posture {
        let (build, dt) = (&figure.build, senses.dt);
        self.follow_motion(build.hips_height + build.spine, senses);
        self.phase = (self.phase + dt * mix(HERTZ[0], HERTZ[1], self.effort)).fract();
        // The chest rises with the pull.
        let surge = self.effort * (TAU * (self.phase - SURGE[0])).cos();
        let lean = self.lean - SURGE[1] * surge;
        let mut posture = Posture {
            pelvis: turned(0.0, lean + ARCH * self.effort, 0.0),
            chest: turned(0.0, lean, 0.0),
            head: turned(0.0, (lean - HEAD_UP).max(0.0), 0.0),
            ..Posture::default()
        };
        let height = build.hips_height + build.spine - self.sunk
            + SURGE[2] * surge
            + BOB * (2.0 * TAU * self.phase).sin();
        figure.put_shoulders(
            &mut posture,
            vec3(0.0, height, SHOULDERS_AHEAD * build.spine * lean.to_radians().sin()),
        );
        let torso = figure.torso(&posture);
        for side in Side::BOTH {
            let (sin, cos) = (TAU * self.phase).sin_cos();
            let sculling = SCULLING[0] + SCULLING[1] * vec3(0.0, sin, cos);
            let pedalling = PEDALLING[0] + PEDALLING[1] * vec3(sin, 0.0, cos) * side.sign();
            posture.hands[side as usize] = figure.swung(
                &torso,
                Extremity::Hand,
                side,
                sculling.lerp(curve(&ARMS, self.phase), self.effort),
            );
            let foot = &mut posture.feet[side as usize];
            *foot = figure.swung(
                &torso,
                Extremity::Foot,
                side,
                pedalling.lerp(curve(&LEGS, self.phase), self.effort),
            );
            foot.place.y = foot.place.y.max(build.ankle_height + build.toe / 2.0);
            (foot.turn, foot.aim) = (turned(0.0, lean + POINTED_TOES, 0.0), TOE_AIM);
        }
        posture
    }

    /// Lays the body along its way, with `shoulders` at the surface or else in the capsule's middle.
    fn follow_motion(&mut self, shoulders: f32, senses: &Senses) {
        let (surface, dt) = (senses.surface(), senses.dt);
        // A plunge is no dive, and neither is a bob.
        let sinking = if surface.is_some() {
            0.0
        } else {
            -senses.velocity.y * ramp(PLUNGING[0], PLUNGING[1], senses.velocity.length())
        };
        let ahead = senses.velocity.z.max(0.0);
        follow(
            &mut self.effort,
            ramp(STROKING[0], STROKING[1], ahead.hypot(sinking)),
            EFFORT_RATE,
            dt,
        );
        let along = if surface.is_some() {
            LEANS[1]
        } else {
            (FRAC_PI_2 + sinking.atan2(ahead)).to_degrees().clamp(LEANS[0], LEANS[2])
        };
        follow(&mut self.lean, mix(LEANS[0], along, self.effort), LEAN_RATE, dt);
        let height = surface.map_or(
            DIVING[0] * senses.crown() + DIVING[1] * self.lean.to_radians().cos(),
            |surface| surface - AWASH,
        );
        follow(&mut self.sunk, shoulders - height, DEPTH_RATE, dt);
    }
}
