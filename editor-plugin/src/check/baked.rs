//! Mesh and terrain colliders that physics does not have where their sources are drawn.

use fyrox_adapter::engine::{
    body_pose_in_physics, collider_pose, height_field_pose, is_garbled, world_matrix,
};
use fyrox_adapter::{mesh_to_collider, sources_of};
use glam::Mat4;

use super::Report;
use super::fix::{Edit, Fix};
use super::scale::{ONLY_IN_THE_EDITOR, bake_scale, scaled_above};
use crate::prelude::*;

const SAME_PLACE: f32 = 0.01;

pub(super) fn check(report: &mut Report, graph: &Graph, collider: &Collider, body: &Node) {
    let mut sources =
        sources_of(collider.shape()).iter().filter_map(|it| graph.try_get_node(it.0).ok());
    if let ColliderShape::Heightfield(_) = collider.shape() {
        return sources
            .next()
            .into_iter()
            .for_each(|it| check_terrain(report, graph, collider, it));
    }
    let mut misplaced = sources
        .map(|mesh| (mesh, mesh_error(graph, collider, mesh)))
        .filter(|(_, far)| *far > SAME_PLACE);
    // With no scale, the cause is a garbled rotation, which has a finding of its own.
    let scaled =
        scaled_above(graph, collider.handle()).or_else(|| scaled_above(graph, body.handle()));
    if let Some((scaled, (mesh, far))) = scaled.zip(misplaced.next()) {
        let (mesh, scaled) = (mesh.name(), scaled.name());
        let message = format!(
            "The editor has the mesh \"{mesh}\" up to {far:.2} m from where it is drawn, since \"{scaled}\" is scaled. {ONLY_IN_THE_EDITOR}, scale the mesh instead, and keep its body out from under scaled nodes."
        );
        report.add(message, bake_scale(graph, body));
    }
}

/// The furthest that a corner of `node`'s box is taken apart by two transforms.
fn parting(node: &Node, a: Mat4, b: Mat4) -> f32 {
    let corners = node.local_bounding_box().corners().map(Vec3::from);
    corners
        .iter()
        .map(|&it| a.transform_point3(it).distance(b.transform_point3(it)))
        .fold(0.0, f32::max)
}

fn mesh_error(graph: &Graph, collider: &Collider, mesh: &Node) -> f32 {
    let (body, own) = (body_pose_in_physics(graph, collider.parent()), collider.local_transform());
    let in_physics = Mat4::from_rotation_translation(body.rotation, body.position)
        * Mat4::from_rotation_translation((**own.rotation()).into(), (**own.position()).into())
        * Mat4::from(mesh_to_collider(graph, mesh.handle(), collider.handle()));
    parting(mesh, in_physics, world_matrix(graph, mesh.handle()))
}

fn check_terrain(report: &mut Report, graph: &Graph, collider: &Collider, terrain: &Node) {
    let name = terrain.name();
    if let Some(scaled) = scaled_above(graph, terrain.parent()) {
        let message = format!(
            "\"{}\" is scaled, which physics ignores: the terrain \"{name}\" is drawn at another size than it is solid. Scale the terrain itself instead.",
            scaled.name()
        );
        let fix = Some(scaled)
            .filter(|it| it.has_component::<RigidBody>())
            .and_then(|body| bake_scale(graph, body));
        return report.add(message, fix);
    }
    let (wanted, body) =
        (height_field_pose(graph, terrain.handle()), world_pose(graph, collider.parent()));
    let [right, actual] = [wanted, collider_pose(graph, collider.handle().transmute())]
        .map(|pose| Mat4::from_rotation_translation(pose.rotation, pose.position));
    let drawn = world_matrix(graph, terrain.handle());
    let far = parting(terrain, drawn, actual * right.inverse() * drawn);
    if far > SAME_PLACE && !is_garbled(body.rotation) {
        let message = format!(
            "The editor has the terrain \"{name}\" {far:.2} m from where it is drawn, since a height field is centred on its collider, and turns with it. {ONLY_IN_THE_EDITOR}, move the collider to the terrain's middle."
        );
        let mut moved = collider.local_transform().clone();
        moved.set_position(body.to_local(wanted.position).into());
        moved.set_rotation((body.rotation.conjugate() * wanted.rotation).into());
        let edit = Edit::Transform(collider.handle(), Box::new(moved));
        report.add(message, Fix::new("Move the collider", [edit]));
    }
}
