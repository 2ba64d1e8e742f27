//! A hop keeps the shape of a hang, pulled up and tucked, and reaches for the lip ahead.

use std::f32::consts::PI;

use glam::{Quat, Vec3, vec3};
use ledge_core::{ClimbPath, Pose};

use super::shape::{grip, hanging};
use crate::acts::contact::hand_on_lip;
use crate::figure::Figure;
use crate::math::ramp;
use crate::posture::{End, Posture, Spot};
use crate::senses::{Lip, Senses};
use crate::skeleton::Side;

/// How braced its shape is.
const BRACED: f32 = 0.6;
/// The radians of roll for each unit of speed aside, and the most.
const ROLL: [f32; 2] = [0.03, 0.25];
/// In mid flight, how far the body is pulled up and the hands are raised, in arms, and how far those are drawn back.
const PULL: f32 = 0.3;
const HANDS_UP: f32 = 0.25;
const HANDS_BACK: f32 = 0.06;
/// How far the feet are then tucked, in legs, and how much more the left one is.
const TUCK: [f32; 2] = [0.2, 0.08];
/// From this share of the way, the hands reach for their holds, by up to this many arms.
const REACH: [f32; 2] = [0.55, 0.4];

pub(in crate::acts) fn hop(
    figure: &Figure,
    senses: &Senses,
    lip: &Lip,
    route: &ClimbPath,
) -> Posture {
    let (build, progress) = (&figure.build, senses.progress());
    let (flight, arrival) = ((PI * progress).sin(), ramp(REACH[0], 1.0, progress));
    let from_end = lip.pose.rotation.conjugate() * (lip.pose.position - route.end);
    let pose = Pose { position: from_end, rotation: Quat::IDENTITY };
    let roll = (-ROLL[0] * senses.velocity.x).clamp(-ROLL[1], ROLL[1]) * flight;
    let mut posture = hanging(figure, &pose, lip.jut, BRACED, [0.0, roll]);
    posture.shift(Vec3::Y * PULL * build.arm * flight);
    for side in Side::BOTH {
        let (index, goal) = (side as usize, grip(build, senses, lip, side));
        let own = pose.to_world(lip.pose.to_local(goal.point))
            + vec3(0.0, HANDS_UP * build.arm, -HANDS_BACK) * flight;
        let point = own.move_towards(goal.point, REACH[1] * build.arm * arrival);
        let hand = hand_on_lip(build, &Spot { point, normal: Vec3::Y, ..goal }, Vec3::Z, 0.0);
        posture.hands[index] =
            End { hold: 0.0, on: None, curl: hand.curl * (1.0 - flight), ..hand };
        posture.feet[index].place.y += (TUCK[0] + TUCK[1] * side.sign()) * build.leg * flight;
    }
    posture
}
