//! Finding a place to start in a level that has no player.

use fyrox::scene::collider::Collider;
use fyrox::scene::rigidbody::RigidBody;
use fyrox_adapter::engine::{collider_pose, ungarbled};
use fyrox_adapter::ledge_core::rapier::Sandbox;
use fyrox_adapter::ledge_core::rapier::rapier3d::prelude::{ColliderBuilder, Pose as RapierPose};
use fyrox_adapter::ledge_core::{Body, Bounds};
use fyrox_adapter::nav_core::start;
use fyrox_adapter::{Pose, shape_of, triangles_of};

use crate::prelude::*;

/// Where to start.
pub(super) struct Start {
    pub pose: Pose,
    /// The height of the level's lowest point.
    pub lowest: f32,
}

/// The solid colliders that are no character's.
pub(super) fn scenery(graph: &Graph) -> impl Iterator<Item = Handle<Collider>> {
    let is_scenery = |body: &RigidBody| !body.has_script::<Character>();
    let colliders = graph.linear_iter().filter_map(|node| node.component_ref::<Collider>());
    colliders
        .filter(move |it| {
            it.is_enabled()
                && !it.is_sensor()
                && graph.try_get_of_type(it.parent()).is_ok_and(is_scenery)
        })
        .map(|it| it.handle().transmute())
}

pub(super) fn find(graph: &Graph) -> Result<Start, String> {
    let (mut copy, body) = (Sandbox::default(), Body::default());
    for collider in scenery(graph) {
        let Pose { position, rotation } = collider_pose(graph, collider);
        let placed = |shape| {
            ColliderBuilder::new(shape).position(RapierPose::from_parts(position, rotation))
        };
        if let Some(shape) = shape_of(graph, collider) {
            copy.colliders.insert(placed(shape));
        }
    }
    copy.step(0.0);
    let boxes = || copy.colliders.iter().map(|(_, collider)| collider.compute_aabb());
    let low = boxes().map(|it| it.mins).reduce(Vec3::min).unwrap_or_default();
    let high = boxes().map(|it| it.maxs).reduce(Vec3::max).unwrap_or_default();
    let world = copy.world(None, &());
    let bounds = Bounds::between(low, high);
    let marked = graph.linear_iter().filter(|it| start::is_marker(it.name())).find_map(|node| {
        let pose = start::under(&world_pose(graph, node.handle()), &world, &body, &bounds);
        if pose.is_none() {
            tracing::warn!(
                "There is no place to stand under \"{}\", so it is not the start.",
                node.name()
            );
        }
        pose
    });
    let triangles = || scenery(graph).flat_map(|collider| triangles_of(graph, collider));
    let tops = boxes().map(|it| it.center().with_y(it.maxs.y));
    let pose = marked.or_else(|| start::best(triangles, tops, &world, &body, &bounds)).ok_or_else(|| {
        let [x, y, z] = (high - low).to_array();
        format!("it has no place for a body 1.8 m tall to stand; it measures {x:.2} by {y:.2} by {z:.2} m, with +Y up, and --scale changes that")
    })?;
    Ok(Start { pose: Pose { rotation: ungarbled(pose.rotation), ..pose }, lowest: low.y })
}
