//! Which of the nodes under a model are its own. The rest are equipment, which is never measured or moved.

use fyrox::scene::mesh::Mesh;
use fyrox::scene::mesh::surface::Surface;
use std::collections::HashMap;

use fyrox::graph::{NodeMapping, PrefabData};
use fyrox::resource::model::ModelResource;
use pose_core::Transform;

use super::authored::{Authored, AuthoredNode, Finder};
use crate::prelude::*;

#[derive(Clone, Debug)]
pub(super) struct Model {
    pub root: Handle<Node>,
    /// Its own nodes, parents first. The index of each is that of its bone.
    pub nodes: Vec<Handle<Node>>,
    pub indices: HashMap<Handle<Node>, usize>,
    pub authored: Authored,
}

/// A node that has been found under the model.
struct Found {
    node: Handle<Node>,
    /// Its parent's index among those found, and its own among those kept.
    parent: Option<usize>,
    kept: Option<usize>,
    /// The model file that it must be from.
    file: Option<ModelResource>,
    is_own: bool,
}

impl Model {
    /// The model under `root`, of which `earlier` has been kept if it has been posed.
    pub(super) fn new(graph: &Graph, root: Handle<Node>, earlier: &Authored) -> Self {
        // A copy may have been given another model before it has run.
        let (file, none) =
            (file_of(&graph[root]).map(|it| it.resource_uuid()), Authored::default());
        let earlier = if earlier.file.is_none_or(|it| Some(it) == file) { earlier } else { &none };
        let mut found = find(graph, root, earlier);
        // A node that has been put between two bones is one too.
        for index in (1..found.len()).rev() {
            if let Some(parent) = found[index].parent.filter(|_| found[index].is_own) {
                found[parent].is_own = true;
            }
        }
        found.retain(|it| it.is_own);
        let nodes = Vec::from_iter(found[1..].iter().map(|it| it.node));
        let indices: HashMap<_, _> = nodes.iter().copied().zip(0..).collect();
        let authored = |it: &Found| {
            let parent =
                it.parent.map(|_| indices.get(&graph[it.node].parent()).map_or(0, |bone| bone + 1));
            AuthoredNode::new(&graph[it.node], parent, it.kept.map(|kept| &earlier.nodes[kept]))
        };
        Self {
            root,
            authored: Authored { nodes: found.iter().map(authored).collect(), file },
            nodes,
            indices,
        }
    }

    /// The bone that a skin's `node` stands for.
    pub(super) fn bone_of(&self, graph: &Graph, node: Handle<Node>) -> Option<usize> {
        let node = graph.try_get_node(node).ok()?;
        self.indices
            .get(&if is_double(graph, node) { node.parent() } else { node.handle() })
            .copied()
    }

    /// How the model itself was placed under its parent.
    pub(super) fn own_transform(&self) -> Transform {
        self.authored.nodes[0].transform()
    }

    /// A bone as it was authored.
    pub(super) fn bone(&self, bone: usize) -> &AuthoredNode {
        &self.authored.nodes[bone + 1]
    }

    pub(super) fn parent_of(&self, bone: usize) -> Option<usize> {
        (self.bone(bone).parent? as usize).checked_sub(1)
    }

    /// The node of a bone, unless the game has removed it or put it under another.
    pub(super) fn node_mut<'a>(&self, graph: &'a mut Graph, bone: usize) -> Option<&'a mut Node> {
        let parent = self.parent_of(bone).map_or(self.root, |it| self.nodes[it]);
        graph.try_get_node_mut(self.nodes[bone]).ok().filter(|it| it.parent() == parent)
    }
}

/// `root` and all that is under it, parents first.
fn find(graph: &Graph, root: Handle<Node>, earlier: &Authored) -> Vec<Found> {
    let mut finder = Finder::new(earlier);
    // With none of its old parts left, it is another model.
    let is_known = graph[root].children().iter().any(|&it| finder.knows(graph[it].name()));
    let kept = (!earlier.nodes.is_empty()).then_some(0);
    let mut found =
        vec![Found { node: root, parent: None, kept, file: file_of(&graph[root]), is_own: true }];
    let mut next = 0;
    while let Some(above) = found.get(next) {
        let (parent, kept_parent, file) = (above.node, above.kept, above.file.clone());
        let is_in_own = above.is_own;
        for &child in graph[parent].children() {
            let (node, own_file) = (&graph[child], file_of(&graph[child]));
            let kept = finder.take(node.name(), kept_parent).filter(|_| is_known);
            let is_from_file =
                file.is_some() && own_file == file && !node.is_resource_instance_root();
            let is_own = match &file {
                _ if is_double(graph, node) => false,
                _ if kept.is_some() => true,
                // One that was somewhere else has been moved by the game, as a sword is to its sheath.
                Some(_) if is_in_own => is_from_file && !(is_known && finder.knows(node.name())),
                Some(_) => is_from_file && graph[parent].resource().is_none(),
                None => !is_known,
            };
            found.push(Found {
                node: child,
                parent: Some(next),
                kept,
                file: file.clone().or(own_file),
                is_own,
            });
        }
        next += 1;
    }
    found
}

/// Fyrox gives a bone a numbered child for each further skin that is bound to it in another way.
fn is_double(graph: &Graph, node: &Node) -> bool {
    let number = graph
        .try_get_node(node.parent())
        .ok()
        .and_then(|it| node.name().strip_prefix(it.name())?.strip_prefix(':'));
    node.children().is_empty() && number.is_some_and(|it| it.parse::<u32>().is_ok())
}

/// The model file that `node` came from, through any prefabs.
pub(super) fn file_of(node: &Node) -> Option<ModelResource> {
    let is_model_file = |file: &ModelResource| {
        file.state().data_ref().is_some_and(|it| it.mapping() == NodeMapping::UseNames)
    };
    node.root_resource().filter(is_model_file)
}

/// Those that were shown, each with the index of its mesh.
pub(super) fn surfaces<'a>(
    graph: &'a Graph,
    model: &'a Model,
) -> impl Iterator<Item = (usize, &'a Surface)> {
    let shown = (0..model.nodes.len()).filter(|&bone| model.bone(bone).is_shown != Some(false));
    let meshes =
        shown.filter_map(|bone| Some((bone, graph[model.nodes[bone]].component_ref::<Mesh>()?)));
    meshes.flat_map(|(bone, mesh)| mesh.surfaces().iter().map(move |surface| (bone, surface)))
}
