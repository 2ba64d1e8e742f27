//! Playing one skeleton's poses on another.

use glam::{Quat, Vec3};
use ledge_core::Pose;

use super::{Change, Figure};
use crate::posture::Posture;
use crate::skeleton::{Extremity, Side, Transform};

/// Turns the poses of one humanoid into those of another, whatever their names, axes, bind poses and proportions.
///
/// Each limb keeps its direction and its bend, and feet that stood still on the ground do so again. Bones that are no part of
/// a body, such as a tail or a weapon, are left at rest.
#[derive(Clone, Debug)]
pub struct Retarget<'a> {
    source: Worked<'a>,
    target: Worked<'a>,
}

/// A figure, with room for each bone's change from the bind pose and for where that puts it.
#[derive(Clone, Debug)]
struct Worked<'a> {
    figure: &'a Figure,
    changes: Vec<Change>,
    bones: Vec<Pose>,
}

impl<'a> Retarget<'a> {
    /// One that takes the poses of `source` to `target`.
    pub fn new(source: &'a Figure, target: &'a Figure) -> Self {
        let [source, target] = [source, target].map(|figure| Worked {
            figure,
            changes: vec![Change::default(); figure.rest.len()],
            bones: figure.rest.clone(),
        });
        Self { source, target }
    }

    /// Writes to `target` the transforms of its bones for the pose that the `source` transforms have. Nothing is written unless
    /// both are as long as their skeletons.
    pub fn apply(&mut self, source: &[Transform], target: &mut [Transform]) {
        let (from, to) = (self.source.figure, self.target.figure);
        if (source.len(), target.len()) != (from.rest.len(), to.rest.len()) {
            return;
        }
        for (bone, (change, local)) in self.source.changes.iter_mut().zip(source).enumerate() {
            *change = from.change_of(bone, local);
        }
        from.compose(&self.source.changes, &mut self.source.bones);
        let own = from.posture_of(&self.source.bones);
        self.copy_digits();
        self.copy_collars(&own);
        to.compose(&self.target.changes, &mut self.target.bones);

        let (mut posture, mut solved) = (self.stood(&own), to.rest.clone());
        // Where a shoulder is depends a little on where its hand is.
        for _ in 0..3 {
            to.solve(&posture, (&self.target.changes, &self.target.bones), &mut solved, target);
            for side in Side::BOTH {
                let [source, target] = [from, to].map(|it| it.limb(Extremity::Hand, side));
                let (hand, shoulder) =
                    (own.hands[side as usize].place, self.source.bones[source.upper].position);
                posture.hands[side as usize].place = solved[target.upper].position
                    + (hand - shoulder) * target.length() / source.length();
            }
        }
    }

    /// The source's `own` posture, with the hips and the feet placed for the target's legs.
    fn stood(&self, own: &Posture) -> Posture {
        let [from, to] = [self.source.figure, self.target.figure].map(|it| &it.build);
        let ratio = to.leg / from.leg;
        let scaled =
            |place: Vec3| (place - Vec3::Y * from.ankle_height) * ratio + Vec3::Y * to.ankle_height;
        let mut posture = Posture { hips: scaled(own.hips), ..*own };
        for (side, foot) in Side::BOTH.into_iter().zip(&mut posture.feet) {
            // A foot that rolls must still do so on its own ball or heel, which may be far longer or shorter.
            let pitch = -(foot.turn * Vec3::Z).y;
            let rise = |build: &super::Build| {
                let pivot = Vec3::new(
                    0.0,
                    -build.ankle_height,
                    if pitch > 0.0 { build.ball } else { -build.heel },
                );
                let flat = crate::math::aimed((foot.turn * Vec3::Z).with_y(0.0), Vec3::Y);
                flat * pivot - foot.turn * pivot
            };
            let is_upright = crate::math::ramp(0.0, 0.4, (foot.turn * Vec3::Y).y);
            let wider = (foot.turn * Vec3::X).with_y(0.0)
                * side.sign()
                * (to.hip_width - from.hip_width * ratio);
            foot.place = scaled(foot.place) + wider + (rise(to) - rise(from) * ratio) * is_upright;
        }
        for hand in &mut posture.hands {
            hand.aim = 1.0;
        }
        posture
    }

    /// Bends each joint of a finger or a toe as far as its nearest match is bent.
    fn copy_digits(&mut self) {
        for (from, to) in self.source.figure.digits.iter().zip(&self.target.figure.digits) {
            for digit in to {
                let unlikeness = |it: &&super::Digit| {
                    4.0 * (it.across - digit.across).abs()
                        + it.rank.abs_diff(digit.rank) as f32 / 10.0
                };
                let Some(like) = from.iter().min_by(|a, b| unlikeness(a).total_cmp(&unlikeness(b)))
                else {
                    continue;
                };
                let turn = self.source.changes[like.bone].turn;
                let angle = 2.0 * (turn.xyz().dot(like.turn.normalize_or_zero()) / turn.w).atan();
                self.target.changes[digit.bone].turn =
                    Quat::from_scaled_axis(digit.turn.normalize_or_zero() * angle);
            }
        }
    }

    /// Swings each shoulder forward or back. How high it is follows from its arm.
    fn copy_collars(&mut self, own: &Posture) {
        for (from, to) in self.source.figure.limbs.iter().zip(&self.target.figure.limbs) {
            if let Some((from, to)) = from.collar.zip(to.collar) {
                let outward = own.chest.conjugate() * self.source.bones[from].rotation * Vec3::X;
                self.target.changes[to].turn = Quat::from_rotation_y((-outward.z).atan2(outward.x));
            }
        }
    }
}
