//! A copy of each collider's shape for the cores, whose parry is not Avian's.

use std::sync::Arc;

use avian3d::parry::math::Pose as ParryPose;
use avian3d::parry::shape::{SharedShape, TypedShape};
use ledge_core::collision::{Shape, ShapeError};

use crate::prelude::*;

/// A half-space is a box that reaches this far, in metres.
const HALF_SPACE: f32 = 5000.0;

/// The shape that it was made from, and what came of that.
#[derive(Component, Default)]
pub(crate) struct Outline(Option<(SharedShape, Option<Shape>)>);

impl Outline {
    #[inline]
    pub(super) fn shape(&self) -> Option<&Shape> {
        self.0.as_ref()?.1.as_ref()
    }
}

pub(crate) fn outline(
    mut colliders: Query<(NameOrEntity, &Collider, &mut Outline), Changed<Collider>>,
) {
    for (name, collider, mut outline) in &mut colliders {
        let shape = collider.shape_scaled();
        if outline.0.as_ref().is_none_or(|it| !Arc::ptr_eq(&it.0.0, &shape.0)) {
            let copy = convert(shape).inspect_err(|cause| {
                warn!("Characters pass through the collider of {name}, since {cause}.")
            });
            outline.0 = Some((shape.clone(), copy.ok()));
        }
    }
}

/// Rounded shapes get sharp edges, round all that they hold.
fn convert(shape: &SharedShape) -> Result<Shape, ShapeError> {
    let arrays = |points: &[Vec3]| Vec::from_iter(points.iter().map(Vec3::to_array));
    let placed = |position: Vec3, rotation: Quat| Pose {
        position: position.to_core(),
        rotation: rotation.to_core(),
    };
    match shape.as_typed_shape() {
        TypedShape::Cuboid(it) => Shape::cuboid(it.half_extents.into()),
        TypedShape::RoundCuboid(it) => {
            Shape::cuboid((it.inner_shape.half_extents + it.border_radius).into())
        }
        TypedShape::Ball(it) => Shape::sphere(it.radius),
        TypedShape::Capsule(it) => {
            Shape::capsule([it.segment.a, it.segment.b].map(Vec3::into), it.radius)
        }
        TypedShape::Cylinder(it) => Shape::cylinder(it.half_height, it.radius),
        TypedShape::RoundCylinder(it) => Shape::cylinder(
            it.inner_shape.half_height + it.border_radius,
            it.inner_shape.radius + it.border_radius,
        ),
        TypedShape::Cone(it) => Shape::cone(it.half_height, it.radius),
        TypedShape::ConvexPolyhedron(it) => Shape::convex_hull(&arrays(it.points())),
        TypedShape::Triangle(it) => Shape::mesh(&arrays(&[it.a, it.b, it.c]), &[[0, 1, 2]]),
        TypedShape::TriMesh(it) => Shape::mesh(&arrays(it.vertices()), it.indices()),
        TypedShape::HeightField(it) => {
            let (grid, scale) = (it.heights(), it.scale());
            let heights = (0..grid.nrows())
                .flat_map(|row| (0..grid.ncols()).map(move |column| grid[(row, column)] * scale.y));
            Shape::height_field(&Vec::from_iter(heights), grid.ncols(), [scale.x, scale.z])
        }
        TypedShape::HalfSpace(it) => {
            let (pose, half) = (
                placed(-it.normal, Quat::from_rotation_arc(Vec3::Y, it.normal)),
                [HALF_SPACE, 1.0, HALF_SPACE],
            );
            Shape::compound(&[(pose, Shape::cuboid(half)?)])
        }
        TypedShape::Voxels(it) => {
            let cube = Shape::cuboid((it.voxel_size() / 2.0).into())?;
            let filled = it.voxels().filter(|it| !it.state.is_empty());
            Shape::compound(&Vec::from_iter(
                filled.map(|it| (placed(it.center, Quat::IDENTITY), cube.clone())),
            ))
        }
        TypedShape::Compound(it) => {
            let part = |(pose, shape): &(ParryPose, SharedShape)| {
                Ok((placed(pose.translation, pose.rotation), convert(shape)?))
            };
            Shape::compound(&it.shapes().iter().map(part).collect::<Result<Vec<_>, _>>()?)
        }
        _ => Err(ShapeError::Empty),
    }
}
