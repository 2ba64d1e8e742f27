//! Hanging from a lip, and going hand over hand along it.

mod brace;
mod hop;
mod shape;

pub(super) use brace::foothold;
use brace::{Brace, Going};
use glam::Vec3;
pub(super) use hop::hop;
use ledge_core::Pose;
use shape::along_lip;
pub(super) use shape::{grip, hanging};

use super::contact::{hand_on_lip, lifted};
use super::stepping::{Pair, Rhythm, STILL_SPEED};
use super::{Act, Handover};
use crate::figure::{Build, Figure};
use crate::math::{Spring, follow, mix, ramp, turned};
use crate::posture::{Posture, Spot};
use crate::senses::{Lip, Senses};
use crate::skeleton::Side;

/// A limb is planted for over half of its cycle, so the other is never off with it.
const DUTY: f32 = 0.58;
/// A hand that is this far from its place takes a step. They differ, so that the two never go at once.
const ASTRAY: [f32; 2] = [0.07, 0.09];
/// How far a hand goes in a step, in arms and at most.
const REACH: [f32; 2] = [0.68, 0.38];
/// The seconds of two steps: the fewest, the most at rest, and the most from the speed that comes last.
const QUICKEST_SECONDS: f32 = 0.26;
const SLOWEST_SECONDS: [f32; 3] = [0.45, 0.85, 0.4];
/// The share of a step by which each hand keeps to its own side, or the one behind would land on the one ahead.
const APART: f32 = 0.15;
/// How far a step takes a hand up and back, and the share by which it opens.
const LIFT: [f32; 2] = [0.04, 0.025];
const OPENING: f32 = 0.6;
/// No hold is taken to move faster than this, and a shimmy is in full swing at the second speed.
const FASTEST_HOLD: f32 = 6.0;
const SHIMMY_SPEED: f32 = 0.6;
/// In a shimmy the arms bend to raise the body by this many of their lengths, and the head and the chest turn by these degrees.
const SHIMMY_RISE: f32 = 0.1;
const SHIMMY_LOOK: [f32; 2] = [50.0, 8.0];
const SHIMMY_TWIST: f32 = 8.0;
/// The radians by which a free and a braced body trail their hands for each unit of speed, up to the third number, and those by
/// which it sags on the side whose hand is off.
const TRAIL: [f32; 3] = [0.09, 0.035, 1.5];
const SAG: f32 = 0.05;
/// How fast, per second, each of these follows its goal.
const HOLD_RATE: f32 = 30.0;
const PACE_RATE: f32 = 8.0;
const ROLL_RATE: f32 = 14.0;
/// The most speed that a catch takes up, the shares of that inward and downward which become a swing, and the fastest swing.
const HARDEST_CATCH: f32 = 9.0;
const SWING_SHARES: [f32; 2] = [0.3, 0.25];
const FASTEST_SWING: f32 = 1.9;
/// The swing's hertz, its damping free and braced, and the share of it that braced feet leave.
const SWING_HERTZ: f32 = 0.85;
const SWING_DAMPING: [f32; 2] = [0.22, 0.8];
const BRACED_SWING: f32 = 0.3;
/// The arms give in a catch: the share of the fall that they take, their hertz and damping, and the most, in their lengths.
const DIP_SHARE: f32 = 0.3;
const DIP_SPRING: [f32; 2] = [2.0, 0.5];
const DEEPEST_DIP: f32 = 0.05;
/// The radians by which a breath sways it, and those of a breath that pass in a second.
const BREATH: [f32; 2] = [0.012, 2.1];

#[derive(Clone, Debug)]
pub(crate) struct Hang {
    hands: Pair,
    /// What each hand is on, or is bound for, and the way in from the edge there.
    grips: [(Spot, Vec3); 2],
    /// Where the lip's own places for the hands were, and how fast they go along it.
    homes: [Vec3; 2],
    velocities: [Vec3; 2],
    brace: Brace,
    /// Toward the wall, in radians, and down.
    swing: Spring,
    dip: Spring,
    /// The speed to the left, smoothed, and the body's lag behind it.
    pace: f32,
    roll: f32,
}

impl Hang {
    pub(super) fn begin(figure: &Figure, senses: &Senses, lip: &Lip, from: &Handover) -> Self {
        let (build, inward) = (&figure.build, lip.pose.rotation * Vec3::Z);
        let grips = Side::BOTH.map(|side| (grip(build, senses, lip, side), inward));
        let homes = grips.map(|grip| grip.0.point);
        let hips = hanging(figure, &lip.pose, lip.jut, 1.0, [0.0; 2]).hips;
        let is_caught = matches!(from.act, Some(Act::Air(_) | Act::Hop | Act::OnWall(_)));
        let blow =
            if is_caught { from.velocity.clamp_length_max(HARDEST_CATCH) } else { Vec3::ZERO };
        let swing = SWING_SHARES[0] * blow.dot(inward).max(0.0) + SWING_SHARES[1] * blow.y.abs();
        Self {
            hands: Pair::planted(homes),
            grips,
            homes,
            velocities: [Vec3::ZERO; 2],
            brace: Brace::begin(build, senses, lip, hips, is_caught),
            swing: Spring::kicked(swing.min(FASTEST_SWING)),
            dip: Spring::kicked(DIP_SHARE * blow.y.abs()),
            pace: 0.0,
            roll: 0.0,
        }
    }

