//! A skeleton, measured so that its axes, units and bind pose no longer matter.

mod build;
mod digits;
mod limb;
mod link;
mod retarget;
mod survey;
mod torso;
mod trunk;

pub(crate) use build::Build;
use digits::Digit;
use glam::{Affine3A, Quat, Vec3};
use ledge_core::Pose;
pub(crate) use limb::Limb;
pub(crate) use link::{Change, Region};
use link::{Drive, Link};
pub use retarget::Retarget;
use survey::Survey;
pub(crate) use torso::Torso;
use trunk::Trunk;

use crate::posture::{End, Posture};
use crate::skeleton::{BoneMap, Extremity, FigureError, Side, Skeleton, Transform};

/// The height of every figure in its own space, which all the lengths in this crate are written for.
pub(crate) const HEIGHT: f32 = 1.8;

/// A humanoid that is ready to be posed.
///
/// It needs an upper arm and a thigh on each side, and hips. A limb with no elbow or knee swings
/// as one piece.
#[derive(Clone, Debug)]
pub struct Figure {
    joints: BoneMap,
    /// From the model's space to the figure's.
    placement: Transform,
    links: Vec<Link>,
    /// Each bone in the bind pose. Like a posed bone, it is a place and a turn from that pose.
    rest: Vec<Pose>,
    trunk: Trunk,
    /// See [`Trunk::split`].
    spine: [Vec3; 2],
    /// In the order of [`Posture::LIMBS`].
    limbs: [Limb; 4],
    /// The bones of each limb's fingers or toes.
    digits: [Vec<Digit>; 4],
    /// The bone of each hand, and the transform under it of what that holds.
    grips: [(usize, Transform); 2],
    /// Some joint is under a bone that is scaled unevenly.
    is_stretched: bool,
    pub(crate) build: Build,
}

impl Figure {
    /// Measures `skeleton`, with `joints` as it [recognized](Skeleton::recognize) them or as corrected.
    ///
    /// # Errors
    /// If it is no humanoid.
    pub fn new(skeleton: &Skeleton, joints: &BoneMap) -> Result<Self, FigureError> {
        let survey = Survey::new(skeleton, joints)?;
        let mut limbs = Posture::LIMBS.map(|(kind, side)| Limb::new(&survey, kind, side));
        let trunk = Trunk::new(&survey);
        let mut links = Link::all(&survey);
        for bone in trunk.bones().chain(limbs.iter().flat_map(Limb::bones)) {
            links[bone].drive = Drive::Solved;
            for above in skeleton.ancestry(bone) {
                links[above].bears_solved = true;
            }
        }
        let digits = limbs.each_mut().map(|limb| digits::measure(&survey, limb));
        for (limb, digits) in digits.iter().enumerate() {
            for it in digits {
                links[it.bone].drive = Drive::Curled(limb, it.turn.into());
            }
        }
        for eye in survey::eyes(&survey).filter(|&it| !links[it].bears_solved).collect::<Vec<_>>() {
            links[eye].drive = Drive::Gazes;
        }
        let arms = limbs.iter().zip([Region::LeftArm, Region::RightArm]);
        let tops = arms.flat_map(|(limb, region)| limb.bones().map(move |bone| (bone, region)));
        let tops = Vec::from_iter(
            tops.chain(trunk.regions()).chain(survey.thighs.map(|it| (it, Region::Legs))),
        );
        for bone in 0..links.len() {
            let above = links[bone].parent.map_or(Region::Legs, |parent| links[parent].region);
            links[bone].region = tops.iter().find(|it| it.0 == bone).map_or(above, |it| it.1);
        }
        let rest = Vec::from_iter(
            survey.places.iter().map(|&position| Pose { position, ..Pose::default() }),
        );
        let is_uneven = |link: &Link| {
            let scale = link.rest.scale.abs();
            link.bears_solved && scale.max_element() > 1.001 * scale.min_element()
        };
        let build = Build::new(&survey, &limbs);
        Ok(Self {
            grips: [0, 1].map(|side| digits::grip(&limbs[side], &survey, &build)),
            is_stretched: links.iter().any(is_uneven),
            joints: survey.joints,
            placement: survey.placement,
            build,
            spine: trunk.split(&rest, &limbs),
            rest,
            links,
            trunk,
            limbs,
            digits,
        })
    }

    /// Its joints. If the names had the sides the wrong way round, these are put right.
    pub fn joints(&self) -> &BoneMap {
        &self.joints
    }

    /// From its soles to its crown, in the model's units.
    pub fn height(&self) -> f32 {
        HEIGHT / self.placement.scale.x
    }

    /// The transform that stands the model on the origin, `height` tall, with +Y up and facing +Z.
    pub fn standing(&self, height: f32) -> Transform {
        let (Transform { translation, rotation, scale }, size) = (self.placement, height / HEIGHT);
        Transform { translation: translation * size, rotation, scale: scale * size }
    }

    /// The bone of the hand on one `side`, and the transform under it for something that is held in the fist. That has its origin
    /// in the grip, its +Y toward the thumb as a blade goes, and its +Z toward the knuckles. It is sized for a figure 1.8 tall.
    pub fn grip(&self, side: Side) -> (usize, Transform) {
        self.grips[side as usize]
    }

    /// Whether poses place `bone`: it is a joint, a finger or a toe, or carries one. Any other is moved only by a clip, or by the gaze if it is an eye.
    pub fn poses(&self, bone: usize) -> bool {
        self.links
            .get(bone)
            .is_some_and(|link| link.bears_solved || matches!(link.drive, Drive::Curled(..)))
    }

    pub(crate) fn regions(&self) -> impl Iterator<Item = Region> {
        self.links.iter().map(|link| link.region)
    }

    pub(crate) fn rest(&self) -> &[Pose] {
        &self.rest
    }

