//! The box round a loose body.

use fyrox::scene::rigidbody::RigidBodyType;
use ledge_core::Bulk;
use ledge_core::rapier::rapier3d::parry::bounding_volume::BoundingVolume;
use ledge_core::rapier::rapier3d::prelude::Pose as ParryPose;

use super::{baked_shapes, body_id, shapes};
use crate::engine::{collider_offset, collider_pose, world_pose};
use crate::prelude::*;

/// That of the body which `collider` is a part of, if it is dynamic.
pub(super) fn of(graph: &Graph, collider: Handle<Collider>) -> Option<Bulk> {
    let handle = graph.try_get(collider).ok().filter(|it| it.is_globally_enabled())?.parent();
    let body = graph
        .try_get_of_type::<RigidBody>(handle)
        .ok()
        .filter(|it| it.body_type() == RigidBodyType::Dynamic)?;
    let parts =
        body.children().iter().filter_map(|&child| graph.try_get_of_type::<Collider>(child).ok());
    let boxes = parts.filter(|part| part.is_enabled() && !part.is_sensor()).filter_map(|part| {
        let baked = || {
            Some(
                baked_shapes::get(graph, part, &collider_pose(graph, part.handle().transmute()))?
                    .shape,
            )
        };
        let own = collider_offset(part);
        let place = ParryPose::from_parts(own.position, own.rotation);
        Some(shapes::primitive(part.shape()).or_else(baked)?.compute_aabb(&place))
    });
    let all = boxes.reduce(|all, part| all.merged(&part))?;
    Some(Bulk::new(body_id(handle.transmute()), &world_pose(graph, handle), [all.mins, all.maxs]))
}
