//! What lies under a posture: each bone's change from the bind pose, which fills in all that the posture does not say.

use ledge_core::Pose;

use super::baked::Clip;
use crate::figure::{Change, Figure};

#[derive(Clone, Debug)]
pub(crate) struct Base {
    changes: Vec<Change>,
    /// What those compose into.
    bones: Vec<Pose>,
    /// Whether any clip has been blended in since it was cleared.
    is_changed: bool,
}

impl Base {
    pub(crate) fn new(figure: &Figure) -> Self {
        let changes = vec![Change::default(); figure.rest().len()];
        Self { changes, bones: figure.rest().to_vec(), is_changed: false }
    }

    pub(crate) fn clear(&mut self) {
        if std::mem::take(&mut self.is_changed) {
            self.changes.fill(Change::default());
        }
    }

    /// Blends in `clip` at a `share` of its length, with a weight for each bone.
    pub(super) fn blend(&mut self, clip: &Clip, share: f32, weights: impl Iterator<Item = f32>) {
        clip.blend_into(share, &mut self.changes, weights);
        self.is_changed = true;
    }

    /// The changes, and what they compose into.
    pub(crate) fn composed<'a>(&'a mut self, figure: &'a Figure) -> (&'a [Change], &'a [Pose]) {
        if !self.is_changed {
            return (&self.changes, figure.rest());
        }
        figure.compose(&self.changes, &mut self.bones);
        (&self.changes, &self.bones)
    }
}