    pub(crate) fn limb(&self, kind: Extremity, side: Side) -> &Limb {
        &self.limbs[2 * kind as usize + side as usize]
    }

    pub(crate) fn limbs(&self) -> &[Limb; 4] {
        &self.limbs
    }

    /// Where `posture` puts the limbs' roots and the head.
    pub(crate) fn torso(&self, posture: &Posture) -> Torso {
        self.trunk.pose(posture, &self.rest, &self.limbs, |_, _| {})
    }

    /// About where `posture` puts the shoulders, for a tenth of the work. The error grows with the bend of the back, to a centimetre.
    pub(crate) fn rough_shoulders(&self, posture: &Posture) -> [Vec3; 2] {
        let [lower, upper] = self.spine;
        let chest = posture.hips + posture.pelvis * lower;
        [0, 1].map(|side| {
            chest + posture.chest * (upper + self.rest[self.limbs[side].upper].position)
        })
    }

    /// Moves the hips so that the point between the shoulders is at `place`.
    pub(crate) fn put_shoulders(&self, posture: &mut Posture, place: Vec3) {
        posture.hips += place - self.torso(posture).shoulders();
    }

    /// An arm or a leg that holds nothing: swung forward, spread outward and bent, by `degrees`.
    pub(crate) fn swung(&self, torso: &Torso, kind: Extremity, side: Side, degrees: Vec3) -> End {
        self.swung_from(torso.root(kind, side), kind, side, degrees)
    }

    /// The same, from a `root` on a body that is turned by `frame`.
    pub(crate) fn swung_from(
        &self,
        (root, frame): (Vec3, Quat),
        kind: Extremity,
        side: Side,
        degrees: Vec3,
    ) -> End {
        let least_spread = if kind == Extremity::Hand { self.build.arm_spread } else { f32::MIN };
        self.limb(kind, side).swung(root, frame, degrees.with_y(degrees.y.max(least_spread)))
    }

    /// The bind pose, with the arms down.
    pub(crate) fn at_ease(&self) -> Posture {
        let posture = self.posture_of(&self.rest);
        let (torso, degrees) = (self.torso(&posture), Vec3::new(-3.0, 0.0, 13.0));
        Posture {
            hands: Side::BOTH.map(|side| self.swung(&torso, Extremity::Hand, side, degrees)),
            ..posture
        }
    }

    /// The joints among the bones, in the figure's space, given each bone's change from the bind pose.
    pub(crate) fn compose(&self, changes: &[Change], bones: &mut [Pose]) {
        let links = self.links.iter().zip(changes).enumerate();
        for (index, (link, change)) in links.filter(|(_, (link, _))| link.bears_solved) {
            bones[index] = link.follow(bones, change);
        }
    }

    /// The change from the bind pose that gives a bone the transform `local`.
    pub(crate) fn change_of(&self, bone: usize, local: &Transform) -> Change {
        self.links[bone].change_of(local)
    }

    pub(crate) fn rest_transforms(&self) -> impl Iterator<Item = Transform> {
        self.links.iter().map(|link| link.rest)
    }

    /// The posture that `bones` are in.
    pub(crate) fn posture_of(&self, bones: &[Pose]) -> Posture {
        let mut posture = self.trunk.posture_of(bones, &self.limbs);
        let frames = [posture.chest, posture.pelvis];
        for (end, limb) in posture.ends_mut().zip(&self.limbs) {
            *end = limb.end_in(bones, frames[limb.kind as usize]);
        }
        posture
    }

    /// Puts the joints among `bones` into `posture`, and gives all `transforms`. All that a posture does not say
    /// comes from `base`, which is what `changes` compose into.
    pub(crate) fn solve(
        &self,
        posture: &Posture,
        (changes, base): (&[Change], &[Pose]),
        bones: &mut [Pose],
        transforms: &mut [Transform],
    ) {
        let torso = self.trunk.pose(posture, base, &self.limbs, |bone, pose| bones[bone] = pose);
        let mut curls = [0.0; 4];
        for ((limb, end), curl) in self.limbs.iter().zip(posture.ends()).zip(&mut curls) {
            limb.pose(end, &torso, base, bones);
            *curl = end.curl;
        }
        for (index, link) in self.links.iter().enumerate() {
            let own = changes[index];
            let change = match link.drive {
                Drive::Solved => link.change_to(bones, &bones[index]),
                Drive::Gazes => Change { turn: posture.eyes * own.turn, ..own },
                Drive::Curled(limb, axis) if curls[limb] != 0.0 => {
                    // This is within a few percent of the true turn, and needs no sine.
                    let curl = (axis * (curls[limb] / 2.0)).extend(1.0).normalize();
                    Change { turn: own.turn * Quat::from_vec4(curl), ..own }
                }
                Drive::Follows | Drive::Curled(..) => own,
            };
            if link.drive != Drive::Solved && link.bears_solved {
                bones[index] = link.follow(bones, &change);
            }
            transforms[index] = link.transform(&change);
            if self.is_stretched && link.drive == Drive::Solved {
                self.pin(index, bones[index].position, transforms);
            }
        }
    }

    /// Moves `bone` to just `place`. A stretch above it stays with its axis when the bones between turn,
    /// which would make a limb longer or shorter.
    #[cold]
    fn pin(&self, bone: usize, place: Vec3, transforms: &mut [Transform]) {
        let above = std::iter::successors(self.links[bone].parent, |&it| self.links[it].parent);
        let to_model =
            above.fold(Affine3A::IDENTITY, |below, it| Affine3A::from(transforms[it]) * below);
        let local = (Affine3A::from(self.placement) * to_model).inverse().transform_point3(place);
        if local.is_finite() {
            transforms[bone].translation = local;
        }
    }
}