    pub(super) fn carry(&mut self, drift: &Pose) {
        self.hands.carry(drift);
        self.brace.carry(drift);
        for side in 0..2 {
            let (grip, inward) = &mut self.grips[side];
            self.homes[side] = drift.to_world(self.homes[side]);
            for vector in [&mut grip.normal, inward, &mut self.velocities[side]] {
                *vector = drift.rotation * *vector;
            }
        }
    }

    /// Where the hands are, and how braced the feet are.
    pub(super) fn holds(&self) -> ([Spot; 2], f32) {
        (
            [0, 1].map(|side| Spot { point: self.hands.limbs[side].place, ..self.grips[side].0 }),
            self.brace.share,
        )
    }

    pub(super) fn pose(&mut self, figure: &Figure, senses: &Senses, lip: &Lip) -> Posture {
        let (build, dt, left) = (&figure.build, senses.dt, lip.pose.rotation * Vec3::X);
        let rhythm = self.move_hands(build, senses, lip);
        let ((grips, braced), speed) =
            (self.holds(), self.velocities[0].midpoint(self.velocities[1]).dot(left));
        follow(&mut self.pace, speed, PACE_RATE, dt);
        let trail = mix(TRAIL[0], TRAIL[1], braced) * self.pace.clamp(-TRAIL[2], TRAIL[2]);
        let sag = SAG * (self.hands.limbs[0].lift() - self.hands.limbs[1].lift());
        follow(&mut self.roll, -trail - sag, ROLL_RATE, dt);
        let swing =
            self.swing.advance(SWING_HERTZ, mix(SWING_DAMPING[0], SWING_DAMPING[1], braced), dt);
        let swing =
            swing * mix(1.0, BRACED_SWING, braced) + BREATH[0] * (senses.clock * BREATH[1]).sin();

        let mut posture = hanging(figure, &lip.pose, lip.jut, braced, [swing, self.roll]);
        let spread =
            grips[0].point.midpoint(grips[1].point) - self.homes[0].midpoint(self.homes[1]);
        let moving = ramp(0.0, SHIMMY_SPEED, self.pace.abs());
        let dip = self.dip.advance(DIP_SPRING[0], DIP_SPRING[1], dt).min(DEEPEST_DIP);
        posture.shift(spread / 2.0 + Vec3::Y * build.arm * (SHIMMY_RISE * moving - dip));
        let way = moving * self.pace.signum();
        posture.head = turned(SHIMMY_LOOK[0] * way, SHIMMY_LOOK[1] * moving, 0.0) * posture.head;
        posture.chest = turned(SHIMMY_TWIST * way, 0.0, 0.0) * posture.chest;
        posture.hands = [0, 1].map(|side| {
            let (hand, inward) = (self.hands.limbs[side], self.grips[side].1);
            let mut end = hand_on_lip(build, &grips[side], inward, 0.0);
            end.curl *= 1.0 - OPENING * hand.lift();
            lifted(end, hand.swing.is_some(), (Vec3::Y * LIFT[0] - inward * LIFT[1]) * hand.lift())
        });
        let going = Going { rhythm, speed, pace: self.pace, swing: self.swing.speed };
        self.brace.pose(build, senses, lip, &going, &mut posture);
        posture
    }

    fn move_hands(&mut self, build: &Build, senses: &Senses, lip: &Lip) -> Rhythm {
        let homes = Side::BOTH.map(|side| grip(build, senses, lip, side));
        for (side, home) in homes.iter().enumerate() {
            let velocity =
                ((home.point - self.homes[side]) / senses.dt).clamp_length_max(FASTEST_HOLD);
            follow(&mut self.velocities[side], velocity, HOLD_RATE, senses.dt);
            self.homes[side] = home.point;
        }
        let speed = self.velocities[0].length().midpoint(self.velocities[1].length());
        let (travel, left) = ((REACH[0] * build.arm).min(REACH[1]), lip.pose.rotation * Vec3::X);
        let slowest =
            mix(SLOWEST_SECONDS[0], SLOWEST_SECONDS[1], ramp(0.0, SLOWEST_SECONDS[2], speed));
        let seconds = (travel / (speed * DUTY)).clamp(QUICKEST_SECONDS, slowest);
        let rhythm = Rhythm { seconds, duty: DUTY, glide: 0.0, is_moving: speed > STILL_SPEED };
        let is_astray = [0, 1]
            .map(|side| self.hands.limbs[side].place.distance(self.homes[side]) > ASTRAY[side]);
        let first = Side::BOTH[usize::from(self.velocities[0].dot(left) < 0.0)];
        let (mut bound_for, apart) = (homes, APART * travel * ramp(0.0, SHIMMY_SPEED, speed));
        self.hands.advance(&rhythm, (first, is_astray), senses.dt, |side, seconds_left| {
            let (index, velocity) = (side as usize, self.velocities[side as usize]);
            let outward = velocity.normalize_or_zero() * velocity.dot(left).signum() * side.sign();
            bound_for[index] = along_lip(
                senses,
                &homes[index],
                velocity * rhythm.lead(seconds_left) + outward * apart,
            );
            bound_for[index].point
        });
        for ((grip, inward), (hand, goal)) in
            self.grips.iter_mut().zip(self.hands.limbs.iter().zip(bound_for))
        {
            if hand.share > 0.0 {
                *grip = Spot {
                    normal: grip.normal.lerp(goal.normal, hand.share).normalize_or(Vec3::Y),
                    ..goal
                };
                *inward =
                    inward.lerp(lip.pose.rotation * Vec3::Z, hand.share).normalize_or(Vec3::Z);
            }
        }
        rhythm
    }
}
