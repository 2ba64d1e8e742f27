//! An order of colliders that comes of their places and sizes, and so is the same however a scene was built.

use std::cmp::Ordering;

use arrayvec::ArrayVec;

use super::scene::SceneCollider;

/// How many colliders are put in order for each time that they are listed.
const BATCH: usize = 32;

/// Only two that are in one place and of one size go by their ids.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank([u32; 13], u64);

impl Rank {
    #[cold]
    pub(super) fn of(collider: &impl SceneCollider) -> Self {
        let (pose, mut numbers) = (collider.pose(), [0.0; 13]);
        let bounds = collider.geometry().bounds_at(&pose);
        pose.position.write_to_slice(&mut numbers);
        bounds.min().write_to_slice(&mut numbers[3..]);
        bounds.max().write_to_slice(&mut numbers[6..]);
        pose.rotation.write_to_slice(&mut numbers[9..]);
        Self(numbers.map(f32::to_bits), collider.id().0)
    }

    /// The order of two colliders' ranks. Their places nearly always settle that.
    #[inline]
    pub(super) fn compare<C: SceneCollider>(a: &C, b: &C) -> Ordering {
        let place = |it: &C| it.pose().position.to_array().map(f32::to_bits);
        place(a).cmp(&place(b)).then_with(|| Self::of(a).cmp(&Self::of(b)))
    }
}

/// Visits in order all that `list` gives, without allocating.
pub(super) fn in_order<C: SceneCollider>(
    list: impl Fn(&mut dyn FnMut(C)),
    mut visit: impl FnMut(C),
) {
    let mut last = None;
    loop {
        let mut batch = ArrayVec::<(Rank, C), BATCH>::new();
        list(&mut |collider| {
            let rank = Rank::of(&collider);
            let index = batch.partition_point(|it| it.0 < rank);
            if Some(rank) > last && index < BATCH {
                batch.truncate(BATCH - 1);
                batch.insert(index, (rank, collider));
            }
        });
        last = batch.get(BATCH - 1).map(|it| it.0);
        for it in batch {
            visit(it.1);
        }
        if last.is_none() {
            return;
        }
    }
}
