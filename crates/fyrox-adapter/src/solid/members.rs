//! Which meshes of a level are solid.

use std::collections::HashSet;

use fyrox::scene::mesh::Mesh;
use gameplay_core::Collision;
use glam::Mat3;

use super::SolidError;
use crate::import::collision_of;
use crate::piece::meshes_of;
use crate::prelude::*;
use crate::rig::script_of;
use crate::world::{mesh_triangles, sources_of};
use crate::{Checkpoint, Hazard, Teleporter, Volume, engine};

pub(super) fn has_triangles(node: &Node) -> bool {
    node.component_ref::<Mesh>().is_some_and(|mesh| mesh_triangles(mesh).next().is_some())
}

pub(super) fn is_skinned(node: &Node) -> bool {
    let surfaces = node.component_ref::<Mesh>().map_or(&[][..], Mesh::surfaces);
    surfaces.iter().any(|it| !it.bones().is_empty())
}

/// The meshes and terrains of each solid collider that `counts`.
pub(super) fn sources(
    graph: &Graph,
    counts: impl Fn(Handle<Collider>) -> bool,
) -> impl Iterator<Item = Handle<Node>> {
    let colliders = graph.linear_iter().filter_map(|node| node.component_ref::<Collider>());
    colliders
        .filter(move |it| !it.is_sensor() && counts(it.handle().transmute()))
        .flat_map(meshes_of)
}

/// Those of the `meshes` under `model` that are drawn, or whose names make them solid. Hiding `model`
/// itself makes an unseen wall of it. What is switched off together with `body` stays as it is.
pub(super) fn solid_ones(
    graph: &Graph,
    model: Handle<Node>,
    body: Handle<Node>,
    meshes: &[Handle<Node>],
) -> Vec<Handle<Node>> {
    let over_body: HashSet<_> = engine::ancestry(graph, body).map(|it| it.handle()).collect();
    let names = meshes.iter().filter_map(|&it| Collision::stands_in_for(graph[it].name()));
    let replaced: HashSet<_> = names.flatten().collect();
    let is_solid = |&mesh: &Handle<Node>| {
        let line = || engine::ancestry(graph, mesh);
        let mut below_model = line().take_while(|it| it.handle() != model);
        let is_drawn =
            match below_model.clone().chain(graph.try_get_node(model)).find_map(collision_of) {
                Some(said) => said == Collision::Only,
                None => {
                    below_model.all(|it| it.visibility()) && !replaced.contains(graph[mesh].name())
                }
            };
        is_drawn
            && line().take_while(|it| !over_body.contains(&it.handle())).all(|it| it.is_enabled())
            && Mat3::from_mat4(engine::world_matrix(graph, mesh)) != Mat3::ZERO
    };
    meshes.iter().copied().filter(is_solid).collect()
}

/// Whether a body above has a collider of its own making, such as a box that stands for a crate.
/// One that names its sources stands for those alone. A sensor counts if it is water or a prop,
/// whose picture must not block the way in.
pub(super) fn is_on_a_solid_body(graph: &Graph, node: Handle<Node>) -> bool {
    engine::ancestry(graph, node).any(|above| stands_for_its_picture(graph, above))
}

pub(super) fn stands_for_its_picture(graph: &Graph, node: &Node) -> bool {
    let is_stand_in = |child: &Handle<Node>| {
        graph.try_get_of_type::<Collider>(*child).is_ok_and(|it| match it.shape() {
            _ if it.is_sensor() => is_to_be_entered(graph, child.transmute()),
            fyrox::scene::collider::ColliderShape::Trimesh(_) => false,
            shape => sources_of(shape).is_empty(),
        })
    };
    node.has_component::<RigidBody>() && node.children().iter().any(is_stand_in)
}

fn is_to_be_entered(graph: &Graph, sensor: Handle<Collider>) -> bool {
    script_of::<Volume>(graph, sensor).is_some()
        || script_of::<Checkpoint>(graph, sensor).is_some()
        || script_of::<Hazard>(graph, sensor).is_some()
        || script_of::<Teleporter>(graph, sensor).is_some()
}

/// Refuses a mesh on which physics would crash.
pub(super) fn check(graph: &Graph, node: Handle<Node>) -> Result<(), SolidError> {
    let to_world = engine::world_matrix(graph, node);
    let is_sound = |corners: [Vec3; 3]| {
        corners.iter().all(|&it| to_world.transform_point3(it).length().is_finite())
    };
    let mut triangles = graph[node].component_ref::<Mesh>().into_iter().flat_map(mesh_triangles);
    let is_fine = triangles.all(|triangle| triangle.is_some_and(is_sound));
    is_fine.then_some(()).ok_or_else(|| SolidError::DamagedMesh(graph[node].name_owned()))
}
