//! Getting up from the ground: onto all fours or into a seat, then into a squat, and then to a stand.

use glam::{Quat, Vec3, vec3};
use ledge_core::Pose;

use crate::acts::contact::{foot_on_ground, hand_on_lip};
use crate::figure::{Build, Figure};
use crate::math::{aimed, bump, ramp, turned};
use crate::posture::{End, Posture, Spot};
use crate::senses::Senses;
use crate::skeleton::{Extremity, Side};

/// A moment of getting up. Places are in legs from where the feet will stand.
struct Key {
    progress: f32,
    hips: Vec3,
    /// The lean of the pelvis, the chest and the head, in degrees.
    leans: [f32; 3],
    /// How far ahead the hands are on the ground. With none, they hang.
    hands: Option<f32>,
    /// How far ahead the left and the right foot are, and how far their heels are up, in radians.
    feet: [f32; 2],
    heels: [f32; 2],
}

#[rustfmt::skip]
mod keys {
    use super::{Key, vec3};
    pub(super) const ALL_FOURS: Key = Key { progress: 0.33, hips: vec3(0.0, 0.56, -0.26), leans: [72.0, 88.0, 60.0], hands: Some(0.42), feet: [-0.62, -0.74], heels: [1.1, 1.2] };
    pub(super) const SEATED: Key = Key { progress: 0.33, hips: vec3(0.0, 0.16, -0.46), leans: [-32.0, -6.0, 14.0], hands: Some(-0.72), feet: [0.08, -0.04], heels: [0.0, 0.0] };
    pub(super) const SQUAT: Key = Key { progress: 0.66, hips: vec3(0.0, 0.5, -0.2), leans: [44.0, 66.0, 30.0], hands: None, feet: [0.08, -0.12], heels: [0.0, 0.5] };
    pub(super) const STAND: Key = Key { progress: 1.0, hips: vec3(0.0, 0.0, 0.0), leans: [3.0, 5.0, 2.0], hands: None, feet: [0.08, -0.12], heels: [0.0, 0.0] };
}

/// How high a foot is lifted on its way, as a share of that way.
const STEP_HEIGHT: f32 = 0.2;
/// The share of each stretch that runs into the next, so that the body never quite stops.
const OVERLAP: f32 = 0.09;
/// How far a hanging arm is spread and bent.
const HANGING_ARM: [f32; 2] = [14.0, 30.0];

#[derive(Clone, Debug)]
pub(crate) struct Rise {
    /// Where it will stand and which way it will face.
    space: Pose,
    /// How it lay, in that space.
    lying: Posture,
    is_face_down: bool,
}

impl Rise {
    pub(crate) fn new(build: &Build, lying: &Posture) -> Self {
        let (is_face_down, headward) = (
            (lying.chest * Vec3::Z).y < 0.0,
            (lying.chest * Vec3::Y + lying.pelvis * Vec3::Y).with_y(0.0),
        );
        // One that has come to rest sitting or kneeling faces as it does.
        let ahead = headward * if is_face_down { 1.0 } else { -1.0 }
            + (lying.pelvis * Vec3::Z).with_y(0.0) * 0.3;
        let (rotation, first) =
            (aimed(ahead, Vec3::Y), if is_face_down { keys::ALL_FOURS } else { keys::SEATED });
        let space = Pose {
            position: (lying.hips - rotation * first.hips * build.leg).with_y(0.0),
            rotation,
        };
        let mut lying = *lying;
        lying.carry(&space.inverse());
        Self { space, lying, is_face_down }
    }

    /// Where it will stand and which way it will face.
    pub(crate) fn space(&self) -> &Pose {
        &self.space
    }

    pub(crate) fn carry(&mut self, drift: &Pose) {
        self.space = Pose {
            position: drift.to_world(self.space.position),
            rotation: (drift.rotation * self.space.rotation).normalize(),
        };
    }

    pub(crate) fn pose(&self, figure: &Figure, senses: &Senses) -> Posture {
        let progress = senses.move_pose.progress.unwrap_or(1.0);
        // The capsule may have been kept from getting there.
        let home = ramp(keys::ALL_FOURS.progress, 1.0, progress);
        let space = Pose {
            position: self.space.position * (1.0 - home),
            rotation: self.space.rotation.lerp(Quat::IDENTITY, home),
        };
        let (mut posture, mut start) = (self.lying, 0.0);
        for key in [
            if self.is_face_down { keys::ALL_FOURS } else { keys::SEATED },
            keys::SQUAT,
            keys::STAND,
        ] {
            let (from, to) = ((start - OVERLAP).max(0.0), (key.progress + OVERLAP).min(1.0));
            if progress > from {
                let (last, next) = (posture, key.posture(figure, senses, &space));
                posture = last.lerp(&next, ramp(from, to, progress));
                for ((foot, last), next) in posture.feet.iter_mut().zip(last.feet).zip(next.feet) {
                    let far = (next.place - last.place).with_y(0.0).length();
                    foot.place.y +=
                        STEP_HEIGHT * far * bump([from, from.midpoint(to), to], progress);
                }
            }
            start = key.progress;
        }
        posture.carry(&space);
        posture
    }
}

impl Key {
    fn posture(&self, figure: &Figure, senses: &Senses, space: &Pose) -> Posture {
        let build = &figure.build;
        let hips = if self.hips == Vec3::ZERO {
            Vec3::Y * build.hips_height
        } else {
            self.hips * build.leg
        };
        let [pelvis, chest, head] = self.leans.map(|lean| turned(0.0, lean, 0.0));
        let hips = hips.with_y(hips.y.max(0.8 * build.trunk_radius));
        let mut posture = Posture { hips, pelvis, chest, head, ..Posture::default() };
        let ground = |left: f32, ahead: f32| {
            let point = vec3(left, 0.0, ahead * build.leg);
            let top = senses.top_near(space.to_world(point), senses.step_height());
            let point = top.map_or(point, |top| space.to_local(top.point));
            Spot { point, normal: Vec3::Y, collider: Default::default() }
        };
        let torso = figure.torso(&posture);
        for side in Side::BOTH {
            let (index, sign) = (side as usize, side.sign());
            let foot = foot_on_ground(
                build,
                &ground(1.3 * sign * build.hip_width, self.feet[index]),
                turned(9.0 * sign, 0.0, 0.0),
                self.heels[index],
            );
            posture.feet[index] = End { on: None, swivel: 0.2, ..foot };
            posture.hands[index] = match self.hands {
                Some(ahead) => End {
                    on: None,
                    hold: 0.0,
                    ..hand_on_lip(
                        build,
                        &ground(1.3 * sign * build.shoulder_width, ahead),
                        Vec3::Z,
                        1.0,
                    )
                },
                None => figure.swung(
                    &torso,
                    Extremity::Hand,
                    side,
                    vec3(0.8 * self.leans[1], HANGING_ARM[0], HANGING_ARM[1]),
                ),
            };
        }
        posture
    }
}
