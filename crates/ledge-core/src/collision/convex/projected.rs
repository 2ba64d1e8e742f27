//! Shapes that parry answers for: balls and half-spaces, in closed form, hulls with bent faces, and a game's own.

use glam::Vec3A;
use parry3d::query::{PointQuery, Ray, RayCast};

use super::{Convex, Impact};

pub(crate) struct Projected<'a, S: ?Sized>(pub &'a S);

impl<S: PointQuery + RayCast + ?Sized> Convex for Projected<'_, S> {
    #[inline]
    fn nearest(&self, point: Vec3A) -> Vec3A {
        self.0.project_local_point(point.into(), true).point.into()
    }

    fn way_out(&self, point: Vec3A) -> (Vec3A, Vec3A) {
        let projection = self.0.project_local_point(point.into(), false);
        let boundary = Vec3A::from(projection.point);
        if !boundary.is_finite() {
            // The very centre of a ball has no nearest point.
            return self.way_out_above(point);
        }
        let outward = if projection.is_inside { boundary - point } else { point - boundary };
        (boundary, outward.normalize_or(Vec3A::Y))
    }

    fn cast_ray(&self, origin: Vec3A, direction: Vec3A, range: f32) -> Option<Impact> {
        let ray = Ray::new(origin.into(), direction.into());
        let hit = self.0.cast_local_ray_and_get_normal(&ray, range, true)?;
        Some(if hit.time_of_impact > 0.0 {
            let normal = Vec3A::from(hit.normal).normalize_or(-direction);
            Impact::on_ray(origin, direction, hit.time_of_impact, normal)
        } else {
            Impact::at_once(origin, direction)
        })
    }
}

impl<S: PointQuery + ?Sized> Projected<'_, S> {
    fn way_out_above(&self, point: Vec3A) -> (Vec3A, Vec3A) {
        let above = point + Vec3A::Y * 1e-3;
        (self.0.project_local_point(above.into(), false).point.into(), Vec3A::Y)
    }
}
