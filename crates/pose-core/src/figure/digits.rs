//! Fingers and toes, and the way that a hand lies in the bind pose.

use glam::{Affine3A, Vec3};

use super::build::Build;
use super::limb::Limb;
use super::survey::Survey;
use crate::math::{aimed, arc};
use crate::skeleton::names::Part;
use crate::skeleton::{Extremity, Transform};

/// A bone that is nearer the wrist than this share of its finger's tip is in the palm.
const PALM_SHARE: f32 = 0.42;

/// For each radian of curl, how far each joint of a thumb bends.
const THUMB_CURL: f32 = 0.55;

/// A bone of a finger or a toe.
#[derive(Clone, Copy, Debug)]
pub(super) struct Digit {
    pub bone: usize,
    /// Its axis of turn, times the angle for each radian of curl.
    pub turn: Vec3,
    /// Its place across the hand, from 0 for the index finger to 1 for the little one, or -1 for the thumb.
    pub across: f32,
    /// How many joints of its finger come before it.
    pub rank: usize,
}

/// Tells `limb` of its hand or foot, and returns the bones that curl.
pub(super) fn measure(survey: &Survey, limb: &mut Limb) -> Vec<Digit> {
    match limb.kind {
        Extremity::Hand => fingers(survey, limb),
        Extremity::Foot => toes(survey, limb),
    }
}

fn toes(survey: &Survey, leg: &mut Limb) -> Vec<Digit> {
    let Some(ankle) = leg.end else { return Vec::new() };
    let ahead = |bone: usize| survey.places[bone].z - survey.places[ankle].z;
    let is_toe =
        |&bone: &usize| ahead(bone) > 0.03 && survey.meanings[bone].part != Some(Part::Helper);
    let toes: Vec<_> = survey.skeleton.children(ankle).filter(is_toe).collect();
    leg.knuckles = toes.iter().map(|&toe| ahead(toe)).reduce(f32::max);
    toes.into_iter().map(|bone| Digit { bone, turn: Vec3::X, across: 0.0, rank: 0 }).collect()
}

fn fingers(survey: &Survey, arm: &mut Limb) -> Vec<Digit> {
    let [_, elbow, wrist] = arm.rest.joints;
    let far = |bone: usize| survey.places[bone].distance(wrist);
    let mut chains = arm.end.map_or(Vec::new(), |hand| chains(survey, hand));
    let is_thumb =
        |chain: &Vec<usize>| chain.iter().any(|&it| survey.meanings[it].part == Some(Part::Thumb));
    let nearest =
        (0..chains.len()).min_by(|&a, &b| far(chains[a][0]).total_cmp(&far(chains[b][0])));
    let thumb = chains.iter().position(is_thumb).or(nearest.filter(|_| chains.len() > 1));
    let thumb_bones = thumb.map(|index| chains.remove(index)).unwrap_or_default();
    let thumb = thumb_bones.first().map(|&bone| survey.places[bone]);
    for chain in &mut chains {
        let tip = far(chain[chain.len() - 1]);
        chain.retain(|&bone| far(bone) >= PALM_SHARE * tip);
    }

    let knuckles: Vec<_> = chains.iter().map(|chain| survey.places[chain[0]]).collect();
    let middle =
        (!knuckles.is_empty()).then(|| knuckles.iter().sum::<Vec3>() / knuckles.len() as f32);
    let along = middle.map_or(wrist - elbow, |middle| middle - wrist);
    // In a T the palms face down, and in an A they have turned with the arms.
    let usual_back = arc(Vec3::X * arm.side.sign(), along) * Vec3::Y;
    let back = thumb.and_then(|thumb| {
        let by_nearness = |a: &&Vec3, b: &&Vec3| a.distance(thumb).total_cmp(&b.distance(thumb));
        let thumbward =
            *knuckles.iter().min_by(by_nearness)? - *knuckles.iter().max_by(by_nearness)?;
        (thumbward.cross(along) * arm.side.sign()).try_normalize()
    });
    arm.end_axes = aimed(along, back.unwrap_or(usual_back));
    arm.knuckles = middle.map(|middle| middle.distance(wrist));
    let [across, back, along] = Vec3::AXES.map(|axis| arm.end_axes * axis);
    let line = |chain: &[usize]| Some(survey.places[*chain.last()?] - survey.places[chain[0]]);
    let mut digits = Vec::new();
    let from_thumb = |chain: &[usize]| survey.places[chain[0]].dot(across) * arm.side.sign();
    chains.sort_by(|a, b| from_thumb(a).total_cmp(&from_thumb(b)));
    for (finger, chain) in chains.iter().enumerate() {
        // Fingers that are spread come together as they close.
        let spread = line(chain).and_then(Vec3::try_normalize).map_or(0.0, |it| it.dot(across));
        digits.extend(chain.iter().enumerate().map(|(rank, &bone)| Digit {
            bone,
            turn: across - back * spread * f32::from(rank == 0),
            across: finger as f32 / (chains.len() - 1).max(1) as f32,
            rank,
        }));
    }
    if let Some((own, knuckles)) =
        line(&thumb_bones).zip(middle).zip(thumb).map(|((own, middle), base)| (own, middle - base))
    {
        // It closes on the fingers as they come round under the knuckles.
        let axis =
            own.cross(knuckles + (along - back) * 0.3 * knuckles.length()).normalize_or_zero();
        let digit = |(rank, &bone)| Digit { bone, turn: axis * THUMB_CURL, across: -1.0, rank };
        digits.extend(thumb_bones.iter().enumerate().map(digit));
    }
    digits
}

