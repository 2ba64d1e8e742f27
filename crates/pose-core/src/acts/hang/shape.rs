//! The shape of a body that hangs, and the places for its hands.

use glam::{Quat, Vec3, vec3};
use ledge_core::Pose;

use crate::acts::contact::{POINTED_TOES, hand_on_lip};
use crate::figure::{Build, Figure};
use crate::math::{mix, turned};
use crate::posture::{Posture, Spot};
use crate::senses::{Lip, Senses};
use crate::skeleton::{Extremity, Side};

/// The lean of a free hang, and that of a braced one with legs as long as the spine, in degrees. No spine counts as shorter than this.
const FREE_LEAN: f32 = -3.0;
const BRACED_LEAN: f32 = 8.0;
const SHORTEST_SPINE: f32 = 0.4;
/// Braced, the pelvis is tucked under by this many degrees, and the arms slant out by this many radians, but to no less than the next.
const TUCK: f32 = 12.0;
const BRACED_SLANT: f32 = 0.2;
const FLATTEST_ARMS: f32 = 0.8;
/// The pelvis goes these shares of a swing and of a roll further than the chest.
const WHIP: [f32; 2] = [0.5, 0.6];
/// The share of the arms' slant by which the head looks up.
const LOOK_UP: f32 = 0.35;
/// The share of a jutting wall by which the shoulders keep back.
const KEEP_BACK: f32 = 0.7;
/// How far a leg that dangles is swung forward, spread and bent, how much more the left one is, and how firmly its toes point.
const DANGLING: Vec3 = vec3(7.0, 3.0, 24.0);
const UNEVEN: Vec3 = vec3(5.0, 0.0, 8.0);
const TOE_AIM: f32 = 0.6;
/// The hands are this many times as far apart as the shoulders. The lip's own places are taken to be no nearer than the second
/// number, and are kept if they are within the third.
const GRIP_WIDTH: f32 = 1.1;
const NARROWEST_GRIP: f32 = 0.4;
const NEAR_ENOUGH: f32 = 0.02;
/// How far above or below its line a lip is still the same one.
const LIP_STEP: f32 = 0.14;
/// How far a hand keeps from a wall at the end of the lip, and the shares of its way at which it tries for a hold.
const END_GAP: f32 = 0.06;
const TRIES: [f32; 3] = [1.0, 0.6, 0.3];

/// The trunk under a lip at `pose`, with arms and legs that dangle.
pub(in crate::acts) fn hanging(
    figure: &Figure,
    pose: &Pose,
    jut: f32,
    braced: f32,
    [swing, roll]: [f32; 2],
) -> Posture {
    let (build, upright) = (&figure.build, figure.build.hang.to_angle());
    // Braced feet push the hips out, the more so the longer the legs are.
    let lean = mix(FREE_LEAN, BRACED_LEAN * build.leg / build.spine.max(SHORTEST_SPINE), braced);
    let grip = Spot { normal: Vec3::Y, ..Spot::default() };
    let wrists = hand_on_lip(build, &grip, Vec3::Z, 0.0).place;
    let pendulum = Quat::from_rotation_z(roll) * Quat::from_rotation_x(-swing);
    let mut posture = Posture {
        pelvis: pendulum
            * turned(
                0.0,
                lean - TUCK * braced - WHIP[0] * swing.to_degrees(),
                WHIP[1] * roll.to_degrees(),
            ),
        chest: pendulum * turned(0.0, lean, 0.0),
        head: turned(0.0, -LOOK_UP * upright.to_degrees(), 0.0),
        ..Posture::default()
    };
    let slant = (upright - BRACED_SLANT * braced).max(upright.min(FLATTEST_ARMS));
    let arms =
        vec3(0.0, -slant.sin(), -slant.cos()) * build.hang.length() - Vec3::Z * KEEP_BACK * jut;
    // The weight pulls the shoulders up round the ears.
    let sunk = Vec3::Y * build.shrug * slant.sin().powi(3);
    figure.put_shoulders(&mut posture, wrists + pendulum * (arms - sunk));
    let torso = figure.torso(&posture);
    for side in Side::BOTH {
        let foot = &mut posture.feet[side as usize];
        *foot = figure.swung(
            &torso,
            Extremity::Foot,
            side,
            DANGLING + UNEVEN * side.sign() + Vec3::X * lean,
        );
        (foot.turn, foot.aim) = (turned(0.0, POINTED_TOES, 0.0), TOE_AIM);
    }
    posture.carry(pose);
    posture
}

/// The lip's place for a hand, moved out for broad shoulders if the lip goes on that far.
pub(in crate::acts) fn grip(build: &Build, senses: &Senses, lip: &Lip, side: Side) -> Spot {
    let (own, outward) = (lip.hands[side as usize], lip.pose.rotation * Vec3::X * side.sign());
    let extra = GRIP_WIDTH * build.shoulder_width
        - lip.hands[0].point.distance(lip.hands[1].point).max(NARROWEST_GRIP) / 2.0;
    if extra < NEAR_ENOUGH { own } else { along_lip(senses, &own, outward * extra) }
}

/// The place `offset` along the lip `from` a hold, or as much of the way as there is lip.
pub(super) fn along_lip(senses: &Senses, from: &Spot, offset: Vec3) -> Spot {
    let over = from.point + Vec3::Y * LIP_STEP / 2.0;
    let (way, far) = offset.normalize_and_length();
    let free = senses
        .ray(over, way, far + END_GAP)
        .map_or(far, |wall| (wall.point.distance(over) - END_GAP).max(0.0));
    TRIES
        .into_iter()
        .find_map(|share| senses.top_near(from.point + way * free * share, LIP_STEP))
        .unwrap_or(*from)
}
