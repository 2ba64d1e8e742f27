//! Bending a posture to what a game asks for: in a move of its own, or by sending a hand to a point.

use glam::Vec3;
use ledge_core::Pose;
use player_fsm::MovePose;

use crate::figure::Figure;
use crate::math::{arc, follow, ramp};
use crate::posture::Posture;
use crate::senses::Senses;

/// How long a limb takes to get to its goal, and to come back from it.
const REACH_SECONDS: f32 = 0.15;
/// How fast, per second, the trunk comes to its lean.
const LEAN_RATE: f32 = 14.0;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Gesture {
    /// The axis of the lean, times its angle.
    lean: Vec3,
    /// Each limb's latest goal, and how much that counts.
    goals: [(Vec3, f32); 4],
}

impl Gesture {
    pub(crate) fn apply(&mut self, figure: &Figure, senses: &Senses, posture: &mut Posture) {
        let MovePose { spine, hands, feet, .. } = senses.move_pose;
        let hands = [0, 1].map(|side| hands[side].or(senses.targets.hands[side]));
        if spine.is_some() || self.lean.length_squared() > 1e-8 {
            let own = figure.torso(posture).shoulders() - posture.hips;
            let lean = spine.map_or(Vec3::ZERO, |spine| arc(own, spine).to_scaled_axis());
            follow(&mut self.lean, lean, LEAN_RATE, senses.dt);
            lean_about_hips(posture, self.lean);
        }
        let (wanted, is_idle) = ([hands, feet], self.goals.iter().all(|it| it.1 == 0.0));
        if is_idle && wanted == [[None; 2]; 2] {
            return;
        }
        let torso = figure.torso(posture);
        let limbs = figure.limbs().iter().zip(posture.ends_mut()).zip(&mut self.goals);
        for (((limb, end), (goal, presence)), wanted) in limbs.zip(wanted.as_flattened()) {
            // A limb points at what it cannot reach.
            let wanted =
                wanted.map(|it| torso.root(limb.kind, limb.side).0.move_towards(it, limb.length()));
            let change = senses.dt / if wanted.is_some() { REACH_SECONDS } else { -REACH_SECONDS };
            (*goal, *presence) = (wanted.unwrap_or(*goal), (*presence + change).clamp(0.0, 1.0));
            if *presence > 0.0 {
                let weight = ramp(0.0, 1.0, *presence);
                (end.place, end.aim, end.on) =
                    (end.place.lerp(*goal, weight), end.aim * (1.0 - weight), None);
                end.hold = end.hold.max(weight);
            }
        }
    }
}

/// What is planted on the ground or a wall stays where it is.
fn lean_about_hips(posture: &mut Posture, lean: Vec3) {
    let (before, rotation) = (*posture, glam::Quat::from_scaled_axis(lean));
    posture.carry(&Pose { position: before.hips - rotation * before.hips, rotation });
    for (end, before) in posture.ends_mut().zip(before.ends()) {
        *end = end.lerp(before, before.hold);
    }
}
