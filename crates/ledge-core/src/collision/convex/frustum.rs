//! Cylinders and cones. Parry casts rays at them by a search, which is millimetres off.

use glam::{Vec2, Vec3A, Vec3Swizzles};

use super::{Convex, Impact};

/// A solid that is round about the Y axis, with a flat bottom and top.
pub(crate) struct Frustum {
    pub half_height: f32,
    pub bottom_radius: f32,
    pub top_radius: f32,
}

impl Frustum {
    /// The side's outward normal, as its parts away from the axis and along it.
    fn side_normal(&self) -> Vec2 {
        Vec2::new(2.0 * self.half_height, self.bottom_radius - self.top_radius)
            .normalize_or(Vec2::X)
    }

    /// How far `point` is outside the side's plane.
    fn over_side(&self, point: Vec3A) -> f32 {
        let middle = Vec2::X * (self.bottom_radius + self.top_radius) / 2.0;
        (section(point) - middle).dot(self.side_normal())
    }

    /// The nearest point of the boundary, found in the half plane through the axis.
    fn nearest_on_boundary(&self, point: Vec3A) -> Vec3A {
        let (flat, height) = (section(point), self.half_height);
        let bottom = Vec2::new(self.bottom_radius, -height);
        let top = Vec2::new(self.top_radius, height);
        let share = (flat - bottom).dot(top - bottom) / top.distance_squared(bottom).max(1e-20);
        let on_side = bottom.lerp(top, share.clamp(0.0, 1.0));
        let nearest = [bottom, top].into_iter().fold(on_side, |nearest, rim| {
            let on_cap = rim.with_x(flat.x.min(rim.x));
            if on_cap.distance(flat) < nearest.distance(flat) { on_cap } else { nearest }
        });
        turned_like(point, nearest)
    }
}

/// A point's distance from the axis, and its height.
fn section(point: Vec3A) -> Vec2 {
    Vec2::new(point.xz().length(), point.y)
}

/// A vector of the section, in the half plane that holds `point`.
fn turned_like(point: Vec3A, flat: Vec2) -> Vec3A {
    (point.with_y(0.0).normalize_or(Vec3A::X) * flat.x).with_y(flat.y)
}

impl Convex for Frustum {
    fn contains(&self, point: Vec3A) -> bool {
        point.y.abs() <= self.half_height && self.over_side(point) <= 0.0
    }

    fn nearest(&self, point: Vec3A) -> Vec3A {
        if self.contains(point) { point } else { self.nearest_on_boundary(point) }
    }

    fn way_out(&self, point: Vec3A) -> (Vec3A, Vec3A) {
        let is_at_cap = point.y.abs() - self.half_height > self.over_side(point);
        let normal = if is_at_cap { Vec2::Y * point.y.signum() } else { self.side_normal() };
        (self.nearest_on_boundary(point), turned_like(point, normal))
    }

    /// The height over the side and the caps is convex along the ray, so Newton's method never
    /// steps past the surface.
    fn cast_ray(&self, origin: Vec3A, direction: Vec3A, range: f32) -> Option<Impact> {
        if self.contains(origin) {
            return Some(Impact::at_once(origin, direction));
        }
        let touch = 1e-6 * (self.half_height + self.bottom_radius + origin.abs().max_element());
        let mut travelled = 0.0;
        for _ in 0..super::MOST_ROUNDS {
            let point = origin + direction * travelled;
            let height = self.over_side(point).max(point.y.abs() - self.half_height);
            let normal = self.way_out(point).1;
            let closing = -normal.dot(direction);
            travelled += height.max(0.0) / closing;
            if closing <= 0.0 || travelled > range {
                break;
            }
            if height <= touch {
                return Some(Impact::on_ray(origin, direction, travelled, normal));
            }
        }
        None
    }
}
