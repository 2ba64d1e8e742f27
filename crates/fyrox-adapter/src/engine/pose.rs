//! Where nodes are now. In a script, a node's global transform is one physics step old, so these
//! compose the local ones.

use fyrox::scene::base::Base;
use glam::Mat4;
use ledge_core::Pose;

use super::Fitted;
use super::plain::whole_rotation;
use crate::prelude::*;

/// In the parent's units. Unscaled, it covers the rounding of places up to 500 m from the origin.
const UNSEEN_SHIFT: f32 = 1e-4;
/// In the components of a quaternion.
const UNSEEN_TURN: f32 = 1e-6;

/// A node, its parent, and so on up.
pub(crate) fn ancestry(graph: &Graph, node: Handle<Node>) -> impl Iterator<Item = &Node> + Clone {
    std::iter::successors(graph.try_get_node(node).ok(), |node| {
        graph.try_get_node(node.parent()).ok()
    })
}

/// From a node's own space to the world, as of now.
pub fn world_matrix(graph: &Graph, node: Handle<Node>) -> Mat4 {
    ancestry(graph, node)
        .fold(Mat4::IDENTITY, |below, node| Mat4::from(node.local_transform().matrix()) * below)
}

/// A node's present position in the world. A node that is gone is at the origin.
pub fn world_position(graph: &Graph, node: Handle<Node>) -> Vec3 {
    ancestry(graph, node).fold(Vec3::ZERO, |below, node| {
        Mat4::from(node.local_transform().matrix()).transform_point3(below)
    })
}

/// The same with its rotation.
pub fn world_pose(graph: &Graph, node: Handle<Node>) -> Pose {
    let rotation = ancestry(graph, node)
        .fold(Quat::IDENTITY, |below, node| whole_rotation(node.local_transform()) * below);
    Pose { position: world_position(graph, node), rotation: rotation.normalize() }
}

/// A node's present scale in the world, along its own axes.
pub fn world_scale(graph: &Graph, node: Handle<Node>) -> Vec3 {
    ancestry(graph, node).map(|node| Vec3::from(**node.local_transform().scale())).product()
}

/// A collider's present pose, as physics is given it.
pub fn collider_pose(graph: &Graph, collider: Handle<Collider>) -> Pose {
    let Ok(node) = graph.try_get(collider) else { return Pose::default() };
    world_pose(graph, node.parent()).place(&collider_offset(node))
}

/// Where physics has a collider on its body.
pub(crate) fn collider_offset(collider: &Collider) -> Pose {
    collider.try_get_script().map_or_else(|| local_pose(collider), Fitted::offset)
}

/// A node's position and rotation under its parent.
pub(crate) fn local_pose(node: &Base) -> Pose {
    let own = node.local_transform();
    Pose { position: (**own.position()).into(), rotation: (**own.rotation()).into() }
}

/// Puts a node at a pose in the world. A pose that cannot be reached, as under a parent of no
/// size, leaves it where it is.
pub fn set_world_pose(graph: &mut Graph, node: Handle<Node>, pose: &Pose) {
    let Ok(parent) = graph.try_get_node(node).map(|node| node.parent()) else { return };
    let position = world_matrix(graph, parent).inverse().transform_point3(pose.position);
    let rotation = world_pose(graph, parent).rotation.conjugate() * pose.rotation;
    if position.is_finite() && rotation.is_finite() {
        let transform = graph[node].local_transform();
        let (before, after) = (**transform.pre_rotation(), **transform.post_rotation());
        let rotation = Quat::from(before).conjugate() * rotation * Quat::from(after);
        graph[node]
            .local_transform_mut()
            .set_position(position.into())
            .set_rotation(rotation.into());
    }
}

/// Puts a node at a pose under its parent. Any write makes Fyrox update all that is under the
/// node, so one that no eye could see is skipped, as is one that is not finite.
pub(crate) fn set_local_pose(node: &mut Node, pose: &Pose) {
    let transform = node.local_transform();
    let is_there = pose.position.abs_diff_eq((**transform.position()).into(), UNSEEN_SHIFT)
        && pose.rotation.abs_diff_eq((**transform.rotation()).into(), UNSEEN_TURN);
    if !is_there && pose.position.is_finite() && pose.rotation.is_finite() {
        let transform = node.local_transform_mut();
        transform.set_position(pose.position.into()).set_rotation(pose.rotation.into());
    }
}
