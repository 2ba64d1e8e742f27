//! Finding joints by the shape of the tree: limbs are long chains that come in mirrored pairs.

use glam::Vec3;

use super::names::Part;
use super::{BoneMap, Extremity, Joint, Side, Skeleton, bounds};

/// Two chains are a pair if their lengths differ by less than this share.
const PAIR_TOLERANCE: f32 = 0.1;
/// A limb is at least this share of the skeleton's size, which a finger or an ear is not.
const SHORTEST_LIMB: f32 = 0.12;
/// A shoulder is at least this far from the middle, against a hip. A collar bone begins nearer.
const SHOULDER_WIDTH: f32 = 1.05;
/// A foot leaves the line of its leg by more than 40 degrees.
const FOOT_COSINE: f32 = 0.77;

/// The longest way down from each bone, among those that move flesh.
struct Chains<'a> {
    skeleton: &'a Skeleton,
    next: Vec<Option<usize>>,
    lengths: Vec<f32>,
    counts: Vec<bool>,
}

impl<'a> Chains<'a> {
    fn new(skeleton: &'a Skeleton) -> Self {
        let (bearers, meanings) = (skeleton.bearers(), skeleton.meanings());
        let bones = skeleton.bones();
        let (mut next, mut lengths) = (vec![None; bones.len()], vec![0.0; bones.len()]);
        for (index, bone) in bones.iter().enumerate().rev() {
            let Some(parent) = bone.parent.filter(|&parent| bearers[parent]) else { continue };
            let length = lengths[index] + skeleton.place(parent).distance(skeleton.place(index));
            let is_helper = matches!(meanings[index].part, Some(Part::Helper | Part::Gear))
                && next[index].is_none();
            if bearers[index] && !is_helper && length >= lengths[parent] {
                (next[parent], lengths[parent]) = (Some(index), length);
            }
        }
        Self { skeleton, next, lengths, counts: bearers }
    }

    fn from(&self, bone: usize) -> Vec<usize> {
        std::iter::successors(Some(bone), |&bone| self.next[bone]).collect()
    }

    /// The pairs of sister chains that are long and alike, longest first.
    fn pairs(&self) -> Vec<[usize; 2]> {
        let (skeleton, all) = (self.skeleton, 0..self.lengths.len());
        let places = all.clone().filter(|&bone| self.counts[bone]).map(|bone| skeleton.place(bone));
        let size = bounds(places).map_or(0.0, |[low, high]| (high - low).max_element());
        let long: Vec<_> = all.filter(|&bone| self.lengths[bone] > SHORTEST_LIMB * size).collect();
        let are_alike = |a: usize, b: usize| {
            skeleton.bones()[a].parent == skeleton.bones()[b].parent
                && (self.lengths[a] - self.lengths[b]).abs() < PAIR_TOLERANCE * self.lengths[a]
                && self.from(a).len().abs_diff(self.from(b).len()) <= 1
                && self.are_mirrored(a, b, size)
        };
        let every = long.iter().flat_map(|&a| long.iter().map(move |&b| [a, b]));
        let mut pairs: Vec<_> = every.filter(|&[a, b]| a < b && are_alike(a, b)).collect();
        pairs.sort_by(|a, b| self.lengths[b[0]].total_cmp(&self.lengths[a[0]]));
        pairs
    }

    /// Whether the tips of two chains lie apart, and equally far from where they fork.
    fn are_mirrored(&self, a: usize, b: usize, size: f32) -> bool {
        let (tips, fork) = ([a, b].map(|root| self.tip(root)), self.skeleton.bones()[a].parent);
        let fork = fork.map_or(Vec3::ZERO, |fork| self.skeleton.place(fork));
        tips[0].distance(tips[1]) > 0.02 * size
            && (tips[0].distance(fork) - tips[1].distance(fork)).abs() < 0.05 * size
    }

    fn tip(&self, root: usize) -> Vec3 {
        self.skeleton.place(self.from(root).pop().unwrap_or(root))
    }

