//! Transforms that the editor's physics does not get as they are drawn. A running game puts them right.

use fyrox_adapter::engine::{is_garbled, world_scale};

use super::fix::{Edit, Fix};
use super::scale::{
    ONLY_IN_THE_EDITOR, bake_scale, is_even, is_primitive, own_scale, scaled_above,
};
use super::{Report, baked};
use crate::prelude::*;

pub(super) fn check(report: &mut Report, graph: &Graph, node: &Node) {
    let name = node.name();
    let looks_after_itself =
        |body: &Node| body.has_script::<Character>() || body.has_script::<FloatingBody>();
    if let Some(collider) = node.component_ref::<Collider>() {
        match graph
            .try_get_node(node.parent())
            .ok()
            .filter(|parent| parent.has_component::<RigidBody>())
        {
            None => report.add(
                format!(
                    "The collider \"{name}\" does nothing. Make it a direct child of a rigid body."
                ),
                None,
            ),
            Some(body) if !looks_after_itself(body) => {
                scaled_primitive(report, graph, collider, body);
                baked::check(report, graph, collider, body);
            }
            Some(_) => {}
        }
    }
    let is_plain_body = node.has_component::<RigidBody>()
        && !node.has_script::<Character>()
        && !node.has_script::<PlatformMover>();
    if is_plain_body && is_garbled(world_pose(graph, node.handle()).rotation) {
        let message = format!(
            "Fyrox garbles the rotation of the body \"{name}\". {ONLY_IN_THE_EDITOR}, rotate its children instead."
        );
        report.add(message, rotate_children(graph, node));
    }
}

fn scaled_primitive(report: &mut Report, graph: &Graph, collider: &Collider, body: &Node) {
    let scale = world_scale(graph, collider.handle());
    if is_primitive(collider.shape())
        && let Some(scaled) = scaled_above(graph, collider.handle())
    {
        let (scaled, body_name) = (scaled.name(), body.name());
        let message = format!(
            "\"{scaled}\" is scaled, so the collider of \"{body_name}\" is drawn at {scale:.2} times its own size. {ONLY_IN_THE_EDITOR}, size its shape instead."
        );
        report.add(message, bake_scale(graph, body));
    }
}

/// Unrotates a body and turns its children by as much, so that nothing is seen to move.
fn rotate_children(graph: &Graph, body: &Node) -> Option<Fix> {
    // These act along the axes of their own node.
    let is_aimed = body.has_script::<fyrox_adapter::Checkpoint>()
        || body.has_script::<fyrox_adapter::Spring>();
    if is_aimed || !is_even(own_scale(body)) {
        return None;
    }
    let turn = world_pose(graph, body.handle()).rotation;
    let mut unrotated = body.local_transform().clone();
    unrotated.set_rotation((Quat::from(**unrotated.rotation()) * turn.conjugate()).into());
    let turned = |&child: &Handle<Node>| {
        let mut transform = graph[child].local_transform().clone();
        let (position, rotation) =
            (turn * Vec3::from(**transform.position()), turn * Quat::from(**transform.rotation()));
        transform.set_position(position.into()).set_rotation(rotation.into());
        Edit::Transform(child, Box::new(transform))
    };
    Fix::new(
        "Move the rotation to its children",
        body.children()
            .iter()
            .map(turned)
            .chain([Edit::Transform(body.handle(), Box::new(unrotated))]),
    )
}
