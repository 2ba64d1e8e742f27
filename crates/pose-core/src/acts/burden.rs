//! Picking up and holding a load, whatever else the body does.

use glam::{Vec3, vec3};

use super::contact::hand_round;
use crate::figure::Figure;
use crate::math::{ramp, turned};
use crate::posture::{End, Posture, Spot};
use crate::senses::Senses;

/// The load waits for about as long as the hands take to get to it.
const TAKE_SECONDS: f32 = 0.27;
const LET_GO_SECONDS: f32 = 0.4;
/// The heights of the hands, as shares of the hips', between which the body squats for them.
const SQUATTING: [f32; 2] = [1.1, 0.25];
/// How far a full squat takes the hips, in legs, and how far it bends the pelvis and the chest, in degrees.
const SQUAT: Vec3 = vec3(0.0, -0.5, -0.16);
const STOOP: [f32; 2] = [42.0, 66.0];
/// A carrier leans back against its load by these degrees, with its hips this many legs under that.
const LEAN_BACK: f32 = 7.0;
const HIPS_UNDER: f32 = 0.07;
/// The share of their own motion that the shoulders lose, since a swing would take a hand off the load.
const STEADYING: f32 = 0.8;
/// The fingers point down and forward, and are nearly flat.
const FINGERS: Vec3 = vec3(0.0, -0.6, 1.0);
const CURL: f32 = 0.15;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Burden {
    /// Where the hands last held it.
    holds: Option<[Spot; 2]>,
    presence: f32,
}

impl Burden {
    /// Puts the hands on the load, and squats for one that is low.
    pub(crate) fn bear(&mut self, figure: &Figure, senses: &Senses, posture: &mut Posture) {
        let (build, load) = (&figure.build, senses.load());
        let seconds = if load.is_some() { TAKE_SECONDS } else { -LET_GO_SECONDS };
        self.presence = (self.presence + senses.dt / seconds).clamp(0.0, 1.0);
        self.holds = load.or(self.holds).filter(|_| self.presence > 0.0);
        let Some(holds) = &mut self.holds else { return };
        if senses.has_thrown() {
            // The arms follow through.
            let ahead = vec3(0.0, build.hips_height + 1.2 * build.spine, 1.25 * build.arm);
            for hold in holds.iter_mut() {
                hold.point = ahead.with_x(0.7 * hold.point.x);
            }
        }
        let weight = ramp(0.0, 1.0, self.presence);
        let squat = weight * ramp(SQUATTING[0], SQUATTING[1], holds[0].point.y / build.hips_height);
        let upright = weight - squat;
        // A crouch has come some of the way down already.
        let lowered =
            (build.hips_height + SQUAT.y * build.leg - posture.hips.y).min(0.0) / build.leg;
        posture.hips +=
            (SQUAT.with_y(lowered) * squat + Vec3::Z * HIPS_UNDER * upright) * build.leg;
        posture.pelvis = posture.pelvis.lerp(turned(0.0, STOOP[0], 0.0), squat);
        let own_lean = (posture.chest * Vec3::Y).z.clamp(-1.0, 1.0).asin().to_degrees();
        let steady = turned(0.0, own_lean - LEAN_BACK, 0.0);
        posture.chest =
            posture.chest.lerp(steady, STEADYING * weight).lerp(turned(0.0, STOOP[1], 0.0), squat);
        posture.head = turned(0.0, STOOP[1] / 2.0 * squat, 0.0) * posture.head;
        for foot in &mut posture.feet {
            foot.swivel += 0.3 * squat;
        }
        for (hand, spot) in posture.hands.iter_mut().zip(holds) {
            let holding =
                End { curl: CURL, hold: 0.0, on: None, ..hand_round(build, spot, FINGERS) };
            *hand = hand.lerp(&holding, weight);
        }
    }
}
