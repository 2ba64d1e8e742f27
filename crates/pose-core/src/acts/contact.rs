//! How a hand or a foot lies on a surface.

use glam::{Quat, Vec3};

use crate::figure::Build;
use crate::math::{aimed, arc, mix, turned};
use crate::posture::{End, Spot};
use crate::skeleton::Side;

/// How far the toes of a foot on a wall are out and up, in degrees.
const WALL_FOOT: [f32; 2] = [16.0, 34.0];
/// How far toes that hang are pointed, in degrees.
pub(super) const POINTED_TOES: f32 = 55.0;
/// A wall faces a body if the cosine between them is more than this.
pub(super) const FACING: f32 = 0.4;
/// The cosine of the steepest ground that raises an ankle further.
const STEEPEST: f32 = 0.7;
/// How far the toes of a foot on a rung are up, in degrees.
const RUNG_PITCH: f32 = 6.0;
/// The curl of toes on a wall, and that of fingers which hook, press, lie on a wall and close on something.
const WALL_TOES: f32 = -0.6;
const HOOKED: f32 = 0.62;
const PRESSED: f32 = 0.03;
const SPREAD: f32 = 0.2;
const CLOSED: f32 = 0.9;
/// The swivel of a knee at a wall and at a rung, and that of an elbow at a wall and at something that it holds.
const KNEE_OUT: [f32; 2] = [0.35, 0.3];
const ELBOW_OUT: [f32; 2] = [0.2, 0.15];
/// The degrees by which a hand with fingers, and one with none, rises to the edge that it hooks, and where its knuckles then are.
const HOOK: [f32; 2] = [48.0, 25.0];
const HOOKED_KNUCKLES: Vec3 = Vec3::new(0.0, 0.035, -0.03);
/// The share of a palm that is past the edge in a press, and the share of it that is behind what it holds.
const PRESSED_PALM: f32 = 0.65;
const HELD_PALM: f32 = 0.8;
/// How far a hand is from a wall and from what it holds, and the slope of its fingers toward a wall.
const HAND_GAPS: [f32; 2] = [0.02, 0.01];
const FINGER_SLOPE: f32 = 0.25;

fn planted(spot: &Spot, place: Vec3, turn: Quat) -> End {
    End { place, turn, aim: 1.0, hold: 1.0, on: Some(*spot), ..End::default() }
}

/// A foot that faces as `heading` does. With a `pitch`, in radians, it rolls onto its ball, or
/// with a negative one onto its heel.
pub(super) fn foot_on_ground(build: &Build, spot: &Spot, heading: Quat, pitch: f32) -> End {
    let (flat, roll) = (arc(Vec3::Y, spot.normal) * heading, Quat::from_rotation_x(pitch));
    let pivot = Vec3::Z * if pitch > 0.0 { build.ball } else { -build.heel };
    // The ankle stays over the spot, so that on a slope the foot does not leave its place.
    let height = Vec3::Y * build.ankle_height;
    let place = spot.point
        + height / spot.normal.y.max(STEEPEST)
        + flat * (pivot + roll * (height - pivot) - height);
    End { curl: -pitch.max(0.0), ..planted(spot, place, flat * roll) }
}

/// A foot whose ball presses on a wall, with the toes up and a little out.
pub(super) fn foot_on_wall(build: &Build, spot: &Spot, side: Side) -> End {
    let turn =
        aimed(-spot.normal, Vec3::Y) * turned(WALL_FOOT[0] * side.sign(), -WALL_FOOT[1], 0.0);
    let ball = Vec3::new(0.0, -build.ankle_height, build.ball.midpoint(build.toe));
    let place =
        spot.point - turn * ball + spot.normal * (build.joint_radii[1] - build.ball).max(0.0);
    End { curl: WALL_TOES, swivel: KNEE_OUT[0], ..planted(spot, place, turn) }
}

/// A foot whose toes are on a rung that faces along the normal of `spot`.
pub(super) fn foot_on_rung(build: &Build, spot: &Spot, side: Side) -> End {
    let turn = aimed(-spot.normal.with_y(0.0), Vec3::Y)
        * turned(WALL_FOOT[0] / 2.0 * side.sign(), -RUNG_PITCH, 0.0);
    let toes = Vec3::new(0.0, -build.ankle_height, build.ball.midpoint(build.toe));
    End { swivel: KNEE_OUT[1], ..planted(spot, spot.point - turn * toes, turn) }
}

/// A hand on a lip whose top goes on `inward`. It hooks its fingers over the edge, or with a
/// `press` of 1 lies flat to bear the body.
pub(super) fn hand_on_lip(build: &Build, spot: &Spot, inward: Vec3, press: f32) -> End {
    let hook = HOOK[usize::from(!build.has_fingers)];
    let top = aimed(inward.reject_from_normalized(spot.normal), spot.normal);
    let turn = top * Quat::from_rotation_x(-mix(hook.to_radians(), 0.0, press));
    let hooked = if build.has_fingers { HOOKED_KNUCKLES } else { Vec3::Y * build.hand_radius };
    let knuckles = hooked.lerp(Vec3::new(0.0, build.hand_radius, PRESSED_PALM * build.palm), press);
    let place = spot.point + top * knuckles - turn * Vec3::Z * build.palm;
    End { curl: mix(HOOKED, PRESSED, press), ..planted(spot, place, turn) }
}

/// A hand that lies flat on a wall, with the fingers up.
pub(super) fn hand_on_wall(build: &Build, spot: &Spot) -> End {
    let place = spot.point + spot.normal * (build.hand_radius + HAND_GAPS[0]);
    End {
        curl: SPREAD,
        swivel: ELBOW_OUT[0],
        ..planted(spot, place, aimed(Vec3::Y - spot.normal * FINGER_SLOPE, spot.normal))
    }
}

/// A hand whose palm is on `spot`, with fingers that point along `fingers` and then close.
pub(super) fn hand_round(build: &Build, spot: &Spot, fingers: Vec3) -> End {
    let turn = aimed(fingers.reject_from_normalized(spot.normal), spot.normal);
    let place = spot.point + spot.normal * (build.hand_radius + HAND_GAPS[1])
        - turn * Vec3::Z * HELD_PALM * build.palm;
    End { curl: CLOSED, swivel: ELBOW_OUT[1], ..planted(spot, place, turn) }
}

/// `end` in a swing, `offset` from its surface.
pub(super) fn lifted(end: End, is_swinging: bool, offset: Vec3) -> End {
    End { place: end.place + offset, on: end.on.filter(|_| !is_swinging), ..end }
}