    /// The middle and the end of the limb that begins `chain`: two bones as equal and long as can be.
    fn halves(&self, chain: &[usize]) -> [Option<usize>; 2] {
        let far = |from: usize, to: usize| self.lengths[chain[from]] - self.lengths[chain[to]];
        let whole = far(0, chain.len() - 1);
        let fault = |&[middle, end]: &[usize; 2]| {
            let (upper, lower) = (far(0, middle), far(middle, end));
            (upper - lower).abs() / (upper + lower) + 0.25 * (1.0 - (upper + lower) / whole)
        };
        let choices = (2..chain.len()).flat_map(|end| (1..end).map(move |middle| [middle, end]));
        let best = choices.min_by(|a, b| fault(a).total_cmp(&fault(b)));
        best.map_or([chain.get(1).copied(), None], |best| best.map(|index| Some(chain[index])))
    }

    /// An arm from its shoulder to where the fingers branch.
    fn arm(&self, root: usize, is_outside: impl Fn(Vec3) -> bool) -> Vec<usize> {
        let (mut chain, skeleton) = (self.from(root), self.skeleton);
        let collar =
            chain.iter().take(2).take_while(|&&it| !is_outside(skeleton.place(it))).count();
        chain.drain(..collar.min(chain.len().saturating_sub(3)));
        let has_fingers = |&bone: &usize| {
            skeleton.children(bone).filter(|&it| self.next[it].is_some()).count() > 1
        };
        chain.truncate(chain.iter().skip(2).position(has_fingers).map_or(usize::MAX, |at| at + 3));
        chain
    }

    /// A leg from its hip to where the foot turns forward.
    fn leg(&self, root: usize, up: Vec3) -> Vec<usize> {
        let mut chain = self.from(root);
        let descends = |bones: &[usize]| {
            let along = self.skeleton.place(bones[0]) - self.skeleton.place(bones[1]);
            along.normalize_or(up).dot(up) > FOOT_COSINE
        };
        chain.drain(..chain.windows(2).position(descends).unwrap_or(0));
        chain.truncate(1 + chain.windows(2).take_while(|bones| descends(bones)).count());
        chain
    }
}

/// The joints of the limbs that are not `known` at all, and the rest of those that are begun.
pub(super) fn limbs(skeleton: &Skeleton, known: &BoneMap) -> BoneMap {
    let (chains, mut map) = (Chains::new(skeleton), BoneMap::default());
    let Some([arms, legs]) = roots(&chains, known) else { return map };
    let middle = |pair: [usize; 2]| skeleton.place(pair[0]).midpoint(skeleton.place(pair[1]));
    let up = (middle(arms) - middle(legs)).normalize_or(Vec3::Y);
    let legs = legs.map(|root| chains.leg(root, up));
    let [first, second] = [0, 1].map(|side| skeleton.place(legs[side][0]));
    let across = (first - second).normalize_or(Vec3::X);
    let width = |place: Vec3| (place - first.midpoint(second)).dot(across);
    let is_outside = |place| width(place).abs() > SHOULDER_WIDTH * width(first);
    let arms = arms.map(|root| chains.arm(root, is_outside));
    let left = match known.pair(Joint::Hip).or(known.pair(Joint::Shoulder)) {
        Some([left, right]) => skeleton.place(left) - skeleton.place(right),
        None => up.cross(forward(&chains, &legs[0], up)),
    };

    for (kind, pair) in [(Extremity::Hand, arms), (Extremity::Foot, legs)] {
        let is_swapped = (chains.tip(pair[0][0]) - chains.tip(pair[1][0])).dot(left) < 0.0;
        for (chain, side) in pair.iter().zip(Side::BOTH) {
            let [root, middle, end] = kind.joints(if is_swapped { side.other() } else { side });
            // What is named in part is only completed if the shape agrees with the names.
            let found = chains.halves(chain);
            let guesses = [(root, Some(chain[0])), (middle, found[0]), (end, found[1])];
            if guesses
                .iter()
                .all(|&(joint, bone)| known.get(joint).is_none_or(|it| Some(it) == bone))
            {
                for (joint, bone) in guesses {
                    map.set(joint, bone);
                }
            }
        }
    }
    map
}

