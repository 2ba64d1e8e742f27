//! What one shape has answered a body at rest, which asks the same on every tick.

use std::cell::RefCell;

use arrayvec::ArrayVec;
use glam::Vec3;

use crate::{Capsule, Hit, Pose};

const MOST_ANSWERS: usize = 10;

/// All that an answer depends on, but for the shape and its pose.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Question {
    Ray {
        origin: Vec3,
        direction: Vec3,
        range: f32,
    },
    Cast {
        capsule: Capsule,
        direction: Vec3,
        range: f32,
    },
    /// Any one of the contacts.
    Contact {
        capsule: Capsule,
        margin: f32,
    },
}

#[derive(Default)]
pub(super) struct Answers {
    pose: Pose,
    known: RefCell<ArrayVec<(Question, Option<Hit>), MOST_ANSWERS>>,
}

impl Answers {
    /// Forgets them all, unless the body is still and the shape is still at `pose`.
    #[inline]
    pub(super) fn keep_if(&mut self, is_still: bool, pose: Pose) {
        if !(is_still && self.pose == pose) {
            self.known.get_mut().clear();
            self.pose = pose;
        }
    }

    /// These, if they are for `pose`. Two colliders may share a shape.
    #[inline]
    pub(super) fn at(&self, pose: &Pose) -> Option<&Self> {
        (self.pose == *pose).then_some(self)
    }

    /// The answer to `question`. Its surface may be out of date.
    #[inline(never)]
    pub(super) fn recall(
        &self,
        question: Question,
        work_out: &dyn Fn() -> Option<Hit>,
    ) -> Option<Hit> {
        if let Some((_, hit)) = self.known.borrow().iter().find(|(known, _)| *known == question) {
            return *hit;
        }
        let hit = work_out();
        self.known.borrow_mut().try_push((question, hit)).ok();
        hit
    }
}
