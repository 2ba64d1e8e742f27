//! Saving and restoring a character.
//!
//! The types here are the stored format, apart from live memory so that the two can change apart.
//! Add fields with a default and append variants; rename nothing.

mod memory;
mod mode;

use glam::Vec3;
use ledge_core::{ColliderId, PlatformTracker};
use serde::{Deserialize, Serialize};

use crate::character::Character;
use crate::input::{Input, Lane};
use crate::settings::Modifiers;

const FORMAT: u32 = 1;

/// A character's whole state, in a form that later versions can read.
///
/// Restoring it, with the body and the world as they were, and replaying the same input gives the
/// same bits. That needs a serde format that keeps floats exactly. Later versions need one that
/// stores the names of fields, as JSON and RON do and bincode does not.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Snapshot {
    format: u32,
    character: memory::Stored,
    #[serde(default)]
    pub(crate) controller: Option<StoredController>,
    /// Its ids are names that every machine shares.
    #[serde(default)]
    pub(crate) is_shared: bool,
}

/// What a controller has beside its character.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Controller", deny_unknown_fields)]
pub(crate) struct StoredController {
    pub feet: Vec3,
    pub velocity: Vec3,
    pub push: Vec3,
    pub up: Vec3,
    pub lane: Option<Lane>,
    pub time_scale: f32,
    pub is_suspended: bool,
    pub modifiers: Modifiers,
    pub triggers: Vec<ColliderId>,
    #[serde(default)]
    pub kept_presses: Option<Input>,
    #[serde(default)]
    pub cut_off: Option<mode::Stored>,
    #[serde(default)]
    pub vessel: Option<PlatformTracker>,
    #[serde(default)]
    pub measures_platform: bool,
}

/// Why a snapshot cannot be restored.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SnapshotError {
    /// It was written by a later version. One that has new fields too is refused sooner, by serde.
    #[error("the snapshot has format {0}, but this version reads format {FORMAT}")]
    UnknownFormat(u32),
}

impl Snapshot {
    /// Whether it knows colliders by [the names that every machine shares](crate::Controller::shared).
    pub fn is_shared(&self) -> bool {
        self.is_shared
    }

    /// Has it tell of the end of any move that an `earlier` one was still to tell of, when it takes the place of that.
    pub fn inherit_ending(&mut self, earlier: &Self) {
        if let Some((own, earlier)) = self.controller.as_mut().zip(earlier.controller.as_ref()) {
            own.cut_off = own.cut_off.or(earlier.cut_off);
        }
    }
}

impl Character {
    /// The character as it is now.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot { format: FORMAT, character: self.into(), controller: None, is_shared: false }
    }

    /// The character that `snapshot` was taken of.
    ///
    /// # Errors
    /// If the snapshot's format is unknown.
    pub fn restore(snapshot: &Snapshot) -> Result<Self, SnapshotError> {
        match snapshot.format {
            FORMAT => Ok(Self::from(&snapshot.character)),
            other => Err(SnapshotError::UnknownFormat(other)),
        }
    }
}
