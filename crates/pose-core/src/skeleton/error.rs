//! Why a model cannot be posed.

use super::joint::{Joint, listed};

/// Why a model cannot be posed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FigureError {
    /// It is too large to study.
    #[error("it has {measured} nodes, and the limit is {allowed}")]
    TooManyBones {
        /// How many it has.
        measured: usize,
        /// How many it may have.
        allowed: usize,
    },
    /// The bone of this name is damaged.
    #[error("its bone \"{0}\" has a damaged transform, or comes before its parent")]
    BadBone(String),
    /// These joints were not found, and no humanoid does without them.
    #[error("no bone was found for its {}", listed(.0))]
    Lacks(Vec<Joint>),
    /// Two joints were given one bone, or bones at one place.
    #[error("its {0} and its {1} are at the same place")]
    SamePlace(Joint, Joint),
    /// It has four limbs, but its spine is not in line with its legs.
    #[error("it does not stand upright on two legs")]
    NotUpright,
}
