//! Treading water, and the breaststroke at the surface or under it.

use std::f32::consts::TAU;

use glam::{Vec3, vec3};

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
        self.phase = (self.phase + dt * mix(0.6, 1.0, self.effort)).fract();
        // The chest rises with the pull.
        let surge = self.effort * (TAU * (self.phase - 0.55)).cos();
        let lean = self.lean - 7.0 * surge;
        let mut posture = Posture {
            pelvis: turned(0.0, lean + 6.0 * self.effort, 0.0),
            chest: turned(0.0, lean, 0.0),
            head: turned(0.0, (lean - 55.0).max(0.0), 0.0),
            ..Posture::default()
        };
        let height = build.hips_height + build.spine - self.sunk
            + 0.035 * surge
            + 0.012 * (2.0 * TAU * self.phase).sin();
        figure.put_shoulders(
            &mut posture,
            vec3(0.0, height, 0.45 * build.spine * lean.to_radians().sin()),
        );
        let torso = figure.torso(&posture);
        for side in Side::BOTH {
            let (sin, cos) = (TAU * self.phase).sin_cos();
            let sculling = vec3(38.0, 44.0 + 16.0 * sin, 48.0 - 20.0 * cos);
            let pedalling =
                vec3(30.0, 13.0, 58.0) + vec3(17.0 * sin, 0.0, 24.0 * cos) * side.sign();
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
            foot.place.y = foot.place.y.max(build.ankle_height + 0.5 * build.toe);
            (foot.turn, foot.aim) = (turned(0.0, lean + 55.0, 0.0), 0.5);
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
            -senses.velocity.y * ramp(6.0, 3.5, senses.velocity.length())
        };
        let ahead = senses.velocity.z.max(0.0);
        follow(&mut self.effort, ramp(0.3, 1.8, ahead.hypot(sinking)), 5.0, dt);
        let along = if surface.is_some() {
            68.0
        } else {
            (90.0 + sinking.atan2(ahead).to_degrees()).clamp(10.0, 145.0)
        };
        follow(&mut self.lean, mix(10.0, along, self.effort), 6.0, dt);
        let height = surface
            .map_or(0.62 * senses.crown() + 0.25 * self.lean.to_radians().cos(), |surface| {
                surface - 0.02
            });
        follow(&mut self.sunk, shoulders - height, 8.0, dt);
    }
}
