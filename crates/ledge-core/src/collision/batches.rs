//! Triangles that are ready to be asked, in fours of fours, so that few boxes need be tried.

use std::ops::Range;

use arrayvec::ArrayVec;
use glam::{Vec3A, Vec4};
use parry3d::partitioning::TraversalAction;
use parry3d::shape::TriMesh;

use super::boxes::Boxes;
use super::convex::Triangle;
use super::planes::{Planes, Swath};
use super::sweep::Sweep;
use super::wide::lanes;
use crate::Bounds;

/// How many triangles a batch holds.
const WIDTH: usize = 16;
const MOST_BATCHES: usize = 32;

/// Triangles that are neighbours in a mesh's tree, and so mostly in space too.
pub(super) struct TriangleBatch {
    /// Each lane holds the four triangles of one of `boxes`.
    groups: Boxes,
    boxes: [Boxes; 4],
    planes: [Planes; 4],
    triangles: ArrayVec<Triangle, WIDTH>,
}

/// Those of any meshes, each in its own mesh's space. It never allocates after it is made.
pub(super) struct Batches {
    all: Vec<TriangleBatch>,
    /// The rest are kept to be filled again, since they are large.
    used: usize,
}

/// The batches that one mesh has filled.
pub(super) struct BatchRange {
    batches: Range<usize>,
    /// The box round their triangles.
    pub bounds: Bounds,
}

impl Batches {
    pub(super) fn new() -> Self {
        Self { all: Vec::with_capacity(MOST_BATCHES), used: 0 }
    }

    pub(super) fn clear(&mut self) {
        self.used = 0;
    }

    #[inline]
    pub(super) fn get(&self, range: &BatchRange) -> &[TriangleBatch] {
        &self.all[range.batches.clone()]
    }

    /// Adds the triangles of `mesh` in `region`, in the order of its tree, unless they are too many.
    pub(super) fn add(&mut self, mesh: &TriMesh, region: &Bounds) -> Option<BatchRange> {
        let (first, mut found) = (self.used, ArrayVec::<u32, { WIDTH * MOST_BATCHES }>::new());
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
        self.used += found.len().div_ceil(WIDTH);
        self.all.resize_with(self.used.max(self.all.len()), || TriangleBatch {
            groups: Boxes::EMPTY,
            boxes: [Boxes::EMPTY; 4],
            planes: [Planes::default(); 4],
            triangles: ArrayVec::new(),
        });
        let filled = self.all[first..].iter_mut().zip(found.chunks(WIDTH));
        let bounds = filled
            .fold(Bounds::EMPTY, |all, (batch, indices)| all.joined(&batch.fill(mesh, indices)));
        Some(BatchRange { batches: first..self.used, bounds })
    }
}

impl TriangleBatch {
    /// Returns the box round the triangles.
    fn fill(&mut self, mesh: &TriMesh, indices: &[u32]) -> Bounds {
        let round = |[a, b, c, d]: [Bounds; 4]| a.joined(&b).joined(&c.joined(&d));
        let mut groups = [Bounds::EMPTY; 4];
        self.triangles.clear();
        for (four, indices) in indices.chunks(4).enumerate() {
            let (mut faces, mut boxes) = ([[Vec3A::ZERO; 3]; 4], [Bounds::EMPTY; 4]);
            for (lane, &index) in indices.iter().enumerate() {
                let face = mesh.triangle(index);
                let face @ [a, b, c] = [Vec3A::from(face.a), face.b.into(), face.c.into()];
                faces[lane] = face;
                boxes[lane] = Bounds::from_corners(a.min(b).min(c), a.max(b).max(c));
                self.triangles.push(Triangle::new(face));
            }
            (self.boxes[four], self.planes[four]) = (Boxes::of(boxes), Planes::of(faces));
            groups[four] = round(boxes);
        }
        self.groups = Boxes::of(groups);
        round(groups)
    }
}

/// Visits the triangles that `sweep` may meet, in order. Each visit returns the range that is left.
#[inline]
pub(super) fn each_in_the_way(
    batches: &[TriangleBatch],
    sweep: &Sweep,
    mut visit: impl FnMut(&Triangle) -> f32,
) {
    let (bounds, swath) = (Boxes::splat(&sweep.bounds(0.0, sweep.range)), Swath::new(sweep));
    let mut range = sweep.range;
    for batch in batches {
        for four in lanes(batch.groups.meet(&bounds)) {
            let met = batch.boxes[four].meet(&bounds);
            if met == 0 {
                continue;
            }
            for lane in lanes(met & batch.planes[four].may_meet(&swath, range)) {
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
