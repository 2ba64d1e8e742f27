//! Turning the eyes, the head and the chest to a point.

use glam::{Quat, Vec2, Vec3};

use crate::figure::{Figure, Torso};
use crate::math::{Eased, arc, limited, ramp};
use crate::posture::Posture;
use crate::senses::Senses;
use crate::targets::Targets;

/// How far the chest turns aside and up or down, and the head beyond that, in radians. The eyes go this many degrees further.
const CHEST_LIMITS: Vec2 = Vec2::new(0.95, 0.7);
const HEAD_LIMITS: Vec2 = Vec2::new(1.15, 0.8);
const EYE_LIMIT: f32 = 28.0;
/// The share of a look that the chest takes. It takes all of an aim.
const CHEST_SHARE: f32 = 0.27;
/// A point that is further round than these angles is behind the back, and is given up.
const BEHIND: [f32; 2] = [2.2, 2.7];
/// How fast, per second, the head and the chest turn.
const HEAD_RATE: f32 = 16.0;
const CHEST_RATE: f32 = 13.0;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Gaze {
    /// How far the chest is turned to the left and down.
    chest: Eased<Vec2>,
    /// Where the head looks on the same terms, and how much that counts.
    head: Eased<Vec2>,
    weight: Eased<f32>,
}

/// How far `target` is to the left of `origin` and below it, and how much it can be attended to.
fn bearing(origin: Vec3, target: Option<Vec3>) -> (Vec2, f32) {
    let Some(way) = target.and_then(|it| (it - origin).try_normalize()) else {
        return (Vec2::ZERO, 0.0);
    };
    let angles = Vec2::new(way.x.atan2(way.z), -way.y.clamp(-1.0, 1.0).asin());
    (angles, ramp(BEHIND[1], BEHIND[0], angles.x.abs()))
}

fn turn(angles: Vec2) -> Quat {
    Quat::from_rotation_y(angles.x) * Quat::from_rotation_x(angles.y)
}

/// Turns the chest, with the head and the free hands, and returns the torso after that.
fn twist(figure: &Figure, before: &Torso, turned: Quat, posture: &mut Posture) -> Torso {
    (posture.chest, posture.head) = (turned * posture.chest, turned * posture.head);
    let after = figure.torso(posture);
    for (side, hand) in posture.hands.iter_mut().enumerate() {
        let place = after.roots[side] + turned * (hand.place - before.roots[side]);
        hand.place = place.lerp(hand.place, hand.hold);
        hand.turn = (turned * hand.turn).lerp(hand.turn, hand.hold);
    }
    after
}

impl Gaze {
    /// Whether it has a point to turn to, or is still coming back from one.
    pub(crate) fn is_active(&self, senses: &Senses) -> bool {
        senses.targets.look.or(senses.targets.aim).is_some()
            || self.weight.value >= 1e-3
            || self.chest.value.length_squared() >= 1e-6
    }

    pub(crate) fn apply(&mut self, figure: &Figure, senses: &Senses, posture: &mut Posture) {
        if !self.is_active(senses) {
            return;
        }
        let Targets { look, aim, .. } = senses.targets;
        let look = look.or(aim);
        let (before, dt) = (figure.torso(posture), senses.dt);
        let ((looking, weight), (aiming, is_aimed)) =
            (bearing(before.head, look), bearing(before.shoulders(), aim));
        // A body that hangs by its hands cannot turn.
        let freedom = 1.0 - posture.hands[0].hold.min(posture.hands[1].hold);
        let wanted = if aim.is_some() { aiming * is_aimed } else { looking * CHEST_SHARE * weight };
        let chest =
            self.chest.follow(wanted.clamp(-CHEST_LIMITS, CHEST_LIMITS) * freedom, CHEST_RATE, dt);
        let (turned, weight) = (turn(chest), self.weight.follow(weight, HEAD_RATE, dt));
        let head = self.head.follow(
            chest + (looking - chest).clamp(-HEAD_LIMITS, HEAD_LIMITS),
            HEAD_RATE,
            dt,
        );

        let after = twist(figure, &before, turned, posture);
        posture.head = posture.head.lerp(turn(head), weight);
        // The eyes are there at once, and come back to the middle as the head catches up.
        let rest = look.map_or(Vec3::Z, |it| posture.head.conjugate() * (it - after.head));
        posture.eyes = Quat::IDENTITY.lerp(limited(arc(Vec3::Z, rest), EYE_LIMIT), weight);
    }
}
