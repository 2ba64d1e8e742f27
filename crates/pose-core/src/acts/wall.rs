//! Hands and feet on a wall, a ladder or a pole.

use glam::{Quat, Vec3, vec3};
use ledge_core::Pose;

use super::contact::{
    FACING, foot_on_rung, foot_on_wall, hand_on_lip, hand_on_wall, hand_round, lifted,
};
use super::rungs::{RUNG_SPACING, Rungs};
use super::stepping::{Pair, Rhythm, STILL_SPEED};
use crate::figure::{Build, Figure};
use crate::math::{aimed, turned};
use crate::posture::{End, Posture, Spot};
use crate::senses::Senses;
use crate::skeleton::Side;

const DUTY: f32 = 0.55;
/// A descent that is faster than this is a slide.
const SLIDING_SPEED: f32 = 3.2;
/// A face within this many radii is upright. One that leans meets the capsule at this share of its height.
const UPRIGHT_RADII: f32 = 1.3;
const KNEE_SHARE: f32 = 0.42;
/// How fast, per second, the body takes up a lean.
const LEAN_RATE: f32 = 8.0;
/// A wall is felt for at this share of the crown, and this far past the capsule's width.
const BELLY: f32 = 0.45;
const FEELING: f32 = 0.15;
/// The feet are this many legs below the hips.
const FOOT_DROP: f32 = 0.78;
/// The share of its stagger that a climber keeps, and how many legs further apart its limbs are as it goes sideways.
const CLIMBING_STAGGER: f32 = 0.4;
const SIDLING: f32 = 0.13;
/// A step is this many arms long, two take between these seconds, and a limb that is this many arms from its place takes one.
const STEP: f32 = 0.8;
const SECONDS: [f32; 2] = [0.28, 0.8];
const ASTRAY: f32 = 0.4;
/// How far a step takes a limb off the wall, and how far the trunk keeps from that.
const LIFT: f32 = 0.08;
const TRUNK_GAP: f32 = 0.05;
/// The lean of the pelvis and of the chest, and how far a slider looks to the right and down, in degrees.
const LEANS: [f32; 2] = [4.0, 10.0];
const SLIDING_LOOK: [f32; 2] = [40.0, 20.0];
/// The degrees that a climber looks up for each unit of speed, and the speeds between which that counts.
const LOOK_AHEAD: (f32, [f32; 2]) = (8.0, [-2.0, 2.5]);
/// The curl of fingers on a rough wall.
const CRIMP: f32 = 0.5;
/// On a pole, a palm is this far round and behind its front, and faces and points this far back and up.
const POLE_RADIUS: f32 = 0.05;
const POLE_SLANT: f32 = 0.4;

/// Where a technique has the limbs. Each is to the side, up, and staggered between the left and the right.
struct Stance {
    /// From the shoulders, in their width and then a length, in the drop of a hang, and in arms.
    hands: ([f32; 2], f32, f32),
    /// From under the hips, in their width and then a length, and twice in legs.
    feet: ([f32; 2], f32, f32),
    /// How far the hips are from the wall, in legs.
    hips: f32,
}

const SLIDE: Stance =
    Stance { hands: ([1.0, 0.06], 0.15, 0.4), feet: ([1.0, 0.05], 0.0, -0.08), hips: 0.54 };
const SCALE: Stance =
    Stance { hands: ([1.0, 0.0], 0.4, 0.25), feet: ([1.0, 0.02], 0.06, -0.1), hips: 0.54 };
const SHIN: Stance =
    Stance { hands: ([0.0, 0.0], 0.35, 0.25), feet: ([0.0, 0.05], 0.1, -0.06), hips: 0.42 };

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Technique {
    Slide,
    /// Hand over hand, on a ladder or a wall.
    Scale,
    /// The same on a pole.
    Shin,
}

