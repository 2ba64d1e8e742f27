//! The planes round four triangles, which tell at once which of those a query is sure to miss.
//!
//! A triangle's box holds much that is far from it, and asking the triangle itself is a long chain of branches.

use glam::{Vec3A, Vec4};

use super::placement::ROUNDING;
use super::sweep::Sweep;
use super::wide::Wide;

/// A triangle to a lane. Each lies between two planes along its face, and behind a plane through each edge.
#[derive(Clone, Copy, Default)]
pub(super) struct Planes {
    /// The face's normal, and then the three that lie in the face. One that is zero rules nothing out.
    normals: [Wide; 4],
    /// How far the triangle reaches along each.
    highest: [Vec4; 4],
    /// Where it begins along the face's normal.
    lowest: Vec4,
}

/// A sweep, readied to be tried against many planes.
pub(super) struct Swath {
    start: Wide,
    axis: Wide,
    direction: Wide,
    reach: f32,
}

impl Swath {
    #[inline(always)]
    pub(super) fn new(sweep: &Sweep) -> Self {
        let [start, axis, direction] =
            [sweep.probe.start, sweep.probe.axis, sweep.direction].map(Wide::splat);
        Self { start, axis, direction, reach: sweep.reach() }
    }

    /// The least and the most that its spine reaches along `normals`, within `range`.
    #[inline(always)]
    fn extent(&self, normals: Wide, range: f32) -> [Vec4; 2] {
        let start = self.start.dot(normals);
        let (axis, way) = (self.axis.dot(normals), self.direction.dot(normals) * range);
        [Vec4::min, Vec4::max].map(|end| start + end(axis, Vec4::ZERO) + end(way, Vec4::ZERO))
    }
}

impl Planes {
    /// Those of four `triangles`. Each plane is put where it holds every corner, so it does not matter how far
    /// rounding has turned it.
    #[inline]
    pub(super) fn of(triangles: [[Vec3A; 3]; 4]) -> Self {
        let [a, b, c] = [0, 1, 2].map(|at| Wide::of(triangles.map(|it| it[at])));
        let face = (b - a).cross(c - a).normalize_or_zero();
        let edge = |span: Wide| span.cross(face).normalize_or_zero();
        let normals = [face, edge(b - a), edge(c - b), edge(a - c)];
        let span = |normal: Wide, end: fn(Vec4, Vec4) -> Vec4| {
            end(end(a.dot(normal), b.dot(normal)), c.dot(normal))
        };
        let [x, y, z] =
            a.map(Vec4::abs).zip(b.map(Vec4::abs), Vec4::max).zip(c.map(Vec4::abs), Vec4::max).0;
        let slack = x.max(y).max(z) * ROUNDING;
        Self {
            normals,
            highest: normals.map(|it| span(it, Vec4::max) + slack),
            lowest: span(face, Vec4::min) - slack,
        }
    }

    /// A bit for each triangle that a `swath` may touch within `range`.
    #[inline(always)]
    pub(super) fn may_meet(&self, swath: &Swath, range: f32) -> u32 {
        let [least, most] = swath.extent(self.normals[0], range);
        let height = (least - self.highest[0]).max(self.lowest - most).max(Vec4::ZERO);
        let past = |edge: usize| swath.extent(self.normals[edge], range)[0] - self.highest[edge];
        let aside = past(1).max(past(2)).max(past(3)).max(Vec4::ZERO);
        (height * height + aside * aside).cmple(Vec4::splat(swath.reach * swath.reach)).bitmask()
    }
}
