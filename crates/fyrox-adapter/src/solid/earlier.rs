//! Levels that release 0.2 made solid, whose colliders have only a list of meshes.

use std::collections::HashSet;

use fyrox::scene::base::Property;
use fyrox::scene::collider::ColliderShape;
use fyrox::scene::rigidbody::RigidBodyType;
use gameplay_core::Collision;

use super::script::TAG;
use super::{Solid, members};
use crate::engine;

use crate::piece::meshes_of;
use crate::prelude::*;

/// Gives `collider` a [`Solid`] script if it is such a level's, and returns whether it was.
pub(crate) fn adopt(graph: &mut Graph, collider: Handle<Collider>) -> bool {
    let Some(model) = graph.try_get(collider).ok().and_then(|it| model_of(graph, it)) else {
        return false;
    };
    let meshes =
        Vec::from_iter(meshes_of(&graph[collider]).filter(|&it| graph.is_valid_handle(it)));
    // A mesh that was saved hidden and solid stays so.
    for &mesh in &meshes {
        let is_hidden = engine::ancestry(graph, mesh)
            .take_while(|it| it.handle() != model)
            .any(is_hidden_by_the_scene);
        if is_hidden {
            mark(&mut graph[mesh], Collision::ONLY_WORD);
        }
    }
    leave_out_unlisted(graph, model, &meshes);
    // Meshes that shared a name have all found the one that has it now.
    let mut seen = HashSet::new();
    let is_double = |&mesh: &Handle<Node>| {
        let (node, own) = (&graph[mesh], graph[mesh].local_transform());
        let is_placed = own.position().is_modified()
            || own.rotation().is_modified()
            || own.scale().is_modified();
        node.resource().is_some()
            && !is_placed
            && node.children().is_empty()
            && !seen.insert((node.original_handle_in_resource(), node.parent(), node.name()))
    };
    let (doubles, meshes): (Vec<_>, Vec<_>) = meshes.into_iter().partition(is_double);
    for it in doubles {
        graph.remove_node(it);
    }
    // Its file may have lost every mesh that was listed.
    let from_file = graph[model].resource().map(|_| model);
    Solid::of(graph, model, meshes.into_iter().chain(from_file))
        .put_on(&mut graph[collider.transmute::<Node>()]);
    true
}

/// A mesh that was there with the `listed` ones was left out on purpose. One that a later export has brought
/// has a later place in the graph, or has one that another had before it.
fn leave_out_unlisted(graph: &mut Graph, model: Handle<Node>, listed: &[Handle<Node>]) {
    let Some(last) = listed.iter().map(|it| it.index()).max() else { return };
    let bearing: HashSet<_> =
        listed.iter().flat_map(|&it| engine::ancestry(graph, it)).map(|it| it.handle()).collect();
    let was_left_out = |(mesh, node): &(Handle<Node>, &Node)| {
        (model.index()..last).contains(&mesh.index())
            && mesh.generation() <= model.generation()
            && !bearing.contains(mesh)
            && members::has_triangles(node)
    };
    for mesh in Vec::from_iter(graph.traverse_iter(model).filter(was_left_out).map(|it| it.0)) {
        mark(&mut graph[mesh], Collision::NONE_WORD);
    }
}

/// Gives a `mesh` a property of this name, since its tag may be the game's own.
fn mark(mesh: &mut Node, name: &str) {
    mesh.properties.push(Property { name: name.to_owned(), ..Property::default() });
}

/// The node that was made solid. The body was named after it. If either has been renamed, it is known by
/// its place after the colliders, and by a list that has most of its meshes.
fn model_of(graph: &Graph, collider: &Collider) -> Option<Handle<Node>> {
    let body = graph.try_get_of_type::<RigidBody>(collider.parent()).ok()?;
    let is_listed = matches!(collider.shape(), ColliderShape::Trimesh(_))
        && collider.name() == "Collider"
        && collider.tag() != TAG
        && !collider.has_script::<Solid>()
        && !collider.is_sensor()
        && body.body_type() != RigidBodyType::Dynamic;
    if !is_listed {
        return None;
    }
    let wrapped =
        body.children().iter().map(|&it| &graph[it]).find(|it| !it.has_component::<Collider>());
    let first = meshes_of(collider).find(|&it| graph.is_valid_handle(it)).unwrap_or_default();
    let is_namesake = |node: &&Node| format!("{} Body", node.name()).trim_start() == body.name();
    let is_mostly_listed = |node: &&Node| {
        let meshes = graph.traverse_iter(node.handle()).filter(|it| members::has_triangles(it.1));
        let is_under = |&mesh: &Handle<Node>| {
            engine::ancestry(graph, mesh).any(|it| it.handle() == node.handle())
        };
        node.is_resource_instance_root()
            && body.children().first() == Some(&collider.handle())
            && 2 * meshes_of(collider).filter(is_under).count() > meshes.count()
    };
    let named = wrapped.into_iter().chain(engine::ancestry(graph, first)).find(is_namesake);
    named.or(wrapped.filter(is_mostly_listed)).map(|it| it.handle())
}

fn is_hidden_by_the_scene(node: &Node) -> bool {
    let is_hidden_by_its_file = || {
        let model = node.resource()?;
        let state = model.state();
        let original =
            state.data_ref()?.get_scene().graph.try_get_node(node.original_handle_in_resource());
        Some(!original.ok()?.visibility())
    };
    !node.visibility() && is_hidden_by_its_file() != Some(true)
}
