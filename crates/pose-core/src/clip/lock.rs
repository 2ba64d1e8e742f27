//! Keeping a clip's planted feet still, and on the ground that is really there.

use glam::Vec3;

use super::steps::{slip, sole};
use crate::figure::Figure;
use crate::math::{aimed, arc, follow, ramp};
use crate::posture::{End, Posture};
use crate::senses::Senses;

/// The furthest that a foot is held from where its clip has it, in legs.
const LONGEST_HOLD: f32 = 0.3;
/// The share of its roll that a planted foot loses.
const FLATTENING: f32 = 0.75;
/// Between these lengths of its leg a foot can be pressed flat, and between these cosines it is level enough to tell a heading.
const SLACK: [f32; 2] = [1.25, 0.95];
const LEVEL: [f32; 2] = [0.3, 0.7];
/// In legs: the furthest that the ground is felt for, the longest that a leg gets, and the most that the hips come down.
const HIGHEST_STEP: f32 = 0.6;
const STRAIGHT: f32 = 0.995;
const DEEPEST_SINK: f32 = 0.4;
/// How fast, per second, each of these follows its goal.
const RELEASE_RATE: f32 = 14.0;
const WEIGHT_RATE: f32 = 30.0;
const HEIGHT_RATE: f32 = 30.0;
const SLOPE_RATE: f32 = 20.0;
const SINK_RATE: f32 = 25.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Locks {
    feet: [Option<Lock>; 2],
    /// How far the hips are lowered to uneven ground.
    sink: f32,
}

#[derive(Clone, Copy, Debug)]
struct Lock {
    /// The foot as the clip last had it.
    last: End,
    /// From there to where it is shown, level, and the ground there.
    offset: Vec3,
    height: f32,
    normal: Vec3,
    /// From 0 in a swing to 1 once it bears weight.
    weight: f32,
}

impl Locks {
    /// Corrects the feet of a `clip` that are `planted`. A foot that is planted from the start stays
    /// where it was `posed`.
    pub(super) fn apply(
        &mut self,
        figure: &Figure,
        senses: &Senses,
        clip: &mut Posture,
        posed: &Posture,
        (planted, is_stepping): ([bool; 2], bool),
    ) {
        let (leg, dt) = (figure.build.leg, senses.dt);
        let hips = [1.0, -1.0]
            .map(|left| clip.hips + clip.pelvis * Vec3::X * left * figure.build.hip_width);
        let mut lowest = 0.0f32;
        for side in 0..2 {
            let foot = &mut clip.feet[side];
            let lock = self.feet[side].get_or_insert_with(|| {
                let offset =
                    (posed.feet[side].place - foot.place).with_y(0.0) * f32::from(planted[side]);
                Lock { last: *foot, offset, height: 0.0, normal: Vec3::Y, weight: 0.0 }
            });
            if planted[side] {
                let place = lock.last.place + lock.offset;
                lock.offset += (senses.drift.to_world(place) - place).with_y(0.0)
                    - slip(figure, &lock.last, foot);
                lock.offset = lock.offset.clamp_length_max(LONGEST_HOLD * leg);
            } else {
                follow(&mut lock.offset, Vec3::ZERO, RELEASE_RATE, dt);
            }
            lock.last = *foot;
            foot.place += lock.offset;
            follow(&mut lock.weight, f32::from(planted[side]), WEIGHT_RATE, dt);
            if is_stepping {
                press_flat(figure, foot, hips[side], lock.weight);
            }

            let ground = senses
                .top_near(foot.place.with_y(0.0), senses.step_height().min(HIGHEST_STEP * leg));
            lock.height += senses.drift.position.y * f32::from(planted[side]);
            follow(&mut lock.height, ground.map_or(0.0, |ground| ground.point.y), HEIGHT_RATE, dt);
            follow(
                &mut lock.normal,
                ground.map_or(Vec3::Y, |ground| ground.normal),
                SLOPE_RATE,
                dt,
            );
            foot.place.y += lock.height;
            foot.turn = arc(Vec3::Y, lock.normal) * foot.turn;
            // The hips come down to a foot that is lower, or that was pressed flat.
            let short = foot.place.distance(hips[side]) - STRAIGHT * leg;
            lowest = lowest.min(lock.height).min(-short * lock.weight);
        }
        follow(&mut self.sink, lowest.max(-DEEPEST_SINK * leg), SINK_RATE, dt);
        clip.hips.y += self.sink;
        for hand in &mut clip.hands {
            hand.place.y += self.sink;
        }
    }
}

/// Rolls a `foot` that bears `weight` down toward its whole sole, as far as the leg from `hip` reaches.
fn press_flat(figure: &Figure, foot: &mut End, hip: Vec3, weight: f32) {
    let flat = End { turn: aimed((foot.turn * Vec3::Z).with_y(0.0), Vec3::Y), ..*foot };
    let (rolled, level) = (sole(figure, foot), sole(figure, &flat));
    let lower = usize::from(rolled[1].y < rolled[0].y);
    let flat = End { place: flat.place + rolled[lower] - level[lower], ..flat };
    let slack = ramp(SLACK[0], SLACK[1], flat.place.distance(hip) / figure.build.leg);

    let is_level = ramp(LEVEL[0], LEVEL[1], (foot.turn * Vec3::Y).y);
    *foot = foot.lerp(&flat, FLATTENING * weight * slack * is_level);
}
