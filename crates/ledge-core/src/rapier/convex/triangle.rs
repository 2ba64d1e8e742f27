//! Triangles as exporters leave them: wound either way, thin, or of no area at all. Parry's own
//! queries take a triangle of no area to be everywhere.

use glam::Vec3A;

use super::{Convex, LocalHit, Probe};

/// How far coordinates may be off by rounding, as a share of their size.
const ROUNDING: f32 = 1e-6;
/// Near the origin, they are still taken to be this many metres large.
const LEAST_SIZE: f32 = 10.0;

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

    fn cast_ray(&self, _: Vec3A, _: Vec3A, _: f32) -> Option<LocalHit> {
        None
    }
}

/// A sheet with two sides and no inside.
pub(crate) struct Triangle {
    corners: [Vec3A; 3],
    /// It has none if it is no wider than rounding. It then counts as its edges alone.
    normal: Option<Vec3A>,
    /// How far past its edges a ray still hits it, which closes the cracks at T-junctions.
    slack: f32,
}

impl Triangle {
    #[inline]
    pub(crate) fn new(corners @ [a, b, c]: [Vec3A; 3]) -> Self {
        let slack = ROUNDING * a.abs().max(b.abs()).max(c.abs()).max_element().max(LEAST_SIZE);
        let longest = a.distance_squared(b).max(b.distance_squared(c)).max(c.distance_squared(a));
        let across = (b - a).cross(c - a);
        let has_width = across.length_squared() > longest * (2.0 * slack).powi(2);
        Self { corners, normal: has_width.then(|| across.normalize()), slack }
    }

    #[inline]
    fn edges(&self) -> [Segment; 3] {
        let [a, b, c] = self.corners;
        [Segment(a, b), Segment(b, c), Segment(c, a)]
    }
}

impl Convex for Triangle {
    #[inline]
    fn nearest(&self, point: Vec3A) -> Vec3A {
        let edges = self.edges();
        if let Some(normal) = self.normal
            && edges.iter().all(|edge| (edge.1 - edge.0).cross(point - edge.0).dot(normal) >= 0.0)
        {
            return point - normal * (point - self.corners[0]).dot(normal);
        }
        let [a, b, c] = edges.map(|edge| edge.nearest(point));
        let nearer = |a: Vec3A, b: Vec3A| {
            if a.distance_squared(point) <= b.distance_squared(point) { a } else { b }
        };
        nearer(nearer(a, b), c)
    }

    fn way_out(&self, point: Vec3A) -> (Vec3A, Vec3A) {
        let nearest = self.nearest(point);
        match self.normal {
            Some(normal) => (nearest, normal * (point - nearest).dot(normal).signum()),
            None => Segment(nearest, nearest).way_out(point),
        }
    }

    #[inline]
    fn cast_ray(&self, origin: Vec3A, direction: Vec3A, range: f32) -> Option<LocalHit> {
        let normal = self.normal?;
        let closing = direction.dot(normal);
        let distance = (self.corners[0] - origin).dot(normal) / closing;
        // A ray that lies in the face, to within rounding, has no one place where it meets it.
        if !(0.0..=range).contains(&distance) || closing.abs() < super::GRAZING {
            return None;
        }
        let hit = LocalHit::on_ray(origin, direction, distance, normal * -closing.signum());
        let slack = self.slack + ROUNDING * distance;
        (self.nearest(hit.point).distance_squared(hit.point) <= slack * slack).then_some(hit)
    }

    #[inline]
    fn cast_capsule(&self, probe: &Probe, direction: Vec3A, range: f32) -> Option<LocalHit> {
        // Most triangles near a cast are ruled out by their plane alone.
        if let Some(normal) = self.normal {
            let (height, axis) =
                ((probe.start - self.corners[0]).dot(normal), probe.axis.dot(normal));
            let (motion, clear) = (direction.dot(normal) * range, probe.radius * 1.001);
            let lowest = height + axis.min(0.0) + motion.min(0.0);
            let highest = height + axis.max(0.0) + motion.max(0.0);
            if lowest > clear || highest < -clear {
                return None;
            }
        }
        super::cast(self, probe, direction, range)
    }

    fn contains(&self, _: Vec3A) -> bool {
        false
    }
}
