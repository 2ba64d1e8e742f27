//! What one character remembers of the meshes round it, from tick to tick.
//!
//! All of it is in a shape's own space, so it holds however the collider moves. A shape is known by
//! a weak pointer, and parry copies a shape that has one before it lets anybody change it.

use std::sync::{Arc, Mutex, MutexGuard, TryLockError, Weak};

use glam::Vec3;
use parry3d::shape::{Shape, SharedShape};

use super::answers::Answers;
use super::batches::{BatchRange, Batches, TriangleBatch};
use crate::Bounds;

/// With more colliders than this near a character, each query lists its own.
pub(super) const MOST_COLLIDERS: usize = 16;
/// How far round the focus triangles are kept, as a share of its least width.
const MARGIN: f32 = 0.15;
/// How much further, in the way that it is going.
const LEAD: f32 = 1.0;

/// Keeps what one character has learnt of the meshes and terrain near it, from tick to tick. It saves
/// time and never changes an answer, so it is no part of a snapshot.
///
/// It takes about 100 kB when it is made, and never more. A copy starts empty. While it knows a
/// shape, rapier's `Collider::shape_mut` copies that first, so use none on a shape that is edited on
/// every tick.
pub struct QueryCache(Mutex<Kept>);

impl QueryCache {
    /// Its content, unless another world is using that.
    pub(super) fn try_lock(&self) -> Option<MutexGuard<'_, Kept>> {
        match self.0.try_lock() {
            // A game's own rules have panicked, and those never run while it is being filled.
            Err(TryLockError::Poisoned(kept)) => Some(kept.into_inner()),
            locked => locked.ok(),
        }
    }
}

impl Default for QueryCache {
    fn default() -> Self {
        let patches = Vec::with_capacity(MOST_COLLIDERS);
        Self(Mutex::new(Kept {
            batches: Batches::new(),
            patches,
            filled_at: Vec3::NAN,
            last_focus: Bounds::EMPTY,
        }))
    }
}

impl Clone for QueryCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl std::fmt::Debug for QueryCache {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("QueryCache").finish_non_exhaustive()
    }
}

pub(super) struct Kept {
    batches: Batches,
    pub patches: Vec<Patch>,
    /// The middle of the focus when it was last filled.
    filled_at: Vec3,
    pub last_focus: Bounds,
}

/// A part of one mesh or height field.
pub(super) struct Patch {
    shape: Weak<dyn Shape>,
    region: Bounds,
    /// All of a mesh's triangles in the region, unless those are too many.
    pub triangles: Option<BatchRange>,
    pub answers: Answers,
}

impl Kept {
    /// The index of a patch of `shape` that covers `bounds`.
    #[inline]
    pub(super) fn find(&self, shape: &SharedShape, bounds: &Bounds) -> Option<usize> {
        self.patches.iter().position(|patch| {
            std::ptr::addr_eq(patch.shape.as_ptr(), Arc::as_ptr(&shape.0))
                && patch.region.contains(bounds)
        })
    }

    /// The triangles of a patch, if it has them.
    #[inline]
    pub(super) fn triangles(&self, patch: usize) -> Option<&[TriangleBatch]> {
        self.patches[patch].triangles.as_ref().map(|own| self.batches.get(own))
    }

    /// Forgets everything, and returns the region of the world to fill it from.
    pub(super) fn start_over(&mut self, focus: &Bounds) -> Bounds {
        self.batches.clear();
        self.patches.clear();
        let (middle, width) =
            (focus.min().midpoint(focus.max()), (focus.max() - focus.min()).min_element());
        let way = (middle - std::mem::replace(&mut self.filled_at, middle)).normalize_or_zero();
        focus.inflated(MARGIN * width).swept(way * LEAD * width)
    }

    /// Keeps the part of `shape` that is in `region`.
    pub(super) fn add(&mut self, shape: &SharedShape, region: Bounds) {
        let triangles = shape.as_trimesh().and_then(|mesh| self.batches.add(mesh, &region));
        let shape = Arc::downgrade(&shape.0);
        self.patches.push(Patch { shape, region, triangles, answers: Answers::default() });
    }
}
