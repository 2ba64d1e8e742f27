//! The right answers, from distances alone. It is slow, and simple enough to trust.

use glam::{Vec2, Vec3, vec2, vec3};

use super::{Fixture, Shape};
use crate::{Capsule, Pose};

/// A smaller gap, in metres, is a touch.
const TOUCH: f32 = 5e-5;
/// Each round narrows the search along a spine by a third.
const SEARCH_ROUNDS: usize = 24;

/// Some fixtures, as convex parts.
pub(super) struct Oracle<'a>(Vec<(Part<'a>, &'a Pose)>);

enum Part<'a> {
    Solid(&'a Shape),
    Triangle([Vec3; 3]),
}

impl<'a> Oracle<'a> {
    pub(super) fn of(fixtures: impl Iterator<Item = &'a Fixture>) -> Self {
        let placed = |it: &'a Fixture| parts(&it.shape).into_iter().map(|part| (part, &it.pose));
        Self(fixtures.flat_map(placed).collect())
    }

    /// From a point to the nearest surface. It is negative inside a solid.
    pub(super) fn distance(&self, point: Vec3) -> f32 {
        self.gap(Capsule::sphere(point, 0.0))
    }

    /// The same for a capsule.
    pub(super) fn gap(&self, Capsule { spine, radius }: Capsule) -> f32 {
        let to_part = |(part, pose): &(Part, &Pose)| {
            let [mut a, mut b] = spine.map(|end| pose.to_local(end));
            for _ in 0..if a == b { 0 } else { SEARCH_ROUNDS } {
                let (near_a, near_b) = (a.lerp(b, 1.0 / 3.0), a.lerp(b, 2.0 / 3.0));
                let is_nearer_a = part.distance(near_a) < part.distance(near_b);
                (a, b) = if is_nearer_a { (a, near_b) } else { (near_a, b) };
            }
            part.distance(a)
        };
        self.0.iter().map(to_part).fold(f32::INFINITY, f32::min) - radius
    }

    /// Whether `way` leads straight out from one of the parts within `slack` of `point`. In a
    /// hollow, it may well lead toward another.
    pub(super) fn leads_away(&self, point: Vec3, way: Vec3, slack: f32) -> bool {
        self.0.iter().any(|(part, pose)| {
            let distance = |out: f32| part.distance(pose.to_local(point + way * out));
            distance(0.0).abs() <= slack && distance(10.0 * slack) > 8.0 * slack
        })
    }

    /// How far a capsule goes before it touches, which is infinite if it is beyond `range`.
    pub(super) fn travel(&self, capsule: Capsule, direction: Vec3, range: f32) -> f32 {
        let mut travelled = 0.0;
        while travelled <= range {
            match self.gap(capsule.moved(direction * travelled)) {
                ..TOUCH => return travelled,
                gap => travelled += gap,
            }
        }
        f32::INFINITY
    }
}

fn parts(shape: &Shape) -> Vec<Part<'_>> {
    match shape {
        Shape::Mesh { points, triangles } => {
            corners(points, triangles).map(Part::Triangle).collect()
        }
        Shape::HeightField { side, heights } => {
            let cells = heights.len() - 1;
            let place = |index: usize| side * (index as f32 / cells as f32 - 0.5);
            let point = |x: usize, z: usize| vec3(place(x), heights[z][x], place(z));
            let cell = |x, z| {
                [point(x + 1, z), point(x, z + 1)]
                    .map(|side| Part::Triangle([point(x, z), side, point(x + 1, z + 1)]))
            };
            (0..cells).flat_map(|z| (0..cells).flat_map(move |x| cell(x, z))).collect()
        }
        solid => vec![Part::Solid(solid)],
    }
}

fn corners(points: &[Vec3], triangles: &[[u32; 3]]) -> impl Iterator<Item = [Vec3; 3]> {
    triangles.iter().map(|triangle| triangle.map(|index| points[index as usize]))
}

impl Part<'_> {
    fn distance(&self, point: Vec3) -> f32 {
        let shape = match self {
            Self::Triangle(corners) => return to_triangle(point, *corners),
            Self::Solid(shape) => shape,
        };
        match **shape {
            Shape::Cuboid { half_extents } => {
                let beyond = point.abs() - half_extents;
                beyond.max(Vec3::ZERO).length() + beyond.max_element().min(0.0)
            }
            Shape::Sphere { radius } => point.length() - radius,
            Shape::Capsule { half_height, radius } => {
                to_segment(point, Vec3::NEG_Y * half_height, Vec3::Y * half_height) - radius
            }
            Shape::Cylinder { half_height, radius } => to_frustum(point, half_height, [radius; 2]),
            Shape::Cone { half_height, radius } => to_frustum(point, half_height, [radius, 0.0]),
            Shape::Hull { ref points, ref triangles } => {
                let faces = || corners(points, triangles);
                let is_inside = faces().all(|[a, b, c]| (b - a).cross(c - a).dot(point - a) < 0.0);
                let nearest = faces().map(|face| to_triangle(point, face)).fold(f32::MAX, f32::min);
                if is_inside { -nearest } else { nearest }
            }
            Shape::Mesh { .. } | Shape::HeightField { .. } => f32::INFINITY,
        }
    }
}

pub(super) fn to_segment(point: Vec3, a: Vec3, b: Vec3) -> f32 {
    let share = (point - a).dot(b - a) / a.distance_squared(b).max(f32::MIN_POSITIVE);
    point.distance(a.lerp(b, share.clamp(0.0, 1.0)))
}

fn to_triangle(point: Vec3, [a, b, c]: [Vec3; 3]) -> f32 {
    let (sides, (normal, size)) =
        ([(a, b), (b, c), (c, a)], (b - a).cross(c - a).normalize_and_length());
    let is_over = |&(from, to): &(Vec3, Vec3)| (to - from).cross(point - from).dot(normal) >= 0.0;
    if size > 1e-4 && sides.iter().all(is_over) {
        return (point - a).dot(normal).abs();
    }
    sides.iter().map(|&(from, to)| to_segment(point, from, to)).fold(f32::MAX, f32::min)
}

/// In the half plane through the axis, a frustum is three segments.
fn to_frustum(point: Vec3, half_height: f32, [bottom, top]: [f32; 2]) -> f32 {
    let flat = vec2(point.with_y(0.0).length(), point.y);
    let outline = [
        vec2(0.0, -half_height),
        vec2(bottom, -half_height),
        vec2(top, half_height),
        Vec2::Y * half_height,
    ];
    let to_side =
        |ends: &[Vec2]| to_segment(flat.extend(0.0), ends[0].extend(0.0), ends[1].extend(0.0));
    let nearest = outline.windows(2).map(to_side).fold(f32::MAX, f32::min);
    let is_inside =
        outline.windows(2).all(|ends| (ends[1] - ends[0]).perp_dot(flat - ends[0]) >= 0.0);
    if is_inside { -nearest } else { nearest }
}
