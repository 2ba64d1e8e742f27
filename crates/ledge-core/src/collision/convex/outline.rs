//! The three edges of a triangle, which are worked on at once.

use glam::{Vec3A, Vec4, Vec4Swizzles};

use crate::collision::wide::{Wide, lanes};

/// Lines are parallel below this squared sine.
const PARALLEL: f32 = 1e-9;

/// An edge to a lane. The fourth lane repeats the first.
pub(super) struct Outline {
    starts: Wide,
}

impl Outline {
    #[inline]
    pub(super) fn new([a, b, c]: [Vec3A; 3]) -> Self {
        Self { starts: Wide::of([a, b, c, a]) }
    }

    #[inline(always)]
    fn spans(&self) -> Wide {
        self.starts.map(Vec4::yzxy) - self.starts
    }

    /// The squared length of its longest edge.
    #[inline(always)]
    pub(super) fn longest_square(&self) -> f32 {
        self.spans().dot(self.spans()).max_element()
    }

    /// Whether `point` is inside, as seen along the `normal` that the edges wind round.
    #[inline(always)]
    pub(super) fn surrounds(&self, point: Vec3A, normal: Vec3A) -> bool {
        self.turns(point, normal).cmpge(Vec4::ZERO).all()
    }

    /// Whether `point` is more than `margin` outside the line of some edge, as seen in the same way.
    #[inline(always)]
    pub(super) fn is_far_outside(&self, point: Vec3A, normal: Vec3A, margin: f32) -> bool {
        let outside = self.turns(point, normal).min(Vec4::ZERO);
        (outside * outside).cmpgt(squares(self.spans()) * (margin * margin)).any()
    }

    /// How far `point` is inside the line of each edge, times that edge's length.
    #[inline(always)]
    fn turns(&self, point: Vec3A, normal: Vec3A) -> Vec4 {
        self.spans().cross(Wide::splat(point) - self.starts).dot(Wide::splat(normal))
    }

    /// Its nearest point.
    #[inline(always)]
    pub(super) fn nearest(&self, point: Vec3A) -> Vec3A {
        let (point, spans) = (Wide::splat(point), self.spans());
        let nearest = self.starts + spans * share_along(spans, point - self.starts);
        nearest.lane(shortest(nearest - point))
    }

    /// The nearest points of a spine and of it. Where they run side by side, those are the first.
    #[inline(always)]
    pub(super) fn nearest_pair(&self, start: Vec3A, axis: Vec3A) -> (Vec3A, Vec3A) {
        let (spans, axes, offsets) =
            (self.spans(), Wide::splat(axis), self.starts - Wide::splat(start));
        let across = axes.cross(spans);
        let is_skew = across.dot(across).cmpgt(squares(spans) * axis.length_squared() * PARALLEL);
        let between_lines = offsets.cross(spans).dot(across) / squares(across);
        let guess = Vec4::select(is_skew, between_lines.max(Vec4::ZERO).min(Vec4::ONE), Vec4::ZERO);
        let along_edges = spans * share_along(spans, axes * guess - offsets);
        let along_spine = axes * share_along(axes, offsets + along_edges);
        let lane = shortest(offsets + along_edges - along_spine);
        (start + along_spine.lane(lane), (self.starts + along_edges).lane(lane))
    }

    /// How far a sphere goes before it touches an edge or a corner. It is infinite in a miss.
    #[inline]
    pub(super) fn sphere_entry(&self, centre: Vec3A, radius: f32, direction: Vec3A) -> f32 {
        let (offsets, direction) = (Wide::splat(centre) - self.starts, Wide::splat(direction));
        let spans = self.spans();
        let (shares, rates) =
            (offsets.dot(spans) / squares(spans), direction.dot(spans) / squares(spans));
        let to_lines = entries(offsets - spans * shares, direction - spans * rates, radius);
        let shares = shares + rates * to_lines;
        let to_edges = Vec4::select(
            shares.cmpge(Vec4::ZERO) & shares.cmple(Vec4::ONE),
            to_lines,
            Vec4::INFINITY,
        );
        to_edges.min(entries(offsets, direction, radius)).min_element()
    }
}

/// The share of each span, from 0 to 1, at which it is nearest to an offset from its start.
#[inline(always)]
fn share_along(spans: Wide, offsets: Wide) -> Vec4 {
    (offsets.dot(spans) / squares(spans)).max(Vec4::ZERO).min(Vec4::ONE)
}

/// The first lane of the shortest vector.
#[inline(always)]
fn shortest(vectors: Wide) -> usize {
    let squares = vectors.dot(vectors);
    lanes(squares.cmpeq(Vec4::splat(squares.min_element())).bitmask()).next().unwrap_or(0)
}

/// Their squared lengths, which are safe to divide by.
#[inline(always)]
fn squares(vectors: Wide) -> Vec4 {
    vectors.dot(vectors).max(Vec4::splat(f32::MIN_POSITIVE))
}

/// When points that move at `velocities` are first within `radius` of the origin, from now on.
#[inline(always)]
fn entries(points: Wide, velocities: Wide, radius: f32) -> Vec4 {
    let nearest_at = -points.dot(velocities) / squares(velocities);
    let nearest = points + velocities * nearest_at;
    let spare = (radius * radius - nearest.dot(nearest)) / squares(velocities);
    let half = Vec4::from_array(spare.max(Vec4::ZERO).to_array().map(f32::sqrt));
    let is_ahead = spare.cmpge(Vec4::ZERO) & (nearest_at + half).cmpge(Vec4::ZERO);
    Vec4::select(is_ahead, (nearest_at - half).max(Vec4::ZERO), Vec4::INFINITY)
}
