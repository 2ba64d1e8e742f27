//! The joints of a body, and the bones that they are.

use std::fmt;

/// A side of the body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Its own left.
    Left,
    /// Its own right.
    Right,
}

impl Side {
    /// The left, then the right, as in every pair.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// The sign of X on this side of a figure.
    pub(crate) fn sign(self) -> f32 {
        if self == Self::Left { 1.0 } else { -1.0 }
    }

    pub(crate) fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// The end of a limb.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Extremity {
    /// That of an arm.
    Hand,
    /// That of a leg.
    Foot,
}

impl Extremity {
    pub(crate) const BOTH: [Self; 2] = [Self::Hand, Self::Foot];

    /// The root, the middle and the end of its limb.
    pub(crate) fn joints(self, side: Side) -> [Joint; 3] {
        match self {
            Self::Hand => [Joint::Shoulder(side), Joint::Elbow(side), Joint::Wrist(side)],
            Self::Foot => [Joint::Hip(side), Joint::Knee(side), Joint::Ankle(side)],
        }
    }
}

/// A joint, which is the origin of the bone that turns about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Joint {
    /// The pelvis.
    Hips,
    /// The top of the spine, which carries the arms.
    Chest,
    /// The head.
    Head,
    /// The upper arm.
    Shoulder(Side),
    /// The forearm.
    Elbow(Side),
    /// The hand.
    Wrist(Side),
    /// The thigh.
    Hip(Side),
    /// The shin.
    Knee(Side),
    /// The foot.
    Ankle(Side),
}

const JOINTS: usize = 15;

impl Joint {
    /// Every joint. Later versions only append.
    pub const ALL: &[Self] = &[
        Self::Hips,
        Self::Chest,
        Self::Head,
        Self::Shoulder(Side::Left),
        Self::Shoulder(Side::Right),
        Self::Elbow(Side::Left),
        Self::Elbow(Side::Right),
        Self::Wrist(Side::Left),
        Self::Wrist(Side::Right),
        Self::Hip(Side::Left),
        Self::Hip(Side::Right),
        Self::Knee(Side::Left),
        Self::Knee(Side::Right),
        Self::Ankle(Side::Left),
        Self::Ankle(Side::Right),
    ];

    fn index(self) -> usize {
        Self::ALL.iter().position(|&joint| joint == self).unwrap_or_default()
    }
}

/// In plain words, such as "left wrist".
impl fmt::Display for Joint {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (side, name) = match *self {
            Self::Hips => return formatter.write_str("hips"),
            Self::Chest => return formatter.write_str("chest"),
            Self::Head => return formatter.write_str("head"),
            Self::Shoulder(side) => (side, "shoulder"),
            Self::Elbow(side) => (side, "elbow"),
            Self::Wrist(side) => (side, "wrist"),
            Self::Hip(side) => (side, "hip"),
            Self::Knee(side) => (side, "knee"),
            Self::Ankle(side) => (side, "ankle"),
        };
        write!(formatter, "{} {name}", ["left", "right"][side as usize])
    }
}

/// The index of the bone that each joint is, for those that are known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BoneMap([Option<usize>; JOINTS]);

impl BoneMap {
    /// The bone of `joint`.
    pub fn get(&self, joint: Joint) -> Option<usize> {
        self.0[joint.index()]
    }

    /// Corrects the bone of `joint`.
    pub fn set(&mut self, joint: Joint, bone: Option<usize>) {
        self.0[joint.index()] = bone;
    }

    /// The joints that have no bone.
    pub fn lacking(&self) -> Vec<Joint> {
        Joint::ALL.iter().copied().filter(|&joint| self.get(joint).is_none()).collect()
    }

    pub(crate) fn pair(&self, joint: fn(Side) -> Joint) -> Option<[usize; 2]> {
        Some([self.get(joint(Side::Left))?, self.get(joint(Side::Right))?])
    }

    /// Without the bones that a skeleton of `count` does not have.
    pub(crate) fn within(self, count: usize) -> Self {
        Self(self.0.map(|bone| bone.filter(|&bone| bone < count)))
    }

    /// With its gaps filled from `guesses`.
    pub(super) fn or(self, guesses: Self) -> Self {
        Self(std::array::from_fn(|joint| self.0[joint].or(guesses.0[joint])))
    }
}

/// What was found and what is lacking, in a sentence.
impl fmt::Display for BoneMap {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.lacking().as_slice() {
            [] => write!(formatter, "Found all {JOINTS} joints."),
            lacking => {
                let found = JOINTS - lacking.len();
                write!(formatter, "Found {found} of {JOINTS} joints, and no {}.", listed(lacking))
            }
        }
    }
}

pub(super) fn listed(joints: &[Joint]) -> String {
    joints.iter().map(Joint::to_string).collect::<Vec<_>>().join(", ")
}
