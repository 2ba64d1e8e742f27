//! The script that keeps a level's collider in step with the level.

use std::collections::HashSet;

use super::members::{self, is_skinned, stands_for_its_picture};
use super::skins;
use crate::piece::{Piece, meshes_of};
use crate::prelude::*;
use crate::{engine, report};

/// The tag of a collider that has been given this script. If the script is taken off, it stays off.
pub(super) const TAG: &str = "Clamber Solid";

/// Keeps a Trimesh collider's meshes those that are drawn, as their files are exported again and as
/// they are shown and hidden. [`make_solid`](crate::make_solid) adds it.
///
/// A node whose name or tag ends in `-nocol` is never solid, and one that ends in `-colonly` always is.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7a41f0d6-2b9c-4e38-85a7-c6d3e1b04f59")]
#[visit(optional)]
#[non_exhaustive]
pub struct Solid {
    /// The node that was made solid. Hiding it makes an unseen wall; hiding a node under it opens a way.
    pub model: InheritableVariable<Handle<Node>>,
    /// The meshes, and the nodes from model files, that are solid with all that their files put under them.
    pub parts: InheritableVariable<Vec<Handle<Node>>>,
}

impl ScriptTrait for Solid {}

/// Whether a scene runs, which decides where a mesh that is not solid yet goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Phase {
    /// Into the collider itself. Nothing is added that only a running game needs.
    Editing,
    /// Likewise, since physics is yet to bake that.
    Starting,
    /// Into a new piece.
    Running,
}

impl Solid {
    /// One for these `meshes` under `model`, and for the rest of their files.
    pub(super) fn of(
        graph: &Graph,
        model: Handle<Node>,
        meshes: impl Iterator<Item = Handle<Node>>,
    ) -> Self {
        let part = |mesh| {
            let is_top = |it: &&Node| it.handle() == model || !is_from_parents_file(graph, it);
            engine::ancestry(graph, mesh).find(is_top).map(|it| it.handle())
        };
        let mut seen = HashSet::new();
        let parts = Vec::from_iter(meshes.filter_map(part).filter(|&it| seen.insert(it)));
        Self { model: model.into(), parts: parts.into() }
    }

    pub(super) fn put_on(self, collider: &mut Node) {
        if collider.tag().is_empty() {
            collider.set_tag(TAG.to_owned());
        }
        collider.add_script(self);
    }

    /// The nodes that may be solid, shown or not.
    pub(crate) fn candidates(&self, graph: &Graph) -> Vec<Handle<Node>> {
        let is_there = |&part: &Handle<Node>| graph.is_valid_handle(part);
        let mut nodes = Vec::from_iter(self.parts.iter().copied().filter(is_there));
        let (mut seen, mut next) = (HashSet::<_>::from_iter(nodes.iter().copied()), 0);
        while let Some(&node) = nodes.get(next) {
            let belongs = |&child: &Handle<Node>| {
                is_from_parents_file(graph, &graph[child]) && seen.insert(child)
            };
            nodes.extend(graph[node].children().iter().copied().filter(belongs));
            next += 1;
        }
        nodes
    }

    /// The meshes that the collider on `body` should have.
    fn wanted(&self, graph: &Graph, body: Handle<Node>) -> Vec<Handle<Node>> {
        let mut meshes = self.candidates(graph);
        meshes.retain(|&mesh| {
            let mut above = engine::ancestry(graph, mesh).take_while(|it| it.handle() != body);
            members::has_triangles(&graph[mesh])
                && !above.any(|it| stands_for_its_picture(graph, it))
        });
        members::solid_ones(graph, *self.model, body, &meshes)
    }

    /// Gives `collider` and its pieces the meshes that they should have, if it has this script.
    /// Returns those that changed.
    pub(crate) fn refresh(
        graph: &mut Graph,
        collider: Handle<Collider>,
        phase: Phase,
    ) -> Vec<Handle<Collider>> {
        let own = graph.try_get(collider).ok();
        let Some(solid) = own.and_then(|it| it.try_get_script::<Self>()).cloned() else {
            return Vec::new();
        };
        let (body, family) = (graph[collider].parent(), Piece::family(graph, collider));
        let taken: HashSet<_> =
            members::sources(graph, |it| Piece::owner_of(graph, it) != collider).collect();
        let mut wanted = solid.wanted(graph, body);
        wanted.retain(|it| !taken.contains(it));
        let (skinned, mut wanted): (Vec<_>, Vec<_>) =
            wanted.into_iter().partition(|&it| is_skinned(&graph[it]));
        if phase != Phase::Editing {
            wanted.extend(skinned.into_iter().flat_map(|it| skins::proxies(graph, it)));
        }
        // A mesh that was solid before may have been exported again with a fault.
        let had: HashSet<_> = family.iter().flat_map(|&it| meshes_of(&graph[it])).collect();
        wanted.retain(|&mesh| {
            let tell = |fault: &_| {
                report::warning(format_args!("It is left out of the level, since {fault}."))
            };
            (phase != Phase::Starting && had.contains(&mesh))
                || members::check(graph, mesh).inspect_err(tell).is_ok()
        });

        let (mut left, mut changed) = (HashSet::<_>::from_iter(wanted.iter().copied()), Vec::new());
        for &member in family.iter().rev() {
            let mut meshes = Vec::from_iter(meshes_of(&graph[member]).filter(|it| left.remove(it)));
            if member == collider && phase != Phase::Running {
                meshes.extend(wanted.iter().filter(|it| left.remove(it)));
            }
            if !meshes_of(&graph[member]).eq(meshes.iter().copied()) {
                Piece::set_meshes(graph, member, &meshes);
                changed.push(member);
            }
        }
        wanted.retain(|it| left.contains(it));
        if !wanted.is_empty() {
            changed.push(Piece::add(graph, collider, Handle::NONE, &wanted));
        }
        changed
    }
}

/// Whether one file has put `node` under its parent. In a prefab, a node may have been added to a model.
fn is_from_parents_file(graph: &Graph, node: &Node) -> bool {
    let parents = graph.try_get_node(node.parent()).ok().and_then(|it| it.root_resource());
    !node.is_resource_instance_root() && parents.is_some() && node.root_resource() == parents
}
