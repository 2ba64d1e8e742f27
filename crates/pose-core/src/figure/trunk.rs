//! The spine, the neck and the head.

use glam::{Quat, Vec3};
use ledge_core::Pose;

use super::limb::Limb;
use super::link::Region;
use super::survey::Survey;
use super::torso::Torso;
use crate::math::limited;
use crate::posture::Posture;
use crate::skeleton::{Extremity, Joint};

/// How far the chest turns from the pelvis, and the head from the chest, in degrees.
const SPINE_LIMIT: f32 = 70.0;
const NECK_LIMIT: f32 = 75.0;

/// Each bone of a chain, with its share of the turn from one end to the other.
type Chain = Vec<(usize, f32)>;

#[derive(Clone, Debug)]
pub(super) struct Trunk {
    /// From the hips to the chest.
    spine: Chain,
    /// From above the chest to the head, if there is one.
    neck: Chain,
    /// The middle of the head's bulk, from the last bone.
    head_middle: Vec3,
}

impl Trunk {
    pub(super) fn new(survey: &Survey) -> Self {
        let (skeleton, hips) = (survey.skeleton, survey.hips);
        let chest = survey.joints.get(Joint::Chest).unwrap_or(hips);
        // The bones up from `top` that are not also above `bottom`. A rig need not chain them.
        let chain = |bottom: usize, top: usize| {
            let own = |&bone: &usize| {
                let is_raised = bone == top || survey.places[bone].y >= survey.places[bottom].y;
                !skeleton.is_under(bottom, bone) && is_raised
            };
            let bones: Vec<_> = skeleton.ancestry(top).take_while(own).collect();
            let count = bones.len() as f32;
            bones
                .into_iter()
                .rev()
                .zip(1..)
                .map(|(bone, rank): (_, u16)| (bone, f32::from(rank) / count))
                .collect::<Chain>()
        };
        let spine = [vec![(hips, 0.0)], chain(hips, chest)].concat();
        let mut neck = survey.joints.get(Joint::Head).map_or(Vec::new(), |head| chain(chest, head));
        neck.retain(|(bone, _)| !spine.iter().any(|it| it.0 == *bone));
        let last = neck.last().or(spine.last()).map_or(hips, |it| it.0);
        Self { head_middle: super::survey::head(survey).0 - survey.places[last], spine, neck }
    }

    pub(super) fn bones(&self) -> impl Iterator<Item = usize> {
        self.spine.iter().chain(&self.neck).map(|&(bone, _)| bone)
    }

    /// The bones above the hips, each with its part of the body.
    pub(super) fn regions(&self) -> impl Iterator<Item = (usize, Region)> {
        let back = self.spine[1..].iter().map(|it| (it.0, Region::Back));
        back.chain(self.neck.iter().map(|it| (it.0, Region::Head)))
    }

    /// The hips, the chest, and the head or else the chest again.
    fn ends(&self) -> [usize; 3] {
        let chest = self.spine[self.spine.len() - 1].0;
        [self.spine[0].0, chest, self.neck.last().map_or(chest, |it| it.0)]
    }

    pub(super) fn posture_of(&self, bones: &[Pose], limbs: &[Limb; 4]) -> Posture {
        let [pelvis, chest, head] = self.ends().map(|bone| bones[bone].rotation);
        Posture { hips: hips_in(bones, limbs), pelvis, chest, head, ..Posture::default() }
    }

    /// The part of the way up the back that turns as the pelvis does, and the part that turns as the chest does, less the chest's own place.
    pub(super) fn split(&self, rest: &[Pose], limbs: &[Limb; 4]) -> [Vec3; 2] {
        let (mut from, mut share, mut parts) = (hips_in(rest, limbs), 0.0, [Vec3::ZERO; 2]);
        for &(bone, next) in &self.spine {
            let span = rest[bone].position - from;
            parts = [parts[0] + span * (1.0 - share), parts[1] + span * share];
            (from, share) = (rest[bone].position, next);
        }
        [parts[0], parts[1] - from]
    }

    /// Bends the trunk of `base` into `posture`, and tells `place` of each bone.
    pub(super) fn pose(
        &self,
        posture: &Posture,
        base: &[Pose],
        limbs: &[Limb; 4],
        mut place: impl FnMut(usize, Pose),
    ) -> Torso {
        let [hips, chest, head] = self.ends();
        let beyond = |below: Quat, turn: Quat, bone: usize, limit| {
            below * limited(below.conjugate() * turn * base[bone].rotation.conjugate(), limit)
        };
        let lower = posture.pelvis * base[hips].rotation.conjugate();
        let upper =
            if chest == hips { lower } else { beyond(lower, posture.chest, chest, SPINE_LIMIT) };
        let top = if head == chest { upper } else { beyond(upper, posture.head, head, NECK_LIMIT) };

        let base_hips = hips_in(base, limbs);
        let (mut from, mut at, mut turn) = (base_hips, posture.hips, lower);
        let mut bend = |chain: &Chain, start: Quat, end: Quat| {
            for &(bone, share) in chain {
                at += turn * (base[bone].position - from);
                (from, turn) = (base[bone].position, start.lerp(end, share));
                place(bone, Pose { position: at, rotation: turn * base[bone].rotation });
            }
            at
        };
        let at_chest = bend(&self.spine, lower, upper);
        let at_head = bend(&self.neck, upper, top);
        let root = |limb: &Limb| match limb.kind {
            Extremity::Hand => {
                at_chest + upper * (base[limb.upper].position - base[chest].position)
            }
            Extremity::Foot => posture.hips + lower * (base[limb.upper].position - base_hips),
        };
        Torso {
            roots: limbs.each_ref().map(root),
            head: at_head + top * base[head].rotation * self.head_middle,
            frames: [upper * base[chest].rotation, posture.pelvis],
            changes: [upper, lower],
        }
    }
}

fn hips_in(bones: &[Pose], limbs: &[Limb; 4]) -> Vec3 {
    bones[limbs[2].upper].position.midpoint(bones[limbs[3].upper].position)
}
