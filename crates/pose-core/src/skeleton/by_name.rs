//! Finding joints by what their bones are called.

use super::names::{Meaning, Part, meanings};
use super::{BoneMap, Extremity, Joint, Side, Skeleton};

/// The named bones that move flesh, parents first. So of a limb that is split in two, the first
/// half comes first.
struct Candidates<'a> {
    skeleton: &'a Skeleton,
    named: Vec<(usize, Meaning)>,
}

impl Skeleton {
    pub(crate) fn meanings(&self) -> Vec<Meaning> {
        meanings(self.bones().iter().map(|bone| bone.name.as_str()))
    }
}

impl<'a> Candidates<'a> {
    fn new(skeleton: &'a Skeleton) -> Self {
        let bearers = skeleton.bearers();
        // The last joint of a limb may have no vertex of its own.
        let counts = |bone: usize| {
            bearers[bone]
                || skeleton.bones()[bone]
                    .parent
                    .is_some_and(|parent| !skeleton.flesh(parent).is_empty())
        };
        let named = skeleton.meanings().into_iter().enumerate().filter(|&(bone, _)| counts(bone));
        Self { skeleton, named: named.collect() }
    }

    fn all(&self, part: Part, side: Option<Side>) -> impl Iterator<Item = usize> + Clone {
        let wanted = Meaning { part: Some(part), side };
        self.named.iter().filter(move |(_, meaning)| *meaning == wanted).map(|&(bone, _)| bone)
    }

    /// The first of `bones` that leads to `end`, or else the first with flesh of its own, or any.
    fn best(
        &self,
        mut bones: impl Iterator<Item = usize> + Clone,
        end: Option<usize>,
    ) -> Option<usize> {
        let leads = |&bone: &usize| end.is_some_and(|end| self.skeleton.is_under(end, bone));
        let is_fleshed = |&bone: &usize| !self.skeleton.flesh(bone).is_empty();
        bones.clone().find(leads).or(bones.clone().find(is_fleshed)).or(bones.next())
    }

    /// The root, the middle and the end of a limb.
    fn limb(&self, kind: Extremity, side: Side) -> [Option<usize>; 3] {
        let all = |part| self.all(part, Some(side));
        let vague = if kind == Extremity::Hand { Part::Shoulder } else { Part::Hips };
        // A limb that was extruded from one bone has that one's name all the way, so only its shape tells.
        let counts = [Part::Upper(kind), Part::Limb(kind), Part::Lower(kind), Part::End(kind)]
            .map(|part| all(part).count());
        if matches!(
            (counts, all(vague).count()),
            ([0, 0, 0, (3..)] | [0, 0, (3..), 0], _) | ([0, 0, 0, 0], 3..)
        ) {
            return [None; 3];
        }
        // The last hand is under any wrist, and under the bones that deform where a rig has several.
        let deepest =
            all(Part::End(kind)).filter(|&end| !self.skeleton.flesh(end).is_empty()).last();
        let end = self.best(all(Part::End(kind)), deepest);
        let lower = self.best(all(Part::Lower(kind)), end);
        let upper = [Part::Upper(kind), Part::Limb(kind), vague]
            .into_iter()
            .find_map(|part| self.best(all(part), lower.or(end)));
        let halves = all(Part::Limb(kind)).filter(|&bone| Some(bone) != upper);
        let below_upper =
            halves.filter(|&bone| upper.is_some_and(|it| self.skeleton.is_under(bone, it)));
        match lower.or(self.best(below_upper, end)) {
            // With "hip" and "leg", or "shoulder" and "arm", alone before an end, those are its halves.
            None if end.is_some() && all(Part::Upper(kind)).next().is_none() => {
                let root =
                    self.best(all(vague), end).filter(|&root| self.is_half(root, upper, end));
                if root.is_some() { [root, upper, end] } else { [upper, None, end] }
            }
            lower => [upper, lower, end],
        }
    }

    /// Whether the bone from `root` to `middle` is long enough to be half of the limb to `end`.
    fn is_half(&self, root: usize, middle: Option<usize>, end: Option<usize>) -> bool {
        let place = |bone| self.skeleton.place(bone);
        middle.zip(end).is_some_and(|(middle, end)| {
            place(root).distance(place(middle)) > 0.7 * place(middle).distance(place(end))
        })
    }
}

pub(super) fn limbs(skeleton: &Skeleton) -> BoneMap {
    let (candidates, mut map) = (Candidates::new(skeleton), BoneMap::default());
    for kind in Extremity::BOTH {
        for side in Side::BOTH {
            for (joint, bone) in kind.joints(side).into_iter().zip(candidates.limb(kind, side)) {
                map.set(joint, bone);
            }
        }
    }
    map
}

/// The hips, the chest and the head, as far as their names and the known `limbs` tell.
pub(super) fn trunk(skeleton: &Skeleton, limbs: &BoneMap) -> BoneMap {
    let (candidates, mut map) = (Candidates::new(skeleton), BoneMap::default());
    let (thigh, arm) = (limbs.get(Joint::Hip(Side::Left)), limbs.get(Joint::Shoulder(Side::Left)));
    let spine = candidates.all(Part::Spine, None);
    let carries = |&bone: &usize| arm.is_some_and(|arm| skeleton.is_under(arm, bone));
    let chest = spine.clone().filter(carries).last();
    // Rigify names its neck and head as more of the spine, and may hang the arms from a root.
    let beside_arm = || {
        let far = |&bone: &usize| {
            arm.map_or(0.0, |arm| skeleton.place(arm).distance(skeleton.place(bone)))
        };
        let arm_fork =
            limbs.pair(Joint::Shoulder).and_then(|[left, right]| skeleton.fork(left, right));
        let is_loose =
            arm_fork.is_none_or(|fork| thigh.is_some_and(|it| skeleton.is_under(it, fork)));
        spine.clone().min_by(|a, b| far(a).total_cmp(&far(b))).filter(|_| is_loose)
    };
    let chest = chest.or_else(beside_arm);
    let heads = candidates.all(Part::Head, None);
    let on_chest = heads.clone().find(|&head| chest.is_some_and(|it| skeleton.is_under(head, it)));
    map.set(Joint::Hips, candidates.best(candidates.all(Part::Hips, None), thigh));
    map.set(Joint::Chest, chest);
    map.set(Joint::Head, on_chest.or(candidates.best(heads, None)));
    map
}
