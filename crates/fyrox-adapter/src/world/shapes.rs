//! A collider's shape, as physics has it.

use fyrox::scene::collider::ColliderShape;
use ledge_core::collision::parry3d::shape::{Cone, Cuboid, Cylinder, SharedShape};
use ledge_core::rapier::rapier3d::prelude::Pose as ParryPose;
use ledge_core::{Bounds, Pose};

use super::baked_shapes;
use crate::engine::collider_pose;
use crate::prelude::*;

/// The shape of a collider in its own space, if physics can make one.
pub fn shape_of(graph: &Graph, handle: Handle<Collider>) -> Option<SharedShape> {
    let collider = graph.try_get(handle).ok()?;
    primitive(collider.shape())
        .or_else(|| Some(baked_shapes::get(graph, collider, &collider_pose(graph, handle))?.shape))
}

/// The box round a collider, were it at `pose`.
pub(crate) fn bounds_at(graph: &Graph, collider: Handle<Collider>, pose: &Pose) -> Option<Bounds> {
    let aabb = shape_of(graph, collider)?
        .compute_aabb(&ParryPose::from_parts(pose.position, pose.rotation));
    (aabb.maxs - aabb.mins).is_finite().then(|| Bounds::between(aabb.mins, aabb.maxs))
}

/// Whether physics makes a `shape` from other nodes.
pub(crate) fn is_baked(shape: &ColliderShape) -> bool {
    use ColliderShape::{Heightfield, Polyhedron, Trimesh};
    matches!(shape, Trimesh(_) | Heightfield(_) | Polyhedron(_))
}

/// A shape whose numbers are all on its node.
pub(crate) fn primitive(shape: &ColliderShape) -> Option<SharedShape> {
    // Parry's own constructors for the round shapes panic on a negative size.
    Some(match shape {
        ColliderShape::Cuboid(it) => SharedShape::new(Cuboid::new(it.half_extents.into())),
        ColliderShape::Ball(it) => SharedShape::ball(it.radius),
        ColliderShape::Cylinder(it) => {
            SharedShape::new(Cylinder { half_height: it.half_height, radius: it.radius })
        }
        ColliderShape::Cone(it) => {
            SharedShape::new(Cone { half_height: it.half_height, radius: it.radius })
        }
        ColliderShape::Capsule(it) => {
            SharedShape::capsule(it.begin.into(), it.end.into(), it.radius)
        }
        ColliderShape::Segment(it) => SharedShape::segment(it.begin.into(), it.end.into()),
        ColliderShape::Triangle(it) => SharedShape::triangle(it.a.into(), it.b.into(), it.c.into()),
        ColliderShape::Trimesh(_)
        | ColliderShape::Heightfield(_)
        | ColliderShape::Polyhedron(_) => {
            return None;
        }
    })
}
