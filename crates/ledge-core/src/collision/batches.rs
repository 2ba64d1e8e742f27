//! Triangles that are ready to be asked, in fours of fours, so that few boxes need be tried.

use std::ops::Range;

use arrayvec::ArrayVec;
use glam::{Vec3A, Vec4};
use parry3d::partitioning::TraversalAction;
use parry3d::shape::TriMesh;

use super::boxes::Boxes;
use super::convex::Triangle;
use super::sweep::Sweep;
use super::wide::{Wide, lanes};
use crate::Bounds;

/// How many triangles a batch holds.
const WIDTH: usize = 16;
const MOST_BATCHES: usize = 32;

/// Triangles that are neighbours in a mesh's tree, and so mostly in space too.
pub(super) struct TriangleBatch {
    /// Each lane holds the four triangles of one of `boxes`.
    groups: Boxes,
    boxes: [Boxes; 4],
    triangles: ArrayVec<Triangle, WIDTH>,
}

/// Those of any meshes, each in its own mesh's space. It never grows after it is made.
pub(super) struct Batches(Vec<TriangleBatch>);

/// The batches that one mesh has filled.
pub(super) struct BatchRange {
    batches: Range<usize>,
    /// The box round their triangles.
    pub bounds: Bounds,
}

impl Batches {
    pub(super) fn new() -> Self {
        Self(Vec::with_capacity(MOST_BATCHES))
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    #[inline]
    pub(super) fn get(&self, range: &BatchRange) -> &[TriangleBatch] {
        &self.0[range.batches.clone()]
    }

    /// Adds the triangles of `mesh` in `region`, in the order of its tree, unless they are too many.
    pub(super) fn add(&mut self, mesh: &TriMesh, region: &Bounds) -> Option<BatchRange> {
        let (first, mut found) = (self.0.len(), ArrayVec::<u32, { WIDTH * MOST_BATCHES }>::new());
        let (room, mut fits) = (WIDTH * (MOST_BATCHES - first), true);
        mesh.bvh().traverse(
            #[inline(always)]
            |node| {
                if !Bounds::from_corners(node.mins(), node.maxs()).meets(region) {
                    return TraversalAction::Prune;
                }
                if let Some(index) = node.leaf_data() {
                    fits = found.len() < room && found.try_push(index).is_ok();
                }
                if fits { TraversalAction::Continue } else { TraversalAction::EarlyExit }
            },
        );
        if !fits {
            return None;
        }
        let batches = found.len().div_ceil(WIDTH);
        self.0.resize_with(first + batches, || TriangleBatch {
            groups: Boxes::EMPTY,
            boxes: [Boxes::EMPTY; 4],
            triangles: ArrayVec::new(),
        });
        let filled = self.0[first..].iter_mut().zip(found.chunks(WIDTH));
        let bounds = filled
            .fold(Bounds::EMPTY, |all, (batch, indices)| all.joined(&batch.fill(mesh, indices)));
        Some(BatchRange { batches: first..self.0.len(), bounds })
    }
}

impl TriangleBatch {
    /// Returns the box round the triangles.
    fn fill(&mut self, mesh: &TriMesh, indices: &[u32]) -> Bounds {
        let mut whole = Bounds::EMPTY;
        for (four, (boxes, indices)) in self.boxes.iter_mut().zip(indices.chunks(4)).enumerate() {
            let mut all = Bounds::EMPTY;
            for (lane, &index) in indices.iter().enumerate() {
                let face = mesh.triangle(index);
                let [a, b, c] = [Vec3A::from(face.a), face.b.into(), face.c.into()];
                let bounds = Bounds::from_corners(a.min(b).min(c), a.max(b).max(c));
                boxes.set(lane, &bounds);
                all = all.joined(&bounds);
                self.triangles.push(face.into());
            }
            self.groups.set(four, &all);
            whole = whole.joined(&all);
        }
        whole
    }
}

/// Visits the triangles that `sweep` may meet, in order. Each visit returns the range that is left.
#[inline]
pub(super) fn each_in_the_way(
    batches: &[TriangleBatch],
    sweep: &Sweep,
    mut visit: impl FnMut(&Triangle) -> f32,
) {
    let (bounds, spine) =
        (Boxes::splat(&sweep.bounds(0.0, sweep.range)), Boxes::splat(&sweep.spine()));
    let (direction, reach, mut range) = (Wide::splat(sweep.direction), sweep.reach(), sweep.range);
    for batch in batches {
        for four in lanes(batch.groups.meet(&bounds)) {
            let boxes = &batch.boxes[four];
            // The gap to a box closes no faster than it does at the start.
            let ways = boxes.ways_from(&spine);
            let (square, closing) = (ways.dot(ways), ways.dot(direction));
            let beyond = (square - closing.max(Vec4::ZERO) * range).max(Vec4::ZERO);
            let is_in_reach = (beyond * beyond).cmple(square * (reach * reach));
            for lane in lanes(is_in_reach.bitmask() & boxes.meet(&bounds)) {
                range = visit(&batch.triangles[4 * four + lane]);
            }
        }
    }
}

/// By how much `core` can grow, up to `most`, and stay clear of the triangles.
#[inline]
pub(super) fn clearance(batches: &[TriangleBatch], core: &Bounds, mut most: f32) -> f32 {
    let all = Boxes::splat(core);
    for batch in batches {
        for four in lanes(batch.groups.gaps(&all).cmplt(Vec4::splat(most)).bitmask()) {
            let gaps = batch.boxes[four].gaps(&all);
            // The box of a slope holds much that is far from its face.
            for lane in lanes(gaps.cmplt(Vec4::splat(most)).bitmask()) {
                most = most.min(gaps[lane].max(batch.triangles[4 * four + lane].plane_gap(core)));
                if most <= 0.0 {
                    return most;
                }
            }
        }
    }
    most
}