/// The first bones of the arms and of the legs.
fn roots(chains: &Chains, known: &BoneMap) -> Option<[[usize; 2]; 2]> {
    let skeleton = chains.skeleton;
    let (arms, legs) = (known.pair(Joint::Shoulder), known.pair(Joint::Hip));
    let are_apart = |a: [usize; 2], b: [usize; 2]| {
        !a.iter().any(|&a| b.iter().any(|&b| skeleton.is_under(a, b) || skeleton.is_under(b, a)))
    };
    let pairs = if arms.and(legs).is_some() { Vec::new() } else { chains.pairs() };
    let other_than = |taken| pairs.iter().copied().find(|&pair| are_apart(pair, taken));
    match (arms, legs) {
        (Some(arms), legs) => Some([arms, legs.or_else(|| other_than(arms))?]),
        (None, Some(legs)) => Some([other_than(legs)?, legs]),
        (None, None) => {
            let (first, second) = (*pairs.first()?, other_than(*pairs.first()?)?);
            // The arms are further along the spine. From one bone, they are the higher.
            let rank =
                |pair: [usize; 2]| (skeleton.ancestry(pair[0]).count(), skeleton.place(pair[0]).y);
            Some(if rank(first) > rank(second) { [first, second] } else { [second, first] })
        }
    }
}

/// Where the toes point, or else +Z, which is the front in glTF.
fn forward(chains: &Chains, leg: &[usize], up: Vec3) -> Vec3 {
    let (skeleton, ankle) = (chains.skeleton, leg[leg.len() - 1]);
    let flesh = bounds(skeleton.flesh(ankle).iter().copied()).map(|[low, high]| low.midpoint(high));
    let toes = if chains.next[ankle].is_some() { Some(chains.tip(ankle)) } else { flesh };
    let ahead = toes.map(|toes| (toes - skeleton.place(ankle)).reject_from_normalized(up));
    ahead.filter(|ahead| ahead.length() > 0.02 * chains.lengths[leg[0]]).unwrap_or(Vec3::Z)
}

/// The hips and the chest are where the limbs fork, and the head is on the chain that goes on.
pub(super) fn trunk(skeleton: &Skeleton, known: &BoneMap) -> BoneMap {
    let mut map = BoneMap::default();
    let (Some(arms), Some(legs)) = (known.pair(Joint::Shoulder), known.pair(Joint::Hip)) else {
        return map;
    };
    let Some(chest) = known.get(Joint::Chest).or(skeleton.fork(arms[0], arms[1])) else {
        return map;
    };
    map.set(Joint::Chest, Some(chest));
    map.set(
        Joint::Hips,
        skeleton.fork(legs[0], legs[1]).and_then(|fork| skeleton.fork(fork, chest)),
    );

    let chains = Chains::new(skeleton);
    let up = skeleton.place(chest) - skeleton.place(legs[0]).midpoint(skeleton.place(legs[1]));
    let is_neck = |&bone: &usize| {
        let rise = skeleton.place(bone) - skeleton.place(chest);
        chains.counts[bone]
            && !arms.iter().any(|&arm| skeleton.is_under(arm, bone))
            && rise.normalize_or_zero().dot(up.normalize_or_zero()) > FOOT_COSINE
    };
    let neck = skeleton.children(chest).find(is_neck).map(|neck| chains.from(neck));
    // The head has the most flesh. With none to go by, it is the bone after the neck.
    let head = neck.and_then(|neck| {
        let rank = |&(index, &bone): &(usize, &usize)| (skeleton.flesh(bone).len(), index == 1);
        neck.iter().enumerate().max_by_key(rank).map(|(_, &bone)| bone)
    });
    map.set(Joint::Head, head);
    map
}
