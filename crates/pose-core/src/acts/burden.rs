//! Holding a load, whatever else the body does.

use glam::Vec3;

use super::contact::hand_round;
use crate::figure::Figure;
use crate::math::{ramp, turned};
use crate::posture::{End, Posture, Spot};
use crate::senses::Senses;

const TAKE_SECONDS: f32 = 0.15;
const LET_GO_SECONDS: f32 = 0.4;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Burden {
    /// Where the hands last held it.
    holds: Option<[Spot; 2]>,
    presence: f32,
}

impl Burden {
    /// Puts the hands on the load, and stoops for one that is low.
    pub(crate) fn bear(&mut self, figure: &Figure, senses: &Senses, posture: &mut Posture) {
        let (build, load) = (&figure.build, senses.load());
        let change =
            if load.is_some() { senses.dt / TAKE_SECONDS } else { -senses.dt / LET_GO_SECONDS };
        self.presence = (self.presence + change).clamp(0.0, 1.0);
        self.holds = load.or(self.holds).filter(|_| self.presence > 0.0);
        if senses.has_thrown() {
            // The arms follow through.
            self.holds.iter_mut().flatten().for_each(|hold| {
                hold.point = Vec3::new(
                    0.7 * hold.point.x,
                    build.hips_height + 1.2 * build.spine,
                    0.15 + build.arm,
                )
            });
        }
        let Some(holds) = self.holds else { return };
        let weight = ramp(0.0, 1.0, self.presence);
        let stoop = weight * ramp(build.hips_height, 0.25 * build.hips_height, holds[0].point.y);
        posture.hips += Vec3::new(0.0, -0.38 * stoop, 0.08 * weight - 0.12 * stoop) * build.leg;
        posture.pelvis = turned(0.0, 30.0 * stoop, 0.0) * posture.pelvis;
        // Shoulders that swing would take a hand off it.
        posture.chest = posture.chest.lerp(turned(0.0, 7.0 + 48.0 * stoop, 0.0), 0.8 * weight);
        for (hand, spot) in posture.hands.iter_mut().zip(holds) {
            let holding = End {
                curl: 0.15,
                hold: 0.0,
                on: None,
                ..hand_round(build, &spot, Vec3::new(0.0, -0.4, 1.0))
            };
            *hand = hand.lerp(&holding, weight);
        }
    }
}
