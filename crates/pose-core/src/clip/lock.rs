//! Keeping a clip's planted feet still, and on the ground that is really there.

use glam::Vec3;

use super::steps::slip;
use crate::figure::Figure;
use crate::math::{arc, follow};
use crate::posture::{End, Posture};
use crate::senses::Senses;

/// The furthest that a foot is held from where its clip has it, in legs.
const LONGEST_HOLD: f32 = 0.3;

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
        planted: [bool; 2],
    ) {
        let (leg, dt) = (figure.build.leg, senses.dt);
        let mut lowest = 0.0f32;
        for side in 0..2 {
            let foot = &mut clip.feet[side];
            let lock = self.feet[side].get_or_insert_with(|| {
                let offset =
                    (posed.feet[side].place - foot.place).with_y(0.0) * f32::from(planted[side]);
                Lock { last: *foot, offset, height: 0.0, normal: Vec3::Y }
            });
            if planted[side] {
                let place = lock.last.place + lock.offset;
                lock.offset += (senses.drift.to_world(place) - place).with_y(0.0)
                    - slip(figure, &lock.last, foot);
                lock.offset = lock.offset.clamp_length_max(LONGEST_HOLD * leg);
            } else {
                follow(&mut lock.offset, Vec3::ZERO, 14.0, dt);
            }
            lock.last = *foot;
            foot.place += lock.offset;

            let ground =
                senses.top_near(foot.place.with_y(0.0), senses.step_height().min(0.6 * leg));
            lock.height += senses.drift.position.y * f32::from(planted[side]);
            follow(&mut lock.height, ground.map_or(0.0, |ground| ground.point.y), 30.0, dt);
            follow(&mut lock.normal, ground.map_or(Vec3::Y, |ground| ground.normal), 20.0, dt);
            foot.place.y += lock.height;
            foot.turn = arc(Vec3::Y, lock.normal) * foot.turn;
            lowest = lowest.min(lock.height);
        }
        follow(&mut self.sink, lowest.max(-0.4 * leg), 15.0, dt);
        clip.hips.y += self.sink;
        clip.hands.iter_mut().for_each(|hand| hand.place.y += self.sink);
    }
}
