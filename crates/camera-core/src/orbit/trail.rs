//! The way that the subject's head has come, which is a way to it that is known to be open.

use arrayvec::ArrayVec;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::sight::Sight;

const SPACING: f32 = 0.6;
const MOST_POINTS: usize = 16;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Trail(ArrayVec<Vec3, MOST_POINTS>);

impl Trail {
    /// Leaves its points behind as the focus moves by `travel`, and adds the `head` if that has gone far enough.
    pub(super) fn extend(&mut self, travel: Vec3, head: Vec3) {
        for point in &mut self.0 {
            *point -= travel;
        }
        if self.0.last().is_none_or(|last| last.distance(head) > SPACING) {
            if self.0.is_full() {
                self.0.remove(0);
            }
            self.0.push(head);
        }
    }

    /// The latest point that an `eye` can fly to.
    pub(super) fn in_sight(&self, sight: &Sight, eye: Vec3) -> Option<Vec3> {
        self.0.iter().rev().copied().find(|&point| sight.is_open(eye, point))
    }
}