impl Technique {
    fn stance(self) -> Stance {
        match self {
            Self::Slide => SLIDE,
            Self::Scale => SCALE,
            Self::Shin => SHIN,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct OnWall {
    technique: Technique,
    /// The hands and the feet.
    pairs: [Pair; 2],
    wall: Spot,
    /// How far a ladder leans away, as a tangent.
    lean: f32,
    rungs: Option<Rungs>,
}

/// The wall that is within arm's length, in front of the belly.
pub(super) fn ahead(senses: &Senses) -> Option<Spot> {
    let wall =
        senses.ray(Vec3::Y * BELLY * senses.crown(), Vec3::Z, 2.0 * senses.radius() + FEELING);
    wall.filter(|wall| wall.normal.z < -FACING)
}

impl OnWall {
    pub(super) fn begin(technique: Technique, figure: &Figure, senses: &Senses) -> Self {
        let unseen = Spot {
            point: Vec3::Z * senses.radius(),
            normal: Vec3::NEG_Z,
            collider: Default::default(),
        };
        let mut act = Self {
            technique,
            pairs: [Pair::planted([Vec3::ZERO; 2]); 2],
            wall: senses.contact.or_else(|| ahead(senses)).unwrap_or(unseen),
            lean: 0.0,
            rungs: (technique == Technique::Scale).then(|| Rungs::of(senses)).flatten(),
        };
        act.lean = act.felt_lean(senses);
        let (rungs, space) = (act.rungs, act.space());
        let on_rung = |place| rungs.map_or(place, |it| it.nearest(senses, &space, place));
        act.pairs =
            act.homes(figure, CLIMBING_STAGGER).map(|homes| Pair::planted(homes.map(on_rung)));
        act
    }

    pub(super) fn carry(&mut self, drift: &Pose) {
        for pair in &mut self.pairs {
            pair.carry(drift);
        }
        if let Some(rungs) = &mut self.rungs {
            rungs.carry(drift);
        }
    }

    /// The wall's own space: its origin is on the wall at the height of the soles, and its Y goes up that.
    fn space(&self) -> Pose {
        let upright = aimed(-self.wall.normal.with_y(0.0), Vec3::Y);
        let inward = upright * Vec3::Z;
        let position = inward * (self.wall.point.dot(inward) - self.wall.point.y * self.lean);
        Pose { position, rotation: upright * Quat::from_rotation_x(self.lean.atan()) }
    }

    /// A face that is further from the hands than the capsule is must pass that, and the soles, lower down.
    fn felt_lean(&self, senses: &Senses) -> f32 {
        let (far, height) =
            (-self.wall.point.dot(self.wall.normal), self.wall.point.y.max(senses.crown() / 2.0));
        let past_the_knees =
            (far - UPRIGHT_RADII * senses.radius()) / (height - KNEE_SHARE * senses.crown());
        let past_the_soles = (far - senses.radius() / 2.0) / height;
        past_the_knees.min(past_the_soles).clamp(0.0, 1.0)
            * f32::from(self.technique == Technique::Scale && senses.contact.is_some())
    }

    /// The places of the hands and of the feet, with one side higher by `stagger`.
    fn homes(&self, figure: &Figure, stagger: f32) -> [[Vec3; 2]; 2] {
        let (build, space) = (&figure.build, self.space());
        let shoulders = build.hips_height + build.spine;
        let pair = |width: f32, height: f32, by: f32| {
            Side::BOTH.map(|side| {
                space.to_world(vec3(side.sign() * width, height + side.sign() * by * stagger, 0.0))
            })
        };
        let Stance { hands, feet, .. } = self.technique.stance();
        let width = |[share, more]: [f32; 2], own: f32| share * own + more;
        [
            pair(
                width(hands.0, build.shoulder_width),
                shoulders + hands.1 * build.hang.y,
                hands.2 * build.arm,
            ),
            pair(
                width(feet.0, build.hip_width),
                build.hips_height + (feet.1 - FOOT_DROP) * build.leg,
                feet.2 * build.leg,
            ),
        ]
    }

    fn spot(&self, point: Vec3) -> Spot {
        let normal =
            if self.lean > 0.0 { self.space().rotation * Vec3::NEG_Z } else { self.wall.normal };
        Spot { point, normal, ..self.wall }
    }

    fn hand(&self, build: &Build, point: Vec3, side: Side) -> End {
        let spot = self.spot(point);
        match self.technique {
            Technique::Slide => hand_on_wall(build, &spot),
            Technique::Scale if self.rungs.is_some() => {
                hand_on_lip(build, &Spot { normal: Vec3::Y, ..spot }, -spot.normal, 0.0)
            }
            Technique::Scale => End { curl: CRIMP, ..hand_on_wall(build, &spot) },
            Technique::Shin => {
                let aside = self.space().rotation * Vec3::X * side.sign();
                let normal = (aside + spot.normal * POLE_SLANT).normalize();
                hand_round(
                    build,
                    &Spot { point: point + (aside - spot.normal) * POLE_RADIUS, normal, ..spot },
                    Vec3::Y * POLE_SLANT - spot.normal,
                )
            }
        }
    }

    pub(super) fn pose(&mut self, figure: &Figure, senses: &Senses) -> Posture {
        self.wall = senses.contact.or_else(|| ahead(senses)).unwrap_or(self.wall);
        self.lean += (self.felt_lean(senses) - self.lean) * (LEAN_RATE * senses.dt).min(1.0);
        let (build, space) = (&figure.build, self.space());
        let is_sliding = self.technique == Technique::Slide || senses.velocity.y < -SLIDING_SPEED;
        let mut homes = self.homes(figure, if is_sliding { 1.0 } else { CLIMBING_STAGGER });
        // Limbs that go sideways keep apart, or they would cross.
        let apart = space.rotation
            * Vec3::X
            * SIDLING
            * build.leg
            * senses.velocity.x.abs().min(1.0)
            * f32::from(self.technique == Technique::Scale);
        for [left, right] in &mut homes {
            (*left, *right) = (*left + apart, *right - apart);
        }
        let velocity = senses.velocity.reject_from_normalized(space.rotation * Vec3::Z);
        let seconds = (STEP * build.arm / (velocity.length() * DUTY)).clamp(SECONDS[0], SECONDS[1]);
        let rhythm =
            Rhythm { seconds, duty: DUTY, glide: 0.0, is_moving: velocity.length() > STILL_SPEED };
        let rungs = self.rungs;
        for ((pair, homes), first) in self.pairs.iter_mut().zip(homes).zip(Side::BOTH) {
            let is_astray = [0, 1].map(|side| {
                pair.limbs[side].place.distance(homes[side])
                    > (ASTRAY * build.arm).max(senses.sized(RUNG_SPACING))
            });
            match is_sliding {
                true => *pair = Pair::planted(homes),
                false => {
                    pair.advance(&rhythm, (first, is_astray), senses.dt, |side, seconds_left| {
                        let even = homes[side as usize] + velocity * rhythm.lead(seconds_left);
                        rungs.map_or(even, |it| it.nearest(senses, &space, even))
                    })
                }
            }
        }

        if self.technique == Technique::Scale {
            self.pairs[1].keep_apart(space.rotation * Vec3::X, build.hip_width);
        }
        let out = (self.technique.stance().hips * build.leg).max(build.trunk_radius + TRUNK_GAP);
        let mut posture = Posture {
            hips: vec3(0.0, build.hips_height, -out),
            pelvis: turned(0.0, LEANS[0], 0.0),
            chest: turned(0.0, LEANS[1], 0.0),
            head: if is_sliding {
                turned(-SLIDING_LOOK[0], SLIDING_LOOK[1], 0.0)
            } else {
                turned(0.0, -LOOK_AHEAD.0 * velocity.y.clamp(LOOK_AHEAD.1[0], LOOK_AHEAD.1[1]), 0.0)
            },
            ..Posture::default()
        };
        posture.carry(&space);
        for side in Side::BOTH {
            let [hand, foot] = self.pairs.map(|pair| pair.limbs[side as usize]);
            let off = self.spot(hand.place).normal * LIFT;
            posture.hands[side as usize] = lifted(
                self.hand(build, hand.place, side),
                is_sliding || hand.swing.is_some(),
                off * hand.lift(),
            );
            posture.feet[side as usize] = lifted(
                match self.rungs.filter(|_| !is_sliding) {
                    Some(_) => foot_on_rung(build, &self.spot(foot.place), side),
                    None => foot_on_wall(build, &self.spot(foot.place), side),
                },
                is_sliding || foot.swing.is_some(),
                off * foot.lift(),
            );
        }
        posture
    }
}
