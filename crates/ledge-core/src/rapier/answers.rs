//! What one shape has answered a body at rest, which asks the same on every tick.

use std::cell::RefCell;

use arrayvec::ArrayVec;
use glam::Vec3;

use super::Solid;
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

impl Question {
    #[inline(always)]
    pub(super) fn put_to(self, solid: &Solid) -> Option<Hit> {
        match self {
            Self::Ray { origin, direction, range } => solid.cast_ray(origin, direction, range),
            Self::Cast { capsule, direction, range } => {
                solid.cast_capsule(capsule, direction, range)
            }
            Self::Contact { capsule, margin } => {
                let mut any = None;
                solid.contacts(capsule, margin, &mut |hit| any = Some(hit));
                any
            }
        }
    }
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

    /// What `solid` answers to `question`.
    #[inline(never)]
    pub(super) fn recall(&self, question: Question, solid: &Solid) -> Option<Hit> {
        if let Some((_, hit)) = self.known.borrow().iter().find(|(known, _)| *known == question) {
            return hit.map(|hit| Hit { surface: solid.surface, ..hit });
        }
        let hit = question.put_to(solid);
        self.known.borrow_mut().try_push((question, hit)).ok();
        hit
    }
}
