//! Triangles as exporters leave them: wound either way, thin, or of no area at all. Parry's own
//! queries take a triangle of no area to be everywhere.

use glam::Vec3A;
use parry3d::shape;

use super::outline::Outline;
use super::{Convex, GRAZING, Impact, Probe, TOUCH_SHARE};
use crate::Bounds;

/// How far coordinates may be off by rounding, as a share of their size.
const ROUNDING: f32 = 1e-6;
/// Near the origin, they are still taken to be this many metres large.
const LEAST_SIZE: f32 = 10.0;
/// Below this share of its length, a triangle is too thin for `f32` to find its plane.
const NEEDLE: f32 = 0.01;
/// A capsule that is less than this share of its radius into a plane still rests on it.
const RESTING_SHARE: f32 = 5e-4;

/// A line between two points. A capsule meets it, and a ray does not.
pub(crate) struct Segment(pub Vec3A, pub Vec3A);

impl Convex for Segment {
    #[inline]
    fn nearest(&self, point: Vec3A) -> Vec3A {
        let span = self.1 - self.0;
        let share = (point - self.0).dot(span) / span.length_squared().max(f32::MIN_POSITIVE);
        self.0 + span * share.clamp(0.0, 1.0)
    }

    fn way_out(&self, point: Vec3A) -> (Vec3A, Vec3A) {
        let nearest = self.nearest(point);
        let across = (self.1 - self.0).normalize_or(Vec3A::X).any_orthonormal_vector();
        (nearest, (point - nearest).normalize_or(across))
    }

    fn cast_ray(&self, _: Vec3A, _: Vec3A, _: f32) -> Option<Impact> {
        None
    }
}

/// A sheet with two sides and no inside.
pub(crate) struct Triangle {
    outline: Outline,
    corner: Vec3A,
    /// It is zero if the triangle is no wider than rounding. That then counts as its edges alone.
    normal: Vec3A,
    /// How far past its edges a ray still hits it, which closes the cracks at T-junctions.
    slack: f32,
}

impl From<shape::Triangle> for Triangle {
    #[inline]
    fn from(triangle: shape::Triangle) -> Self {
        Self::new([triangle.a.into(), triangle.b.into(), triangle.c.into()])
    }
}

impl Triangle {
    #[inline]
    pub(crate) fn new(corners @ [a, b, c]: [Vec3A; 3]) -> Self {
        let slack = ROUNDING * a.abs().max(b.abs()).max(c.abs()).max_element().max(LEAST_SIZE);
        let outline = Outline::new(corners);
        let longest = outline.longest_square();
        let mut across = (b - a).cross(c - a);
        if across.length_squared() < (NEEDLE * longest).powi(2) {
            let [a, b, c] = corners.map(|corner| corner.as_dvec3());
            across = (b - a).cross(c - a).as_vec3a();
        }
        let has_width = across.length_squared() > longest * (2.0 * slack).powi(2);
        Self {
            outline,
            corner: a,
            normal: if has_width { across.normalize() } else { Vec3A::ZERO },
            slack,
        }
    }

    /// By how much a box can grow on every side before it meets the plane.
    #[inline]
    pub(crate) fn plane_gap(&self, bounds: &Bounds) -> f32 {
        let [min, max] = bounds.corners();
        let height = (min.midpoint(max) - self.corner).dot(self.normal);
        (height.abs() - self.normal.abs().dot(max - min) / 2.0 - self.slack)
            / self.normal.abs().element_sum()
    }

    /// The end of a spine that is nearer to its plane, how far off it is, and the way out on that
    /// side. The distance is negative if the spine passes through.
    #[inline]
    fn nearer_end(&self, probe: &Probe) -> (Vec3A, f32, Vec3A) {
        let height = (probe.start - self.corner).dot(self.normal);
        let out = self.normal * height.signum();
        match probe.axis.dot(out) {
            lean if lean < -self.slack => (probe.start + probe.axis, height.abs() + lean, out),
            _ => (probe.start, height.abs(), out),
        }
    }

