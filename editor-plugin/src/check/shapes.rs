//! Transforms that the editor's physics does not get as they are drawn. A running game puts them right.

use fyrox_adapter::engine::{is_garbled, world_scale};
use fyrox_adapter::sources_of;

use super::fix::{Edit, Fix};
use super::{Report, baked};
use crate::prelude::*;

const SAME_SCALE: f32 = 0.001;
pub(super) const ONLY_IN_THE_EDITOR: &str =
    "The game allows for that. For the maps to be right too";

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

fn is_even(scale: Vec3) -> bool {
    scale.max_element() - scale.min_element() < SAME_SCALE
}

fn own_scale(node: &Node) -> Vec3 {
    (**node.local_transform().scale()).into()
}

fn is_primitive(shape: &ColliderShape) -> bool {
    sources_of(shape).is_empty() && !matches!(shape, ColliderShape::Trimesh(_))
}

/// The nearest node that gives `node` a scale, which may be itself.
pub(super) fn scaled_above(graph: &Graph, node: Handle<Node>) -> Option<&Node> {
    let is_one = |scale: Vec3| scale.abs_diff_eq(Vec3::ONE, SAME_SCALE);
    let (_, nearest) = graph.find_up(node, &mut |it: &Node| !is_one(own_scale(it)))?;
    (!is_one(world_scale(graph, node))).then_some(nearest)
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

/// Moves the scale of a body and of its colliders into their shapes and their other children, so
/// that everything looks as it did. There is no clear cure if the scale comes from further up, or
/// would shear something.
pub(super) fn bake_scale(graph: &Graph, body: &Node) -> Option<Fix> {
    let mut edits = Vec::new();
    world_scale(graph, body.parent()).abs_diff_eq(Vec3::ONE, SAME_SCALE).then_some(())?;
    hand_down(graph, body, Vec3::ONE, &mut edits)?;
    Fix::new("Move the scale into the shapes", edits)
}

/// Gives `node` the scale that its parent gave up, and has a body or a primitive give it up in turn.
fn hand_down(graph: &Graph, node: &Node, inherited: Vec3, edits: &mut Vec<Edit>) -> Option<()> {
    let mut transform = node.local_transform().clone();
    (is_even(inherited) || Quat::from(**transform.rotation()).is_near_identity()).then_some(())?;
    let mut scale = inherited * own_scale(node);
    let collider = node.component_ref::<Collider>();
    if let Some(collider) = collider.filter(|it| is_primitive(it.shape())) {
        edits.push(Edit::Shape(node.handle(), scaled_shape(collider.shape(), scale.abs())?));
    }
    if collider.is_some() || node.has_component::<RigidBody>() {
        node.children()
            .iter()
            .try_for_each(|&child| hand_down(graph, &graph[child], scale, edits))?;
        scale = Vec3::ONE;
    }
    transform
        .set_position((Vec3::from(**transform.position()) * inherited).into())
        .set_scale(scale.into());
    edits.push(Edit::Transform(node.handle(), Box::new(transform)));
    Some(())
}

fn scaled_shape(shape: &ColliderShape, scale: Vec3) -> Option<ColliderShape> {
    let is_round = (scale.x - scale.z).abs() < SAME_SCALE;
    Some(match shape {
        ColliderShape::Cuboid(it) => ColliderShape::cuboid(
            it.half_extents.x * scale.x,
            it.half_extents.y * scale.y,
            it.half_extents.z * scale.z,
        ),
        ColliderShape::Cylinder(it) if is_round => {
            ColliderShape::cylinder(it.half_height * scale.y, it.radius * scale.x)
        }
        ColliderShape::Cone(it) if is_round => {
            ColliderShape::cone(it.half_height * scale.y, it.radius * scale.x)
        }
        ColliderShape::Ball(it) if is_even(scale) => ColliderShape::ball(it.radius * scale.x),
        ColliderShape::Capsule(it) if is_even(scale) => {
            ColliderShape::capsule(it.begin * scale.x, it.end * scale.x, it.radius * scale.x)
        }
        _ => return None,
    })
}

/// Unrotates a body and turns its children by as much, so that nothing is seen to move.
fn rotate_children(graph: &Graph, body: &Node) -> Option<Fix> {
    is_even(own_scale(body)).then_some(())?;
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
