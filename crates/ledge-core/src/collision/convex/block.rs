//! Boxes, whose commonest queries have closed forms.

use glam::Vec3A;

use super::{Convex, GRAZING, Impact, Probe, TOUCH_SHARE};

/// A box by its half extents.
pub(crate) struct Block(pub Vec3A);

impl Convex for Block {
    #[inline]
    fn nearest(&self, point: Vec3A) -> Vec3A {
        point.max(-self.0).min(self.0)
    }

    fn way_out(&self, point: Vec3A) -> (Vec3A, Vec3A) {
        let axis = (point.abs() - self.0).max_position();
        let (mut boundary, mut normal) = (self.nearest(point), Vec3A::ZERO);
        normal[axis] = point[axis].signum();
        boundary[axis] = self.0[axis] * normal[axis];
        (boundary, normal)
    }

    #[inline]
    fn cast_ray(&self, origin: Vec3A, direction: Vec3A, range: f32) -> Option<Impact> {
        // A tiny slope in place of none keeps 0 times infinity out of the slab test.
        let safe = Vec3A::select(
            direction.abs().cmplt(Vec3A::splat(1e-20)),
            Vec3A::splat(1e-20),
            direction,
        );
        let (near, far) = ((-self.0 - origin) / safe, (self.0 - origin) / safe);
        let entries = near.min(far);
        let (entry, exit) = (entries.max_element(), near.max(far).min_element());
        if entry > exit || exit < 0.0 || entry > range {
            return None;
        }
        if entry < 0.0 {
            return Some(Impact::at_once(origin, direction));
        }
        let is_entered = Vec3A::AXES[entries.max_position()].cmpeq(Vec3A::ONE);
        let normal = Vec3A::select(is_entered, Vec3A::ONE.copysign(-safe), Vec3A::ZERO);
        Some(Impact::on_ray(origin, direction, entry, normal))
    }

    #[inline(always)]
    fn cast_capsule(&self, probe: &Probe, direction: Vec3A, range: f32) -> Option<Impact> {
        if probe.axis == Vec3A::ZERO
            && let Some(hit) = self.cast_sphere(probe.start, probe.radius, direction)
        {
            return (hit.distance <= range).then_some(hit);
        }
        super::cast_from(0.0, self, probe, direction, range)
    }
}

impl Block {
    /// Where a moving sphere first touches the box, if that is on the face, edge or corner that
    /// it starts nearest to. The gap to one of those is a quadratic, so this takes no rounds.
    #[inline]
    fn cast_sphere(&self, centre: Vec3A, radius: f32, direction: Vec3A) -> Option<Impact> {
        let offset = centre - self.nearest(centre);
        // Motion along the face or the edge leaves the gap as it is.
        let across = Vec3A::select(offset.cmpeq(Vec3A::ZERO), Vec3A::ZERO, direction);
        let square = across.length_squared();
        let root = (square * radius * radius - offset.cross(across).length_squared()).sqrt();
        let distance = (-offset.dot(across) - root) / square;
        let there = centre + direction * distance;
        let point = self.nearest(there);
        let sides = |way: Vec3A| (way.cmplt(Vec3A::ZERO), way.cmpgt(Vec3A::ZERO));
        let is_same_feature = sides(there - point) == sides(offset);
        let is_apart = offset.length_squared() > (radius * (1.0 + TOUCH_SHARE)).powi(2);
        (is_apart && distance > 0.0 && root > radius * GRAZING && is_same_feature).then(|| Impact {
            distance,
            point,
            normal: (there - point).normalize(),
        })
    }
}