    /// Whether `point` is straight over or under its face.
    #[inline(always)]
    fn covers(&self, point: Vec3A) -> bool {
        self.normal != Vec3A::ZERO && self.outline.surrounds(point, self.normal)
    }
}

impl Convex for Triangle {
    #[inline]
    fn nearest(&self, point: Vec3A) -> Vec3A {
        if self.covers(point) {
            return point - self.normal * (point - self.corner).dot(self.normal);
        }
        self.outline.nearest(point)
    }

    #[inline]
    fn nearest_pair(&self, probe: &Probe) -> (Vec3A, Vec3A) {
        if probe.axis == Vec3A::ZERO {
            return (probe.start, self.nearest(probe.start));
        }
        let (end, far, out) = self.nearer_end(probe);
        // A spine that passes through the plane is nearest to it where it does.
        let on_spine = if far < 0.0 { end - probe.axis * (far / probe.axis.dot(out)) } else { end };
        if self.covers(on_spine) {
            return (on_spine, on_spine - out * far.max(0.0));
        }
        self.outline.nearest_pair(probe.start, probe.axis)
    }

    fn way_out(&self, point: Vec3A) -> (Vec3A, Vec3A) {
        let nearest = self.nearest(point);
        match self.normal {
            normal if normal == Vec3A::ZERO => Segment(nearest, nearest).way_out(point),
            normal => (nearest, normal * (point - nearest).dot(normal).signum()),
        }
    }

    #[inline]
    fn cast_ray(&self, origin: Vec3A, direction: Vec3A, range: f32) -> Option<Impact> {
        let normal = self.normal;
        let closing = direction.dot(normal);
        let distance = (self.corner - origin).dot(normal) / closing;
        // A ray that lies in the face, to within rounding, has no one place where it meets it.
        if !(0.0..=range).contains(&distance) || closing.abs() < GRAZING {
            return None;
        }
        let hit = Impact::on_ray(origin, direction, distance, normal * -closing.signum());
        let slack = self.slack + ROUNDING * distance;
        if self.outline.is_far_outside(hit.point, normal, 4.0 * slack) {
            return None;
        }
        (self.nearest(hit.point).distance_squared(hit.point) <= slack * slack).then_some(hit)
    }

    #[inline]
    fn cast_capsule(&self, probe: &Probe, direction: Vec3A, range: f32) -> Option<Impact> {
        // Its plane rules out most casts, answers those that meet its face, and starts the others.
        let ((end, far, out), mut travelled) = (self.nearer_end(probe), 0.0);
        let is_outside_plane = far > probe.radius * (1.0 - RESTING_SHARE);
        if is_outside_plane {
            let (gap, closing) = (far - probe.radius, -out.dot(direction));
            if closing < GRAZING {
                return None;
            } else if gap > probe.radius * TOUCH_SHARE {
                travelled = gap / closing;
            }
            let point = end + direction * travelled - out * (far - closing * travelled);
            if travelled > range {
                return None;
            } else if self.covers(point) {
                return Some(Impact { distance: travelled, point, normal: out });
            } else if travelled > 0.0 {
                // An edge is met later than the plane, so a hit on a neighbour in that plane rules it out.
                travelled = travelled.next_up();
            }
        }
        if travelled <= range
            && probe.axis == Vec3A::ZERO
            && (is_outside_plane || !self.covers(end))
        {
            // Just within the touch, so that rounding does not leave it a round short or make it miss.
            let radius = probe.radius * (1.0 + TOUCH_SHARE / 2.0);
            travelled = travelled.max(self.outline.sphere_entry(end, radius, direction));
        }
        (travelled <= range).then(|| super::cast_from(travelled, self, probe, direction, range))?
    }

    #[inline]
    fn may_be_within(&self, probe: &Probe) -> bool {
        self.nearer_end(probe).1 <= probe.radius + 2.0 * self.slack
    }

    fn contains(&self, _: Vec3A) -> bool {
        false
    }
}
