//! Scales that physics ignores in the editor.

use fyrox_adapter::engine::world_scale;
use fyrox_adapter::sources_of;

use super::fix::{Edit, Fix};
use crate::prelude::*;

pub(super) const ONLY_IN_THE_EDITOR: &str =
    "The game allows for that. For the maps to be right too";

/// Moves the scale of a body and of its colliders into their shapes and their other children, so
/// that everything looks as it did. There is no clear cure if the scale comes from further up, or
/// would shear something.
pub(super) fn bake_scale(graph: &Graph, body: &Node) -> Option<Fix> {
    let mut edits = Vec::new();
    world_scale(graph, body.parent()).abs_diff_eq(Vec3::ONE, SAME_SCALE).then_some(())?;
    hand_down(graph, body, Vec3::ONE, &mut edits)?;
    Fix::new("Move the scale into the shapes", edits)
}

/// The nearest node that gives `node` a scale, which may be itself.
pub(super) fn scaled_above(graph: &Graph, node: Handle<Node>) -> Option<&Node> {
    let is_one = |scale: Vec3| scale.abs_diff_eq(Vec3::ONE, SAME_SCALE);
    let (_, nearest) = graph.find_up(node, &mut |it: &Node| !is_one(own_scale(it)))?;
    (!is_one(world_scale(graph, node))).then_some(nearest)
}
const SAME_SCALE: f32 = 0.001;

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

pub(super) fn own_scale(node: &Node) -> Vec3 {
    (**node.local_transform().scale()).into()
}

pub(super) fn is_even(scale: Vec3) -> bool {
    scale.max_element() - scale.min_element() < SAME_SCALE
}

pub(super) fn is_primitive(shape: &ColliderShape) -> bool {
    sources_of(shape).is_empty() && !matches!(shape, ColliderShape::Trimesh(_))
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
