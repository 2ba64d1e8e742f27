//! Standing a skeleton up: which way is up and ahead, and how tall it is.

use glam::{Affine3A, Quat, Vec3};

use super::HEIGHT;
use crate::math::aimed;
use crate::skeleton::names::{Meaning, Part, words};
use crate::skeleton::{BoneMap, Extremity, FigureError, Joint, Side, Skeleton, Transform, bounds};

/// The gap that the trunk keeps from a wall.
pub(super) const BREATHING_ROOM: f32 = 0.03;

/// A direction within 30 degrees of one of the model's axes is that axis.
const AXIS_COSINE: f32 = 0.866;
/// A spine that is more than 60 degrees out of line with the legs is an animal's.
const UPRIGHT_COSINE: f32 = 0.5;

/// No hand is longer than this share of its arm.
const LONGEST_HAND: f32 = 0.6;

/// A skeleton in the figure's space.
pub(super) struct Survey<'a> {
    pub skeleton: &'a Skeleton,
    pub joints: BoneMap,
    pub placement: Transform,
    pub meanings: Vec<Meaning>,
    pub places: Vec<Vec3>,
    /// Each point, with the nearest joint at or above its bone. What is held or worn is left out.
    pub flesh: Vec<(Option<Joint>, Vec3)>,
    pub hips: usize,
    pub shoulders: [usize; 2],
    pub thighs: [usize; 2],
}

impl<'a> Survey<'a> {
    pub(super) fn new(skeleton: &'a Skeleton, joints: &BoneMap) -> Result<Self, FigureError> {
        let mut joints = checked(skeleton, joints)?;
        let up = up(skeleton, &joints)?;
        let mut left = across(skeleton, &joints)
            .reject_from_normalized(up)
            .normalize_or(up.any_orthonormal_vector());
        if toes(skeleton, &joints).dot(left.cross(up)) < 0.0 {
            (joints, left) = (mirrored(&joints), -left);
        }
        let ahead = snapped(left.cross(up)).reject_from_normalized(up);
        let rotation = aimed(ahead, up).conjugate();

        let meanings = skeleton.meanings();
        let mut flesh = owned_flesh(skeleton, &joints, &meanings);
        let placement = placement(skeleton, &joints, rotation, &flesh);
        let to_figure = Affine3A::from(placement);
        for (_, point) in &mut flesh {
            *point = to_figure.transform_point3(*point);
        }
        let places =
            (0..meanings.len()).map(|bone| to_figure.transform_point3(skeleton.place(bone)));
        Ok(Self {
            places: places.collect(),
            hips: joints.get(Joint::Hips).unwrap_or_default(),
            shoulders: joints.pair(Joint::Shoulder).unwrap_or_default(),
            thighs: joints.pair(Joint::Hip).unwrap_or_default(),
            skeleton,
            joints,
            placement,
            meanings,
            flesh,
        })
    }

    pub(super) fn between(&self, [left, right]: [usize; 2]) -> Vec3 {
        self.places[left].midpoint(self.places[right])
    }

    pub(super) fn flesh_of(&self, joint: Joint) -> impl Iterator<Item = Vec3> + Clone {
        self.flesh.iter().filter(move |(owner, _)| *owner == Some(joint)).map(|&(_, point)| point)
    }
}

/// `joints`, if they are enough and apart.
fn checked(skeleton: &Skeleton, joints: &BoneMap) -> Result<BoneMap, FigureError> {
    let joints = joints.within(skeleton.bones().len());
    let mut lacking = joints.lacking();
    lacking.retain(|joint| matches!(joint, Joint::Hips | Joint::Shoulder(_) | Joint::Hip(_)));
    if !lacking.is_empty() {
        return Err(FigureError::Lacks(lacking));
    }
    let of_limbs =
        Joint::ALL.iter().filter(|it| !matches!(it, Joint::Hips | Joint::Chest | Joint::Head));
    let placed: Vec<_> =
        of_limbs.filter_map(|&it| Some((it, skeleton.place(joints.get(it)?)))).collect();
    let size = bounds(placed.iter().map(|it| it.1)).map_or(0.0, |[low, high]| low.distance(high));
    for (index, &(joint, place)) in placed.iter().enumerate() {
        if let Some(&(other, _)) =
            placed[..index].iter().find(|it| it.1.distance(place) <= 1e-3 * size)
        {
            return Err(FigureError::SamePlace(other, joint));
        }
    }
    Ok(joints)
}

