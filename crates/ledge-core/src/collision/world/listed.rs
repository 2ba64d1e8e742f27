//! A collider that is near the character, with what has been worked out about it.

use std::cell::OnceCell;

use glam::Vec3A;

use crate::collision::cache::Kept;
use crate::collision::convex::Impact;
use crate::collision::placement::Placement;
use crate::collision::rank::Rank;
use crate::collision::scene::SceneCollider;
use crate::collision::sweep::Sweep;
use crate::collision::target::{self, LONGEST_TIE};
use crate::{Bounds, Surface};

pub(super) struct Listed<C> {
    pub collider: C,
    /// A box that holds what there is of it in the focus.
    pub bounds: Bounds,
    /// The index of its patch in the cache.
    pub patch: Option<u8>,
    /// About half are never asked anything.
    pub placed: OnceCell<(Placement, Surface)>,
}

impl<C: SceneCollider> Listed<C> {
    #[inline]
    pub(super) fn new(collider: C) -> Self {
        Self { bounds: collider.bounds(), collider, patch: None, placed: OnceCell::new() }
    }

    /// Whether its `impact` comes before that on another collider. The order in which they were listed has no say.
    #[inline(always)]
    pub(super) fn comes_before(
        &self,
        impact: &Impact,
        (other, owner): (&Impact, &Self),
        sweep: &Sweep,
    ) -> bool {
        impact.distance + LONGEST_TIE < other.distance
            || self.wins_tie(*impact, (*other, owner), sweep.direction)
    }

    #[cold]
    fn wins_tie(&self, impact: Impact, (other, owner): (Impact, &Self), direction: Vec3A) -> bool {
        target::compare(&impact, &other, direction)
            .then_with(|| Rank::compare(&self.collider, &owner.collider))
            .is_lt()
    }

    /// Takes a patch that covers the `focus`, if it is a mesh or a height field. Returns `false` if it lacks one.
    #[inline(always)]
    pub(super) fn find_patch(&mut self, kept: &mut Kept, focus: &Bounds, is_still: bool) -> bool {
        let Some(shape) = self.collider.geometry().mesh_or_field() else { return true };
        let pose = self.collider.pose();
        let placement = Placement::new(&pose);
        self.patch = kept.find(shape, &placement.touched(focus)).map(|index| index as u8);
        let Some(index) = self.patch else { return false };
        let patch = &mut kept.patches[usize::from(index)];
        patch.answers.keep_if(is_still, pose);
        // What is in a sensor's box may count, though it is far from any triangle.
        if let Some(triangles) = patch.triangles.as_ref().filter(|_| !self.collider.is_sensor()) {
            self.bounds = placement.touching(&triangles.bounds);
        }
        true
    }
}
