//! The proportions that every pose is made from.

use glam::{Vec2, Vec3};

use super::limb::Limb;
use super::survey::{BREATHING_ROOM, Survey, head, trunk_flesh};
use crate::skeleton::{Joint, Side, bounds};

/// With no flesh to measure: the heel and the toes in legs, the depth of the trunk, and the radii of an arm and a leg.
const USUAL_FOOT: [f32; 2] = [0.08, 0.24];
const USUAL_DEPTH: f32 = 0.13;
const USUAL_RADII: [f32; 2] = [0.045, 0.06];
/// The limits of what is measured.
const LONGEST_FOOT: f32 = 0.4;
const LONGEST_PALM: f32 = 0.16;
const DEPTHS: [f32; 2] = [0.08, 0.6];
const RADII: [f32; 2] = [0.03, 0.12];
/// With no toe bone, a foot rolls at this share of the way to its tip.
const BALL: f32 = 0.85;
/// Half the thickness of a hand with fingers, and that of one with none, as a share of its arm's.
const HAND_RADII: [f32; 2] = [0.022, 0.8];
/// An arm passes the waist at this share of its length, is spread by a sine between these, and comes down this share of the way to the floor.
const AT_WAIST: f32 = 0.8;
const SPREADS: [f32; 2] = [0.12, 0.7];
const LOWEST_HAND: f32 = 0.6;
/// The share of its length that a leg has at ease, and an arm in a hang, and the share of a palm that is outside a lip.
const STANDING_LEG: f32 = 0.992;
const HANGING_ARM: f32 = 0.97;
const HOOKED_PALM: f32 = 0.6;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Build {
    /// From the shoulder to the wrist, from the hip to the ankle, and from the hips to the shoulders.
    pub arm: f32,
    pub leg: f32,
    pub spine: f32,
    /// The height of the hips and of the ankles, standing.
    pub hips_height: f32,
    pub ankle_height: f32,
    /// From the middle to a shoulder and to a hip.
    pub shoulder_width: f32,
    pub hip_width: f32,
    /// From under the ankle, forward to where the foot rolls and to its tip, and back to the heel.
    pub ball: f32,
    pub toe: f32,
    pub heel: f32,
    /// From the wrist to the knuckles.
    pub palm: f32,
    pub has_fingers: bool,
    /// The radii of a hand, an elbow and a knee.
    pub hand_radius: f32,
    pub joint_radii: [f32; 2],
    /// How near a wall the spine and the middle of the head may come.
    pub trunk_radius: f32,
    pub head_radius: f32,
    /// How far the arms must spread to hang clear of the body and the floor, in degrees.
    pub arm_spread: f32,
    /// How far a shoulder rises with an arm that is overhead.
    pub shrug: f32,
    /// From the wrists out and down to the shoulders, in a hang.
    pub hang: Vec2,
}

impl Build {
    pub(super) fn new(survey: &Survey, limbs: &[Limb; 4]) -> Self {
        let (arm, leg) = (&limbs[0], &limbs[2]);
        let (hips, shoulders) = (survey.between(survey.thighs), survey.between(survey.shoulders));
        let ankle = leg.rest.joints[2];
        let foot = bounds(survey.flesh_of(Joint::Ankle(Side::Left)).map(|point| point - ankle));
        let [heel, toe] =
            foot.map_or(USUAL_FOOT.map(|it| it * leg.length()), |[low, high]| [-low.z, high.z]);
        let [heel, toe] =
            [heel, toe].map(|it| if leg.end.is_some() { it.clamp(0.0, LONGEST_FOOT) } else { 0.0 });
        let trunk = trunk_flesh(survey).filter(|point| (hips.y..shoulders.y).contains(&point.y));
        let ahead =
            |point: Vec3| point.z - shoulders.z * (point.y - hips.y) / (shoulders.y - hips.y);
        let depth = trunk.clone().map(ahead).reduce(f32::max).unwrap_or(USUAL_DEPTH);
        let waist =
            trunk.filter(|point| point.y < hips.y.midpoint(shoulders.y)).map(|point| point.x.abs());
        let shoulder_width = arm.rest.joints[0].x.abs();
        let hand =
            survey.flesh_of(Joint::Wrist(Side::Left)).map(|it| it.distance(arm.rest.joints[2]));
        let joint_radii = [arm, leg].map(|limb| thickness(survey, limb));
        let room_for_arms = waist.reduce(f32::max).unwrap_or(0.0) + joint_radii[0] - shoulder_width;
        let beside_body =
            (room_for_arms / (AT_WAIST * arm.length())).clamp(SPREADS[0], SPREADS[1]).asin();
        let above_floor = (LOWEST_HAND * shoulders.y / arm.length()).min(1.0).acos();
        let (head, head_radius) = head(survey);
        let mut build = Self {
            arm: arm.length().min(limbs[1].length()),
            leg: leg.length(),
            spine: hips.distance(shoulders),
            hips_height: ankle.y.max(0.0)
                + if leg.is_rigid() { 1.0 } else { STANDING_LEG } * leg.length(),
            ankle_height: ankle.y.max(0.0),
            shoulder_width,
            hip_width: leg.rest.joints[0].x.abs(),
            ball: leg.knuckles.filter(|&ball| ball < toe).unwrap_or(BALL * toe),
            toe,
            heel,
            palm: arm
                .knuckles
                .or(hand.reduce(f32::max).map(|it| it / 2.0))
                .unwrap_or(0.0)
                .min(LONGEST_PALM),
            has_fingers: arm.knuckles.is_some(),
            hand_radius: if arm.knuckles.is_some() {
                HAND_RADII[0]
            } else {
                HAND_RADII[1] * joint_radii[0]
            },
            joint_radii,
            trunk_radius: depth.clamp(DEPTHS[0], DEPTHS[1]) + BREATHING_ROOM,
            head_radius,
            arm_spread: beside_body.max(above_floor).to_degrees(),
            shrug: arm.shrug(survey),
            hang: Vec2::ZERO,
        };
        build.hang = build.lowest_hang(head - shoulders);
        build
    }

    /// The arms are as upright as leaves room for the chest, and for a `head` that is this far from
    /// the shoulders. A big one ends up looking over the lip.
    fn lowest_hang(&self, head: Vec3) -> Vec2 {
        let offsets = (0..=14u8).rev().map(|step| {
            Vec2::from_angle(f32::from(5 * step).to_radians()) * HANGING_ARM * self.arm
        });
        let fits = |offset: &Vec2| {
            let out = offset.x + HOOKED_PALM * self.palm;
            let head = Vec2::new(out - head.z, (head.y - offset.y).max(0.0));
            out >= self.trunk_radius && head.length() >= self.head_radius
        };
        offsets.clone().find(fits).unwrap_or(Vec2::X * HANGING_ARM * self.arm)
    }
}

/// The mean radius of a limb's lower half.
fn thickness(survey: &Survey, limb: &Limb) -> f32 {
    let [_, middle, end] = limb.rest.joints;
    let joint = limb.kind.joints(limb.side)[usize::from(!limb.is_rigid())];
    let radii = survey.flesh_of(joint).map(|it| (it - middle).reject_from(end - middle).length());
    let (sum, count) = radii.fold((0.0, 0.0), |(sum, count), radius| (sum + radius, count + 1.0));
    let usual = USUAL_RADII[limb.kind as usize];
    Some(sum / count)
        .filter(|it: &f32| it.is_finite())
        .map_or(usual, |it| it.clamp(RADII[0], RADII[1]))
}
