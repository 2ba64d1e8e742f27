//! The hips, the back, the head and the arms of a gait.

use std::f32::consts::TAU;

use glam::{Quat, Vec3, vec3};

use super::{Gait, Pace};
use crate::figure::{Build, HEIGHT};
use crate::math::{arc, mix, ramp, turned, wander};
use crate::posture::Posture;
use crate::skeleton::Side;

/// The seconds of a breath, of a shift from one leg to the other and back, and of a look round.
const BREATH_SECONDS: f32 = 3.8;
const SHIFT_SECONDS: f32 = 9.0;
const GLANCE_SECONDS: f32 = 13.0;
/// How far a breath straightens the chest and bends the elbows, and how far a glance turns the head, in degrees.
const BREATH: f32 = 1.3;
const BREATH_ELBOW: f32 = 2.5;
const GLANCE: f32 = 11.0;
/// At ease, the hips go this many legs over the leg that bears them and tip by this many degrees, and the chest tips back.
const SHIFT: f32 = 0.04;
const SHIFT_TIP: f32 = 3.2;
/// The shares of a lean that the pelvis, the chest and the head take.
const LEAN_SHARES: [f32; 3] = [0.65, 1.15, 0.25];
/// The same for a turn of the legs, and the share of a bank that the head keeps.
const STRAFE_SHARES: [f32; 2] = [0.8, 0.22];
const HEAD_BANK: f32 = 0.4;
/// The share of a bank's offset that is the hips'. The feet step out by the rest.
pub(super) const HIPS_BANK: f32 = 0.35;
/// The head looks this many seconds into a turn, by at most this many degrees, and the chest follows by a share.
const LOOK_AHEAD: (f32, f32) = (0.2, 35.0);
const CHEST_LOOK: f32 = 0.45;
/// For each leg that a landing lowers the hips: the degrees of lean, the legs that they go back, and the swing of the arms.
const GIVE_LEAN: f32 = 85.0;
const GIVE_BACK: f32 = 0.4;
const GIVE_ARMS: Vec3 = vec3(130.0, 60.0, 110.0);
/// The knees take up a stop as they do a landing, by this many legs for each unit of the backward tilt that they spare.
const BRAKING_GIVE: f32 = 0.4;
/// The most that the hips are lowered, in legs: by a squat, by a crouched walk, and by all else.
const SQUAT: f32 = 0.5;
const PROWL: f32 = 0.37;
const DEEPEST: f32 = 0.45;
/// The least height that a stoop leaves the back, as a share, and how far back it puts the hips for each radian, in spines.
const LOWEST_BACK: f32 = 0.48;
const STOOP_BACK: f32 = 0.33;
/// Short legs cannot balance a stoop of more than this many degrees for each unit of their length.
const STOOP_BALANCE: f32 = 100.0;
/// The share of a lean by which the arms come forward, and the lean that a crouch counts as.
const ARM_HANG: f32 = 0.3;
const STOOP_ARMS: f32 = 50.0;
/// The degrees of lean for a slope of 1 up.
const CLIMB_LEAN: f32 = 18.0;

/// The small motions of a body that stands at ease, each from -1 to 1.
#[derive(Clone, Copy, Default)]
pub(super) struct Idle {
    breath: f32,
    shift: f32,
    glance: f32,
}

impl Idle {
    pub(super) fn at(seconds: f32, stillness: f32) -> Self {
        if stillness == 0.0 {
            return Self::default();
        }
        // The weight rests on one leg for a while, and does not rock.
        let dwelling = |period| 2.0 * ramp(-0.6, 0.6, wander(seconds, period)) - 1.0;
        Self {
            breath: (TAU * seconds / BREATH_SECONDS).sin() * stillness,
            shift: dwelling(SHIFT_SECONDS) * stillness,
            glance: wander(seconds, GLANCE_SECONDS).powi(3) * stillness,
        }
    }
}

