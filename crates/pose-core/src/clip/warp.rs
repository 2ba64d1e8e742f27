//! Fitting a stepping clip to a speed and a way that are not its own.

use glam::{Quat, Vec3};
use ledge_core::Pose;

use super::steps::Steps;
use crate::acts::Gait;
use crate::figure::Build;
use crate::math::{Eased, arc, follow};
use crate::posture::Posture;

/// The stride goes as this power of the speed, and the cadence as the rest, which is about how people go faster.
const STRIDE_POWER: f32 = 0.62;
/// The shortest and the longest that a stride is made.
const STRETCH: [f32; 2] = [0.6, 1.3];
/// The furthest that the legs are turned, in radians, and the share of that which the pelvis takes.
const FURTHEST_TURN: f32 = 1.1;
const PELVIS_SHARE: f32 = 0.7;
/// How fast, per second, the stride and the turn change.
const STRETCH_RATE: f32 = 10.0;
const TURN_RATE: f32 = 24.0;
/// The share of a tilt into an acceleration that a clip takes, beside the lean that it has.
const FORWARD_TILT: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Warp {
    /// How much longer the stride is than the clip's own, as a share.
    longer: f32,
    /// How far the legs are turned to the left.
    turn: Eased<f32>,
}

impl Warp {
    pub(super) fn stretch(&self) -> f32 {
        1.0 + self.longer
    }

    pub(super) fn apply(
        &mut self,
        build: &Build,
        steps: &Steps,
        gait: &Gait,
        dt: f32,
        posture: &mut Posture,
    ) {
        let (way, speed) = gait.velocity().normalize_and_length();
        let stretch = (speed / steps.speed).powf(STRIDE_POWER).clamp(STRETCH[0], STRETCH[1]);
        follow(&mut self.longer, stretch - 1.0, STRETCH_RATE, dt);
        let turn = if speed > 0.1 { steps.way.cross(way).y.atan2(steps.way.dot(way)) } else { 0.0 };
        let turn = self.turn.follow(turn.clamp(-FURTHEST_TURN, FURTHEST_TURN), TURN_RATE, dt);

        let tilt = gait.tilt() * Vec3::new(1.0, 0.0, FORWARD_TILT);
        let (legs, middle) = (Quat::from_rotation_y(turn), posture.hips.with_y(0.0));
        let feet = posture.feet.map(|mut foot| {
            let offset = foot.place - middle;
            foot.place = middle + legs * (offset + steps.way * steps.way.dot(offset) * self.longer)
                - Vec3::X * tilt.x * build.hips_height;
            foot.turn = legs * foot.turn;
            foot
        });
        posture.pelvis = Quat::from_rotation_y(PELVIS_SHARE * turn) * posture.pelvis;
        // It banks about its hips, which come down as far as that would lift the feet.
        let (rotation, hips) = (arc(Vec3::Y, Vec3::Y + tilt), posture.hips);
        let lowered = Vec3::Y * hips.y * (1.0 - (1.0 + tilt.x * tilt.x).sqrt().recip());
        posture.carry(&Pose { position: hips - rotation * hips - lowered, rotation });
        posture.feet = feet;
    }
}
