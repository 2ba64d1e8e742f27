//! The size of a loose body, and all else that volumes and lanes need to know of it.

use fyrox::scene::rigidbody::RigidBodyType;
use ledge_core::collision::{Geometry, bulk_of};
use ledge_core::rapier::rapier3d::prelude::SharedShape;
use ledge_core::{Bulk, LooseBody, Pose};

use super::mass::Mass;
use super::{body_id, shape_of};
use crate::engine::{collider_offset, world_pose};
use crate::prelude::*;

/// That of the body which `collider` is a part of, if it is dynamic.
pub(super) fn of(graph: &Graph, collider: Handle<Collider>) -> Option<Bulk> {
    let handle = graph.try_get(collider).ok().filter(|it| it.is_globally_enabled())?.parent();
    let body = dynamic(graph, handle)?;
    round(graph, body, &parts(graph, body))
}

/// The body at `handle`, if it is dynamic.
pub(crate) fn loose_body(graph: &Graph, handle: Handle<Node>) -> Option<LooseBody> {
    let body = dynamic(graph, handle)?;
    let (parts, mass) = (parts(graph, body), Mass::of(graph, body));
    let volume = parts.iter().map(|it| it.0.mass_properties(1.0).mass()).sum();
    let mut loose = LooseBody::new(round(graph, body, &parts)?, mass.total, volume);
    loose.centre = world_pose(graph, handle).to_world(mass.centre);
    (loose.velocity, loose.angular_velocity) = (body.lin_vel().into(), body.ang_vel().into());
    loose.gravity = Vec3::from(*graph.physics.gravity) * body.gravity_scale();
    Some(loose)
}

fn dynamic(graph: &Graph, handle: Handle<Node>) -> Option<&RigidBody> {
    let body = graph.try_get_of_type::<RigidBody>(handle).ok();
    body.filter(|it| it.body_type() == RigidBodyType::Dynamic && it.is_globally_enabled())
}

fn parts(graph: &Graph, body: &RigidBody) -> Vec<(SharedShape, Pose)> {
    let colliders =
        body.children().iter().filter_map(|&it| graph.try_get_of_type::<Collider>(it).ok());
    let solids = colliders.filter(|it| it.is_enabled() && !it.is_sensor());
    solids
        .filter_map(|it| Some((shape_of(graph, it.handle().transmute())?, collider_offset(it))))
        .collect()
}

fn round(graph: &Graph, body: &RigidBody, parts: &[(SharedShape, Pose)]) -> Option<Bulk> {
    let parts = parts.iter().map(|it| (Geometry::of(&it.0), it.1));
    bulk_of(body_id(body.handle().transmute()), &world_pose(graph, body.handle()), parts)
}