impl Gait {
    /// How far a crouch folds the legs, and the degrees by which it then bends the back to get the crown under the capsule's.
    fn crouching(&self, build: &Build, pace: &Pace) -> [f32; 2] {
        let [crouch, duck] = self.crouch.value.max(glam::Vec2::ZERO).to_array();
        let folded = duck.min(mix(SQUAT, PROWL, pace.effort) * build.leg * crouch);
        let back = (1.0 - (duck - folded) / (HEIGHT - build.hips_height)).max(LOWEST_BACK);
        [folded, back.acos().to_degrees().min(STOOP_BALANCE * build.leg * crouch)]
    }

    pub(super) fn trunk(&self, build: &Build, pace: &Pace, idle: Idle) -> Posture {
        let (form, tilt) = (&pace.form, self.tilt());
        let give = self.give() + BRAKING_GIVE * (tilt.z - self.tilt.value.z);
        let (sway, swing) = (TAU * (self.feet.phase + form.arm_lead / 2.0)).sin_cos();
        let low = (2.0 * TAU * (self.feet.phase - form.lowest)).cos();
        let [folded, stoop] = self.crouching(build, pace);
        let lean = form.lean + GIVE_LEAN * give + stoop + CLIMB_LEAN * self.slope.value.max(0.0);
        let [pelvis_lean, chest_lean, head_lean] = LEAN_SHARES.map(|share| share * lean);
        let look = (LOOK_AHEAD.0 * self.turning.to_degrees()).clamp(-LOOK_AHEAD.1, LOOK_AHEAD.1);
        let [pelvis_yaw, chest_yaw] =
            STRAFE_SHARES.map(|share| share * self.yaw.value.to_degrees());
        let (bank, tip) =
            (arc(Vec3::Y, Vec3::Y + tilt), form.hip_drop * sway + SHIFT_TIP * idle.shift);

        let aside = (form.sway * sway + SHIFT * idle.shift) * build.leg;
        let back = STOOP_BACK * build.spine * stoop.to_radians() + GIVE_BACK * build.leg * give;
        let lowered =
            (form.dip + form.bob * low + give).min(DEEPEST) + 0.15 * SHIFT * idle.shift.abs();
        let height =
            (build.hips_height - folded - lowered * build.leg) / (1.0 + tilt.x * tilt.x).sqrt();
        Posture {
            hips: self.legs_turn() * Vec3::X * aside
                + tilt * HIPS_BANK * build.hips_height
                + vec3(0.0, height, -back),
            pelvis: bank * turned(pelvis_yaw - form.hip_twist * swing, pelvis_lean, tip),
            chest: bank
                * turned(
                    chest_yaw
                        + form.chest_twist * swing
                        + CHEST_LOOK * look
                        + 0.25 * GLANCE * idle.glance,
                    chest_lean - BREATH * idle.breath,
                    -0.55 * tip,
                ),
            head: Quat::IDENTITY.lerp(bank, HEAD_BANK)
                * turned(look + GLANCE * idle.glance, head_lean, 0.0),
            ..Posture::default()
        }
    }

    /// How far an arm is swung forward, spread and bent. It goes against the leg on its side.
    pub(super) fn arm(&self, pace: &Pace, idle: Idle, side: Side) -> Vec3 {
        let (form, way) = (&pace.form, if self.is_backing { -0.6 } else { 1.0 });
        let ahead = -way * side.sign() * (TAU * (self.feet.phase + form.arm_lead)).cos();
        let stoop = STOOP_ARMS * self.crouch.value.x;
        let at_ease = BREATH_ELBOW * (idle.breath + 1.5 * side.sign() * idle.shift);
        // An arm hangs by its weight, so it comes forward of a chest that leans.
        let forward = form.arm + form.arm_swing * ahead + ARM_HANG * (form.lean + stoop);
        vec3(
            forward - 0.3 * at_ease,
            form.arm_spread,
            form.elbow + form.elbow_swing * ahead + at_ease,
        ) + GIVE_ARMS * self.give().max(0.0)
    }
}
