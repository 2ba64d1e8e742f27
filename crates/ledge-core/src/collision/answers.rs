//! What one shape has answered a body at rest, which asks the same on every tick.

use std::cell::RefCell;

use arrayvec::ArrayVec;

use super::convex::{Impact, Probe};
use super::sweep::Sweep;
use crate::Pose;

const MOST_ANSWERS: usize = 10;

/// All that an answer depends on, but for the shape and its pose.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Question {
    Cast {
        sweep: Sweep,
        is_ray: bool,
    },
    /// Any one of the contacts.
    Contact {
        probe: Probe,
        margin: f32,
    },
}

#[derive(Default)]
pub(super) struct Answers {
    pose: Pose,
    known: RefCell<ArrayVec<(Question, Option<Impact>), MOST_ANSWERS>>,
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

    /// The answer to `question`, from `ask` if it is not known.
    #[inline(always)]
    pub(super) fn recall(
        &self,
        question: Question,
        ask: impl FnOnce() -> Option<Impact>,
    ) -> Option<Impact> {
        if let Some((_, answer)) = self.known.borrow().iter().find(|(known, _)| *known == question)
        {
            return *answer;
        }
        let answer = ask();
        self.known.borrow_mut().try_push((question, answer)).ok();
        answer
    }
}
