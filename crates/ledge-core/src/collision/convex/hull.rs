//! Exact queries against a convex hull, from its faces. Parry's own are iterative: they are
//! millimetres off on a large hull, and allocate.

use glam::Vec3A;
use parry3d::shape::ConvexPolyhedron;

use super::{Convex, Impact, Triangle};

/// A face whose corners are within this many metres of its plane is flat.
const FLAT: f32 = 0.005;

pub(crate) struct Hull<'a> {
    shape: &'a ConvexPolyhedron,
    centre: Vec3A,
}

impl<'a> Hull<'a> {
    /// There is none if its faces are not flat. Parry makes one face of triangles that differ by under 1.5 degrees.
    pub(crate) fn new(shape: &'a ConvexPolyhedron) -> Option<Self> {
        let sum: Vec3A = shape.points().iter().map(|&point| Vec3A::from(point)).sum();
        let hull = Self { shape, centre: sum / shape.points().len() as f32 };
        let is_flat = |face: (Vec3A, &[u32])| {
            let off =
                |&corner: &u32| hull.height_over(face, shape.points()[corner as usize].into());
            face.1.len() <= 3 || face.1.iter().all(|it| off(it).abs() < FLAT)
        };
        let is_sound = hull.faces().all(is_flat);
        is_sound.then_some(hull)
    }

    /// Each face's outward normal and the indices of its corners.
    fn faces(&self) -> impl Iterator<Item = (Vec3A, &[u32])> {
        self.shape.faces().iter().map(|face| {
            let (first, count) =
                (face.first_vertex_or_edge as usize, face.num_vertices_or_edges as usize);
            let face =
                (face.normal.into(), &self.shape.vertices_adj_to_face()[first..first + count]);
            // Parry turns some long, thin faces inside out.
            if self.height_over(face, self.centre) > 0.0 { (-face.0, face.1) } else { face }
        })
    }

    fn height_over(&self, (normal, corners): (Vec3A, &[u32]), point: Vec3A) -> f32 {
        corners.first().map_or(f32::MIN, |&corner| {
            (point - Vec3A::from(self.shape.points()[corner as usize])).dot(normal)
        })
    }
}

impl Convex for Hull<'_> {
    fn cast_ray(&self, origin: Vec3A, direction: Vec3A, range: f32) -> Option<Impact> {
        let (mut entry, mut exit, mut normal) = (0.0, range, -direction);
        for face in self.faces() {
            let (height, closing) = (self.height_over(face, origin), -direction.dot(face.0));
            if closing > 0.0 && height / closing > entry {
                (entry, normal) = (height / closing, face.0);
            } else if closing < 0.0 {
                exit = exit.min(height / closing);
            } else if closing == 0.0 && height > 0.0 {
                return None;
            }
        }
        (entry <= exit).then(|| Impact::on_ray(origin, direction, entry, normal))
    }

    fn nearest(&self, point: Vec3A) -> Vec3A {
        let corner = |index: u32| Vec3A::from(self.shape.points()[index as usize]);
        let facing = self.faces().filter(|&face| self.height_over(face, point) > 0.0);
        let fans = facing.flat_map(|(_, corners)| {
            corners.windows(2).skip(1).map(|edge| [corners[0], edge[0], edge[1]])
        });
        fans.map(|indices| Triangle::new(indices.map(corner)).nearest(point))
            .min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)))
            .unwrap_or(point)
    }

    fn way_out(&self, point: Vec3A) -> (Vec3A, Vec3A) {
        let heights = self.faces().map(|face| (self.height_over(face, point), face.0));
        let (height, normal) =
            heights.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, Vec3A::Y));
        (point - normal * height, normal)
    }
}