/// The chains of bones from `hand` to each of its tips, if they are named as fingers or are many.
fn chains(survey: &Survey, hand: usize) -> Vec<Vec<usize>> {
    let skeleton = survey.skeleton;
    let is_tip = |&bone: &usize| {
        bone != hand && skeleton.is_under(bone, hand) && skeleton.children(bone).next().is_none()
    };
    let tips: Vec<_> = (hand..survey.places.len()).filter(is_tip).collect();
    let is_shared = |bone| tips.iter().filter(|&&tip| skeleton.is_under(tip, bone)).count() > 1;
    let chain = |&tip: &usize| {
        let mut chain: Vec<_> =
            skeleton.ancestry(tip).take_while(|&it| it != hand && !is_shared(it)).collect();
        chain.reverse();
        chain
    };
    let chains: Vec<_> = tips.iter().map(chain).collect();
    let is_named =
        |&bone: &usize| matches!(survey.meanings[bone].part, Some(Part::Finger | Part::Thumb));
    let are_many = chains.iter().filter(|chain| chain.len() > 1).count() > 2;
    chains
        .into_iter()
        .filter(|chain| chain.iter().any(is_named) || (are_many && chain.len() > 1))
        .collect()
}

/// See [`Figure::grip`](super::Figure::grip).
pub(super) fn grip(arm: &Limb, survey: &Survey, build: &Build) -> (usize, Transform) {
    let [across, back, along] = Vec3::AXES.map(|axis| arm.end_axes * axis);
    let in_fingers = if build.has_fingers { 1.4 * build.hand_radius } else { 0.0 };
    let place = arm.rest.joints[2] + along * build.palm - back * in_fingers;
    let held = Affine3A::from_rotation_translation(aimed(along, -across * arm.side.sign()), place);
    let bone = arm.holders()[2];
    let to_figure = Affine3A::from(survey.placement) * *survey.skeleton.matrix(bone);
    let (scale, rotation, translation) =
        (to_figure.inverse() * held).to_scale_rotation_translation();
    let transform = Transform { translation, rotation: rotation.normalize(), scale };
    (bone, Some(transform).filter(|&it| Affine3A::from(it).is_finite()).unwrap_or_default())
}
