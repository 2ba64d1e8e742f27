//! Two hands or two feet that take turns: each stays planted until its time comes, then swings on.

use glam::Vec3;
use ledge_core::Pose;

use crate::math::{mix, ramp};
use crate::skeleton::Side;

/// From rest, the first step is a short one: it starts this far through its cycle.
const FIRST_PHASE: f32 = 0.68;
/// A limb that was not lifted by this phase waits for its next turn.
const LAST_LIFT: f32 = 0.86;
/// No tick takes more than this share of a cycle, or a step would be missed.
const LONGEST_TICK: f32 = 0.3;
/// The parts of a swing in which a limb rises and comes down, and the first share of it, which brings that in from nothing.
const RISING: [f32; 2] = [-0.1, 0.4];
const FALLING: [f32; 2] = [1.05, 0.45];
const LEAVING: f32 = 0.05;
/// A climber who is slower than this is at rest.
pub(super) const STILL_SPEED: f32 = 0.1;

#[derive(Clone, Copy, Debug)]
pub(super) struct Rhythm {
    /// The time of two steps.
    pub seconds: f32,
    /// The share of it that each limb is planted.
    pub duty: f32,
    /// At 0 a swing starts and ends at rest. More keeps it from trailing and then racing ahead.
    pub glide: f32,
    /// Whether the body is going somewhere.
    pub is_moving: bool,
}

impl Rhythm {
    /// The seconds until the body is over a limb that lands in `seconds_left`.
    pub(super) fn lead(&self, seconds_left: f32) -> f32 {
        self.duty * self.seconds / 2.0 + seconds_left
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stepper {
    /// On its surface, or over it in a swing.
    pub place: Vec3,
    /// How far through a swing it is.
    pub swing: Option<f32>,
    /// The share of the way that was left which the latest tick covered.
    pub share: f32,
    /// The length of its latest swing, as a share of a whole one.
    pub fullness: f32,
}

impl Stepper {
    /// How high it is in a swing, from 0 to 1 and back.
    pub(super) fn lift(&self) -> f32 {
        self.swing.map_or(0.0, |t| {
            ramp(RISING[0], RISING[1], t) * ramp(FALLING[0], FALLING[1], t) * (t / LEAVING).min(1.0)
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Pair {
    pub limbs: [Stepper; 2],
    /// The left lands at 0 and the right at a half.
    pub phase: f32,
    pub is_resting: bool,
}

impl Pair {
    pub(super) fn planted(places: [Vec3; 2]) -> Self {
        Self {
            limbs: places.map(|place| Stepper { place, ..Stepper::default() }),
            phase: 0.0,
            is_resting: true,
        }
    }

    pub(super) fn carry(&mut self, drift: &Pose) {
        for limb in &mut self.limbs {
            limb.place = drift.to_world(limb.place);
        }
    }

    /// Stops a limb that swings `gap` short of passing the other, along the unit vector `left`.
    pub(super) fn keep_apart(&mut self, left: Vec3, gap: f32) {
        let lacking = (gap - (self.limbs[0].place - self.limbs[1].place).dot(left)).max(0.0);
        for (side, limb) in Side::BOTH.into_iter().zip(&mut self.limbs) {
            limb.place += left * side.sign() * lacking * limb.share;
        }
    }

    /// Moves on by `dt`. A limb that `is_astray` steps even at a standstill, and `first` leads from
    /// rest. `goal` gives the place where a limb that has some seconds to go should land.
    pub(super) fn advance(
        &mut self,
        rhythm: &Rhythm,
        (first, is_astray): (Side, [bool; 2]),
        dt: f32,
        mut goal: impl FnMut(Side, f32) -> Vec3,
    ) {
        let is_due = is_astray.map(|is_astray| is_astray || rhythm.is_moving);
        let was_resting = self.is_resting;
        self.is_resting = (0..2).all(|side| !is_due[side] && self.limbs[side].swing.is_none());
        for limb in &mut self.limbs {
            limb.share = 0.0;
        }
        if self.is_resting {
            return;
        }
        if was_resting {
            let first = if is_due[first as usize] { first } else { first.other() };
            self.phase = (FIRST_PHASE + 0.5 * f32::from(first as u8)).fract();
        }
        let step = (dt / rhythm.seconds).min(LONGEST_TICK);
        for (side, limb) in Side::BOTH.into_iter().zip(&mut self.limbs) {
            let phase = (self.phase + 0.5 * f32::from(side as u8)).fract();
            let lifts = is_due[side as usize] && phase + step > rhythm.duty && phase < LAST_LIFT;
            let (from, before) = match limb.swing {
                Some(before) => (phase, before),
                None if lifts => {
                    limb.fullness = ((1.0 - phase) / (1.0 - rhythm.duty)).min(1.0);
                    (phase.max(rhythm.duty), 0.0)
                }
                None => continue,
            };
            let after = mix(before, 1.0, ((phase + step - from) / (1.0 - from)).min(1.0));
            let eased = |t: f32| mix(ramp(0.0, 1.0, t), t, rhythm.glide);
            limb.share =
                ((eased(after) - eased(before)) / (1.0 - eased(before)).max(f32::EPSILON)).min(1.0);
            let seconds_left = (1.0 - phase - step) * rhythm.seconds;
            limb.place = limb.place.lerp(goal(side, seconds_left), limb.share);
            limb.swing = (phase + step < 1.0).then_some(after);
        }
        self.phase = (self.phase + step).fract();
    }
}
