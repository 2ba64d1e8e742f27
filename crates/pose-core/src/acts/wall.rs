//! Hands and feet on a wall: sliding down it, or scaling it in a game's own state.

use glam::{Vec3, vec3};
use ledge_core::Pose;
use player_fsm::State;

use super::contact::{foot_on_wall, hand_on_wall, lifted};
use super::stepping::{Pair, Rhythm};
use crate::figure::Figure;
use crate::math::{aimed, turned};
use crate::posture::{Posture, Spot};
use crate::senses::Senses;
use crate::skeleton::Side;

const DUTY: f32 = 0.55;

#[derive(Clone, Debug)]
pub(crate) struct OnWall {
    /// The hands and the feet.
    pairs: [Pair; 2],
    wall: Spot,
}

/// The wall that is within arm's length, in front of the belly.
pub(super) fn ahead(senses: &Senses) -> Option<Spot> {
    let wall = senses.ray(Vec3::Y * 0.45 * senses.crown(), Vec3::Z, 2.0 * senses.radius() + 0.15);
    wall.filter(|wall| wall.normal.z < -0.4)
}

impl OnWall {
    pub(super) fn begin(figure: &Figure, senses: &Senses) -> Self {
        let unseen = Spot {
            point: Vec3::Z * senses.radius(),
            normal: Vec3::NEG_Z,
            frame: Default::default(),
        };
        let mut act = Self {
            pairs: [Pair::planted([Vec3::ZERO; 2]); 2],
            wall: ahead(senses).unwrap_or(unseen),
        };
        act.pairs = act.homes(figure, 0.0).map(Pair::planted);
        act
    }

    pub(super) fn carry(&mut self, drift: &Pose) {
        self.pairs.iter_mut().for_each(|pair| pair.carry(drift));
    }

    /// The wall's own space: its origin is on the wall at the height of the soles.
    fn frame(&self) -> Pose {
        let rotation = aimed(-self.wall.normal.with_y(0.0), Vec3::Y);
        let inward = rotation * Vec3::Z;
        Pose { position: inward * self.wall.point.dot(inward), rotation }
    }

    /// The places of the hands and of the feet, with one side higher by `stagger`.
    fn homes(&self, figure: &Figure, stagger: f32) -> [[Vec3; 2]; 2] {
        let (build, frame) = (&figure.build, self.frame());
        let shoulders = build.hips_height + build.spine;
        let pair = |width: f32, height: f32, by: f32| {
            Side::BOTH.map(|side| {
                frame.to_world(vec3(side.sign() * width, height + side.sign() * by * stagger, 0.0))
            })
        };
        [
            pair(build.shoulder_width + 0.06, shoulders + 0.15 * build.hang.y, 0.4 * build.arm),
            pair(build.hip_width + 0.05, build.hips_height - 0.78 * build.leg, -0.08 * build.leg),
        ]
    }

    pub(super) fn pose(&mut self, figure: &Figure, senses: &Senses) -> Posture {
        self.wall = ahead(senses).unwrap_or(self.wall);
        let (build, frame, is_sliding) =
            (&figure.build, self.frame(), senses.state == State::WallSlide);
        let homes = self.homes(figure, f32::from(is_sliding));
        let velocity = senses.velocity.reject_from_normalized(self.wall.normal);
        let seconds = (0.8 * build.arm / (velocity.length() * DUTY).max(1e-3)).clamp(0.28, 0.8);
        let rhythm = Rhythm { seconds, duty: DUTY, glide: 0.0, is_moving: velocity.length() > 0.1 };
        for ((pair, homes), first) in self.pairs.iter_mut().zip(homes).zip(Side::BOTH) {
            let is_astray =
                [0, 1].map(|side| pair.limbs[side].place.distance(homes[side]) > 0.4 * build.arm);
            match is_sliding {
                true => *pair = Pair::planted(homes),
                false => {
                    pair.advance(&rhythm, (first, is_astray), senses.dt, |side, seconds_left| {
                        homes[side as usize] + velocity * (0.5 * DUTY * seconds + seconds_left)
                    })
                }
            }
        }

        let out = (0.54 * build.leg).max(build.trunk_radius + 0.05);
        let mut posture = Posture {
            hips: vec3(0.0, build.hips_height, -out),
            pelvis: turned(0.0, 4.0, 0.0),
            chest: turned(0.0, 10.0, 0.0),
            head: if is_sliding {
                turned(-40.0, 20.0, 0.0)
            } else {
                turned(0.0, -8.0 * velocity.y.clamp(-2.0, 2.5), 0.0)
            },
            ..Posture::default()
        };
        posture.carry(&frame);
        for side in Side::BOTH {
            let [hand, foot] = self.pairs.map(|pair| pair.limbs[side as usize]);
            let (spot, off) = (|point| Spot { point, ..self.wall }, self.wall.normal * 0.08);
            posture.hands[side as usize] = lifted(
                hand_on_wall(build, &spot(hand.place)),
                is_sliding || hand.swing.is_some(),
                off * hand.lift(),
            );
            posture.feet[side as usize] = lifted(
                foot_on_wall(build, &spot(foot.place), side),
                is_sliding || foot.swing.is_some(),
                off * foot.lift(),
            );
        }
        posture
    }
}
