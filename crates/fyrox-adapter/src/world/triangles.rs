//! A collider's surface as triangles, for tools that look over a whole level.

use ledge_core::collision::parry3d::shape::{SharedShape, TypedShape};

use super::shapes::shape_of;
use crate::engine::collider_pose;
use crate::prelude::*;

const ROUND_SIDES: u32 = 32;

/// Corners, anticlockwise as seen from outside. It owns what it reads, so it can be kept from one
/// frame to the next.
pub type Triangles = Box<dyn Iterator<Item = [Vec3; 3]>>;

/// The triangles of a collider in the world, as characters meet it. A sphere or a capsule has none.
pub fn triangles_of(graph: &Graph, collider: Handle<Collider>) -> Triangles {
    let (pose, shape) = (collider_pose(graph, collider), shape_of(graph, collider));
    Box::new(
        shape
            .into_iter()
            .flat_map(of_shape)
            .map(move |corners| corners.map(|it| pose.to_world(it))),
    )
}

fn of_shape(shape: SharedShape) -> Triangles {
    match shape.as_typed_shape() {
        TypedShape::Cuboid(it) => of_convex(it.to_trimesh()),
        TypedShape::Cylinder(it) => of_convex(it.to_trimesh(ROUND_SIDES)),
        TypedShape::Cone(it) => of_convex(it.to_trimesh(ROUND_SIDES)),
        TypedShape::ConvexPolyhedron(it) => of_convex(it.to_trimesh()),
        TypedShape::Triangle(it) => Box::new(std::iter::once(*it.vertices())),
        TypedShape::TriMesh(it) => Box::new(
            (0..it.num_triangles() as u32)
                .filter_map(move |index| Some(*shape.as_trimesh()?.triangle(index).vertices())),
        ),
        TypedShape::HeightField(it) => {
            let (columns, cells) = (it.ncols(), it.ncols() * it.nrows());
            let cell = move |index: usize| {
                Some(shape.as_heightfield()?.triangles_at(index / columns, index % columns))
            };
            let halves = (0..cells).filter_map(cell).flat_map(<[_; 2]>::from).flatten();
            Box::new(halves.map(|half| *half.vertices()))
        }
        TypedShape::Compound(it) => {
            Box::new(it.shapes().to_vec().into_iter().flat_map(|(pose, part)| {
                of_shape(part).map(move |corners| corners.map(|corner| pose * corner))
            }))
        }
        _ => Box::new(std::iter::empty()),
    }
}

/// Parry winds some of these inward, so the middle tells which way a face must wind.
fn of_convex((points, faces): (Vec<Vec3>, Vec<[u32; 3]>)) -> Triangles {
    let middle = points.iter().sum::<Vec3>() / points.len() as f32;
    Box::new(faces.into_iter().map(move |face| {
        let [a, b, c] = face.map(|corner| points[corner as usize]);
        if (a - middle).dot((b - a).cross(c - a)) < 0.0 { [a, c, b] } else { [a, b, c] }
    }))
}