fn between(skeleton: &Skeleton, joints: &BoneMap, joint: fn(Side) -> Joint) -> Option<Vec3> {
    joints.pair(joint).map(|[left, right]| skeleton.place(left).midpoint(skeleton.place(right)))
}

pub(super) fn snapped(direction: Vec3) -> Vec3 {
    let axis = Vec3::AXES[direction.abs().max_position()];
    let along = direction.dot(axis);
    if along.abs() > AXIS_COSINE { axis * along.signum() } else { direction }
}

fn up(skeleton: &Skeleton, joints: &BoneMap) -> Result<Vec3, FigureError> {
    let place = |joint| between(skeleton, joints, joint);
    let hips = place(Joint::Hip).unwrap_or_default();
    let spine = place(Joint::Shoulder).unwrap_or_default() - hips;
    let legs = place(Joint::Ankle).or(place(Joint::Knee)).map_or(spine, |feet| hips - feet);
    let is_upright = spine.normalize_or_zero().dot(legs.normalize_or_zero()) > UPRIGHT_COSINE;
    is_upright.then(|| snapped((spine + legs).normalize())).ok_or(FigureError::NotUpright)
}

/// From the right to the left.
fn across(skeleton: &Skeleton, joints: &BoneMap) -> Vec3 {
    let pairs = [Joint::Shoulder, Joint::Hip].into_iter().filter_map(|joint| joints.pair(joint));
    pairs.map(|[left, right]| skeleton.place(left) - skeleton.place(right)).sum()
}

/// From the ankles to the bones that are named as their toes.
fn toes(skeleton: &Skeleton, joints: &BoneMap) -> Vec3 {
    let meanings = skeleton.meanings();
    let toe = |ankle| skeleton.children(ankle).find(|&bone| meanings[bone].part == Some(Part::Toe));
    let ankles = joints.pair(Joint::Ankle).into_iter().flatten();
    ankles.filter_map(|ankle| Some(skeleton.place(toe(ankle)?) - skeleton.place(ankle))).sum()
}

fn mirrored(joints: &BoneMap) -> BoneMap {
    let mut swapped = *joints;
    for (kind, side) in crate::posture::Posture::LIMBS {
        for (joint, other) in kind.joints(side).into_iter().zip(kind.joints(side.other())) {
            swapped.set(joint, joints.get(other));
        }
    }
    swapped
}

fn owned_flesh(
    skeleton: &Skeleton,
    joints: &BoneMap,
    meanings: &[Meaning],
) -> Vec<(Option<Joint>, Vec3)> {
    let joint_at =
        |bone| Joint::ALL.iter().copied().rfind(|&joint| joints.get(joint) == Some(bone));
    let mut flesh = Vec::new();
    for (bone, meaning) in meanings.iter().enumerate() {
        let owner = skeleton.ancestry(bone).find_map(|above| Some((above, joint_at(above)?)));
        let is_held = match owner {
            Some((wrist, Joint::Wrist(side))) if wrist != bone => {
                !is_hand(skeleton, joints, side, bone, meaning)
            }
            _ => false,
        };
        let is_gear = meaning.part == Some(Part::Gear) && owner.is_none_or(|it| it.0 != bone);
        if !(is_held || is_gear) {
            flesh.extend(skeleton.flesh(bone).iter().map(|&point| (owner.map(|it| it.1), point)));
        }
    }
    flesh
}

/// Whether a `bone` under a wrist is part of the hand. If its name does not tell, its size does.
fn is_hand(
    skeleton: &Skeleton,
    joints: &BoneMap,
    side: Side,
    bone: usize,
    meaning: &Meaning,
) -> bool {
    let place = |joint| joints.get(joint).map_or(Vec3::ZERO, |it| skeleton.place(it));
    let wrist = place(Joint::Wrist(side));
    let longest = LONGEST_HAND * wrist.distance(place(Joint::Shoulder(side)));
    match meaning.part {
        Some(Part::Finger | Part::Thumb | Part::End(Extremity::Hand)) => meaning.side.is_some(),
        Some(_) => false,
        None => skeleton.flesh(bone).iter().all(|point| point.distance(wrist) < longest),
    }
}

