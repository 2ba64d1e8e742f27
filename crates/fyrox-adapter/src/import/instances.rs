//! Bringing a scene's models up to date with their files.
//!
//! Fyrox finds each node of an instance in its file by name. A node whose name is gone keeps its old
//! place in the file's list, draws nothing, and keeps out the node that now has that place. And a node
//! that has a new parent in the file stays under its old one.

use std::collections::{HashMap, HashSet};

use fyrox::core::algebra::UnitQuaternion;
use fyrox::graph::{NodeMapping, PrefabData};
use fyrox::resource::model::ModelResource;
use fyrox::scene::Scene;
use fyrox::scene::mesh::Mesh;

use super::gltf::OTHER_SCENE;
use crate::prelude::*;
use crate::rig;

/// A node of an instance, and the one of the file that it has the place of.
struct Member {
    node: Handle<Node>,
    original: Handle<Node>,
    /// The name in the file, and the parent there.
    name: String,
    parent: Handle<Node>,
    /// Whether it has all that it should from the file. One that the game has renamed does.
    is_found: bool,
}

/// Makes each instance of a model file match that file, which may have been exported again since the
/// scene was saved. What the scene has changed or added is kept. Returns whether anything was amiss.
pub(crate) fn match_files(scene: &mut Scene) -> bool {
    let graph = &mut scene.graph;
    let roots = graph.pair_iter().filter(|(_, node)| node.is_resource_instance_root());
    let mut was_amiss = false;
    for root in Vec::from_iter(roots.map(|it| it.0)) {
        was_amiss |= match_file(graph, root).unwrap_or(false);
    }
    if was_amiss {
        scene.resolve();
    }
    let mut has_moved = false;
    for node in scene.graph.linear_iter_mut().filter(|it| it.resource().is_some()) {
        has_moved |= crate::engine::freshen_matrix(node);
    }
    if has_moved {
        scene.graph.update_hierarchical_data();
    }
    was_amiss || has_moved
}

fn match_file(graph: &mut Graph, root: Handle<Node>) -> Option<bool> {
    let model = graph.try_get_node(root).ok()?.resource()?;
    let (members, file_root) = members(graph, root, &model)?;
    if graph[root].original_handle_in_resource() != file_root {
        keep_saved_units(&mut graph[root]);
    }
    let (matched, stale): (Vec<_>, Vec<_>) = members.into_iter().partition(|it| it.is_found);
    let mut taken: HashSet<_> = matched.iter().map(|it| it.original).collect();
    taken.extend([file_root, graph[root].original_handle_in_resource()]);
    let mut was_amiss = !stale.is_empty();
    let mut members = matched;
    for member in stale {
        if taken.insert(member.original) {
            rename(&mut graph[member.node], &member.name);
            members.push(member);
        } else {
            remove_alone(graph, member.node);
        }
    }
    // A game may sheathe a sword that came with its model.
    if !crate::engine::ancestry(graph, root).any(|it| rig::is_a_character(it)) {
        was_amiss |= follow_parents(graph, root, &members);
    }
    Some(was_amiss)
}

/// The nodes under `root` that came from its model, parents first, and the root of the file.
fn members(
    graph: &Graph,
    root: Handle<Node>,
    model: &ModelResource,
) -> Option<(Vec<Member>, Handle<Node>)> {
    let state = model.state();
    let file = state.data_ref().filter(|it| it.mapping() == NodeMapping::UseNames)?.graph();
    let (mut members, mut waiting) =
        (Vec::new(), Vec::from_iter(graph[root].children().iter().rev()));
    while let Some(&node) = waiting.pop() {
        if graph[node].is_resource_instance_root() {
            continue;
        }
        waiting.extend(graph[node].children().iter().rev());
        let original = graph[node].original_handle_in_resource();
        if graph[node].resource().as_ref() == Some(model)
            && let Ok(own) = file.try_get_node(original)
        {
            let is_found = graph[node].name() == own.name() || has_inherited(&graph[node], own);
            members.push(Member {
                node,
                original,
                name: own.name_owned(),
                parent: own.parent(),
                is_found,
            });
        }
    }
    Some((members, file.get_root()))
}

/// A mesh that Fyrox has not found in its file has no surfaces, and any node the default transform.
fn has_inherited(node: &Node, original: &Node) -> bool {
    let surfaces = |node: &Node| node.cast::<Mesh>().map(|it| it.surfaces().len());
    let [own, theirs] = [node, original].map(|it| it.local_transform());
    surfaces(node) == surfaces(original)
        && (own.position().is_modified() || **own.position() == **theirs.position())
        && (own.rotation().is_modified() || **own.rotation() == **theirs.rotation())
        && (own.scale().is_modified() || **own.scale() == **theirs.scale())
        && node.inv_bind_pose_transform() == original.inv_bind_pose_transform()
}

/// An instance of an FBX file that was saved without the file's units stays as it was saved.
fn keep_saved_units(root: &mut Node) {
    if !root.local_transform().scale().is_modified() {
        root.set_scale(Vector3::repeat(1.0));
    }
    if !root.local_transform().rotation().is_modified() {
        root.set_rotation(UnitQuaternion::identity());
    }
}

fn rename(node: &mut Node, name: &str) {
    // A scene that was saved with the file's other scenes in view keeps them there.
    if name.strip_suffix(OTHER_SCENE).is_some_and(|it| it == node.name()) {
        let is_shown = node.visibility();
        node.set_visibility(is_shown);
    }
    node.set_name(name);
}

/// Its children stay.
fn remove_alone(graph: &mut Graph, node: Handle<Node>) {
    let parent = graph[node].parent();
    for child in graph[node].children().to_vec() {
        graph.link_nodes(child, parent);
    }
    graph.remove_node(node);
}

/// Puts each node under its parent in the file, unless the scene has placed it itself. Fyrox brings a
/// new parent in with copies of all its children, which give way to the scene's own.
fn follow_parents(graph: &mut Graph, root: Handle<Node>, members: &[Member]) -> bool {
    let originals: HashSet<_> = members.iter().map(|it| it.node).collect();
    let mut nodes =
        HashMap::<_, Vec<_>>::from([(graph[root].original_handle_in_resource(), vec![root])]);
    for it in members {
        nodes.entry(it.original).or_default().push(it.node);
    }
    let mut was_amiss = false;
    for member in members {
        let Ok(node) = graph.try_get_node(member.node) else { continue };
        let is_in_instance = node.parent() == root || originals.contains(&node.parent());
        let Some(parents) = nodes.get(&member.parent) else { continue };
        if !is_in_instance
            || parents.contains(&node.parent())
            || node.local_transform().position().is_modified()
        {
            continue;
        }
        let is_outside = |&&parent: &&Handle<Node>| {
            graph.is_valid_handle(parent)
                && !crate::engine::ancestry(graph, parent).any(|it| it.handle() == member.node)
        };
        let Some(&parent) = parents.iter().find(is_outside) else { continue };
        let is_there =
            |it: &&Handle<Node>| graph.try_get_node(**it).is_ok_and(|it| it.parent() == parent);
        match nodes[&member.original].iter().find(is_there) {
            // It is the older, so this one is a copy that the scene has made.
            Some(other)
                if other.index() < member.node.index()
                    || crate::engine::ancestry(graph, member.node)
                        .any(|it| it.handle() == *other) =>
            {
                continue;
            }
            Some(&copy) => graph.remove_node(copy),
            None => {}
        }
        graph.link_nodes(member.node, parent);
        was_amiss = true;
    }
    was_amiss
}
