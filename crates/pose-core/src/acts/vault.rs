//! Vaulting over what is too narrow to stand on: one hand takes the weight, and the legs swing past on the other side.
//!
//! It is laid out in the lip's own space, against the move's progress.

use glam::{Vec3, vec3};
use ledge_core::ClimbPath;

use super::contact::hand_on_lip;
use crate::figure::Figure;
use crate::math::{bump, curve, ramp, turned};
use crate::posture::{End, Posture, Spot};
use crate::senses::{Lip, Senses};
use crate::skeleton::{Extremity, Side};

const PROP: Side = Side::Left;
/// When the hand is down, and when it leaves.
const HAND_DOWN: [f32; 2] = [0.0, 0.25];
const HAND_OFF: [f32; 2] = [0.62, 0.95];
/// When the body is most on its side.
const OVER: f32 = 0.5;
/// The hips' height over the lip then, and over the capsule's soles at the end, in legs.
const HIPS_OVER: f32 = 0.45;
const HIPS_AT_END: f32 = 0.52;
/// How far they go aside, in legs, and how far the pelvis and the chest roll toward the hand, in degrees.
const ASIDE: f32 = 0.24;
const ROLL: [f32; 2] = [58.0, 40.0];
/// The chest's lean.
const LEAN: [(f32, f32); 4] = [(0.0, 24.0), (0.3, 40.0), (0.65, 14.0), (1.0, 4.0)];
/// How far the limbs are swung forward, spread and bent: the leg that leads, the other, and the free arm.
const LEAD_LEG: [(f32, Vec3); 4] = [
    (0.0, vec3(40.0, 0.0, 80.0)),
    (0.3, vec3(104.0, -6.0, 128.0)),
    (0.65, vec3(84.0, -8.0, 62.0)),
    (1.0, vec3(62.0, 3.0, 48.0)),
];
const REAR_LEG: [(f32, Vec3); 4] = [
    (0.0, vec3(-6.0, 4.0, 24.0)),
    (0.3, vec3(48.0, 16.0, 104.0)),
    (0.65, vec3(74.0, 12.0, 122.0)),
    (1.0, vec3(44.0, 5.0, 108.0)),
];
const FREE_ARM: Vec3 = vec3(14.0, 52.0, 50.0);

/// Whether a vault ends beyond its obstacle, with nothing underfoot.
pub(super) fn goes_over(senses: &Senses) -> bool {
    senses.route.is_some_and(|route| senses.top_near(route.end, 0.25).is_none())
}

pub(super) fn pose(figure: &Figure, senses: &Senses, lip: &Lip, route: &ClimbPath) -> Posture {
    let (build, time) = (&figure.build, senses.progress());
    let [start, end] = [route.start, route.end].map(|it| lip.pose.to_local(it));
    let (tipped, sign) = (bump([-0.1, OVER, 1.25], time), PROP.sign());
    let path = [
        (-0.15, start + Vec3::Y * (build.hips_height - 0.15 * build.leg) - Vec3::Z * 0.2),
        (OVER, vec3(start.x - sign * ASIDE * build.leg, HIPS_OVER * build.leg, 0.05)),
        (1.2, end + vec3(0.0, HIPS_AT_END * build.leg, 0.15)),
    ];
    let ([pelvis_roll, chest_roll], lean) =
        (ROLL.map(|it| -sign * it * tipped), curve(&LEAN, time));
    let mut posture = Posture {
        hips: curve(&path, time),
        pelvis: turned(0.0, 0.0, pelvis_roll) * turned(0.0, 0.4 * lean, 0.0),
        chest: turned(0.0, 0.0, chest_roll) * turned(0.0, lean, 0.0),
        head: turned(0.0, 12.0, 0.25 * chest_roll),
        ..Posture::default()
    };
    let torso = figure.torso(&posture);
    for side in Side::BOTH {
        let leg = curve(if side == PROP { &LEAD_LEG } else { &REAR_LEG }, time);
        posture.feet[side as usize] = figure.swung(&torso, Extremity::Foot, side, leg);
        posture.hands[side as usize] = figure.swung(&torso, Extremity::Hand, side, FREE_ARM);
    }
    let (top, hand) = (lip.hands[PROP as usize], &mut posture.hands[PROP as usize]);
    let flat = Spot { point: lip.pose.to_local(top.point), normal: Vec3::Y, ..top };
    let planted = End { on: Some(top), ..hand_on_lip(build, &flat, Vec3::Z, 1.0) };
    *hand = hand.lerp(
        &planted,
        ramp(HAND_DOWN[0], HAND_DOWN[1], time) * ramp(HAND_OFF[1], HAND_OFF[0], time),
    );
    posture.carry(&lip.pose);
    posture
}
