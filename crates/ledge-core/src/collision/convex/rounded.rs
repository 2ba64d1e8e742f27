//! A part with a border: a capsule about a segment, or any of rapier's round shapes.

use glam::Vec3A;

use super::{Convex, INSIDE, Impact, Probe, gap};

/// Every point within `border` of `core`.
pub(crate) struct Rounded<C> {
    pub core: C,
    pub border: f32,
}

impl<C: Convex> Convex for Rounded<C> {
    #[inline]
    fn nearest(&self, point: Vec3A) -> Vec3A {
        self.core.nearest(point).move_towards(point, self.border)
    }

    fn way_out(&self, point: Vec3A) -> (Vec3A, Vec3A) {
        let nearest = self.core.nearest(point);
        let (outward, distance) = (point - nearest).normalize_and_length();
        let (on_core, normal) =
            if distance > INSIDE { (nearest, outward) } else { self.core.way_out(point) };
        (on_core + normal * self.border, normal)
    }

    fn cast_ray(&self, origin: Vec3A, direction: Vec3A, range: f32) -> Option<Impact> {
        if self.border <= INSIDE {
            return self.core.cast_ray(origin, direction, range);
        }
        if self.contains(origin) {
            return Some(Impact::at_once(origin, direction));
        }
        let sphere = |distance| Probe::sphere(origin + direction * distance, self.border);
        let near = self.core.cast_capsule(&sphere(0.0), direction, range)?;
        // A touch is a share of the border, which may be large, so one more step closes it.
        let rest = gap(&self.core, &sphere(near.distance)).distance.max(0.0);
        let distance = near.distance + rest / -near.normal.dot(direction);
        (distance <= range).then(|| Impact::on_ray(origin, direction, distance, near.normal))
    }
}