/// The transform that puts the soles at the origin, under the hips, and the crown at [`HEIGHT`].
fn placement(
    skeleton: &Skeleton,
    joints: &BoneMap,
    rotation: Quat,
    flesh: &[(Option<Joint>, Vec3)],
) -> Transform {
    let place = |joint| between(skeleton, joints, joint).map(|place| rotation * place);
    let (hips, shoulders) =
        (place(Joint::Hip).unwrap_or_default(), place(Joint::Shoulder).unwrap_or_default());
    let spine = shoulders.y - hips.y;
    let is_body = |owner| {
        !matches!(owner, None | Some(Joint::Shoulder(_) | Joint::Elbow(_) | Joint::Wrist(_)))
    };
    let body = bounds(flesh.iter().filter(|it| is_body(it.0)).map(|it| rotation * it.1));
    // With no flesh, the rest of the height is guessed from an adult's proportions.
    let sole = place(Joint::Ankle)
        .map_or(hips.y - 1.7 * spine, |ankles| ankles.y - 0.1 * (hips.y - ankles.y));
    let head = joints.get(Joint::Head).map(|head| (rotation * skeleton.place(head)).y);
    let crown = head.map_or(shoulders.y + 0.7 * spine, |head| head + 0.14 * (head - sole));
    let whole = body.filter(|[low, high]| low.y < hips.y && high.y > shoulders.y);
    let (sole, crown) = whole.map_or((sole, crown), |[low, high]| (low.y, high.y));
    let scale = HEIGHT / (crown.max(shoulders.y) - sole);
    Transform { translation: -hips.with_y(sole) * scale, rotation, scale: Vec3::splat(scale) }
}

/// The middle and the radius of what is above the shoulders.
pub(super) fn head(survey: &Survey) -> (Vec3, f32) {
    let shoulders = survey.between(survey.shoulders);
    let chin = survey.joints.get(Joint::Head).map_or(shoulders.y, |head| survey.places[head].y);
    let Some([low, high]) = bounds(trunk_flesh(survey).filter(|point| point.y > chin)) else {
        let radius = (HEIGHT - chin).max(0.1) / 2.0;
        return (shoulders.with_y(HEIGHT - radius), radius);
    };
    // A hat or an aerial makes it taller, and not deeper.
    let radius = (high.z - low.z).min(high.x - low.x) / 2.0;
    (
        low.midpoint(high).with_y(low.y + radius.min((high.y - low.y) / 2.0)),
        radius + BREATHING_ROOM / 2.0,
    )
}

pub(super) fn trunk_flesh<'a>(survey: &'a Survey) -> impl Iterator<Item = Vec3> + Clone + use<'a> {
    [Joint::Hips, Joint::Chest, Joint::Head].into_iter().flat_map(|joint| survey.flesh_of(joint))
}

/// The bones in the head that are named as a left or a right eye.
pub(super) fn eyes<'a>(survey: &'a Survey) -> impl Iterator<Item = usize> + use<'a> {
    let (skeleton, (middle, radius)) = (survey.skeleton, head(survey));
    let is_eye = move |&bone: &usize| {
        let (meaning, words) = (survey.meanings[bone], words(&skeleton.bones()[bone].name));
        let is_round_it =
            |word: &String| ["lid", "brow", "lash"].iter().any(|it| word.contains(it));
        words.iter().any(|word| word == "eye" || word == "eyeball")
            && !words.iter().any(is_round_it)
            && meaning.side.is_some()
            && meaning.part != Some(Part::Helper)
            && survey.places[bone].distance(middle) < 2.0 * radius
            && survey.joints.get(Joint::Head).is_some_and(|head| skeleton.is_under(bone, head))
    };
    (0..survey.places.len()).filter(is_eye)
}
