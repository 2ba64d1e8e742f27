//! Naming the bodies and the colliders of a scene, so that a snapshot holds in another that was built in another order.
//!
//! A node is named when it is first seen, after its own name, its place and its parent.

use std::collections::HashMap;
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use fyrox::scene::collider::ColliderShape;
use fyrox::scene::mesh::Mesh;
use ledge_core::{Name, Names};

use crate::piece::Piece;
use crate::prelude::*;
use crate::saved::Saved;
use crate::{body_id, collider_id, engine, sources_of};

/// The names of one scene. Its characters and its network hold clones of this.
#[derive(Clone, Debug, Default)]
pub(crate) struct SceneNames(Arc<RwLock<Register>>);

#[derive(Debug, Default)]
pub(crate) struct Register {
    pub names: Names,
    /// The node that was last named at each index.
    nodes: Vec<Option<(Identity, Name)>>,
    /// The names from before a save or a clone, until their nodes are seen again. Those may have moved since they were named.
    earlier: HashMap<Identity, Name>,
    /// How many names have been given.
    pub count: u64,
}

/// A clone of a scene may give a handle to another node, and a copy of a node may have its id.
type Identity = (Handle<Node>, fyrox::core::Uuid);

/// The names as a scene keeps them. A clone of the scene has its own.
#[derive(Debug, Default)]
pub(super) struct Kept(pub SceneNames);

impl Kept {
    fn of(list: Vec<(Identity, Name)>) -> Self {
        let register = Register { earlier: list.into_iter().collect(), ..Register::default() };
        Self(SceneNames(Arc::new(RwLock::new(register))))
    }

    fn list(&self) -> Vec<(Identity, Name)> {
        let register = self.0.read();
        let earlier = register.earlier.iter().map(|(&node, &name)| (node, name));
        let mut list = Vec::from_iter(register.nodes.iter().flatten().copied().chain(earlier));
        list.sort_by_key(|((node, _), _)| node.index());
        list
    }
}

impl Clone for Kept {
    fn clone(&self) -> Self {
        Self::of(self.list())
    }
}

impl Visit for Kept {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut list = Saved(self.list());
        list.visit(name, visitor)?;
        if visitor.is_reading() {
            *self = Self::of(list.0);
        }
        Ok(())
    }
}

impl SceneNames {
    pub(crate) fn read(&self) -> RwLockReadGuard<'_, Register> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn write(&self) -> RwLockWriteGuard<'_, Register> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Register {
    /// The name of a `node`. It gets one now if it has none, and so do those above it.
    pub(crate) fn name_of(&mut self, graph: &Graph, node: Handle<Node>) -> Name {
        let mut name = Name::default();
        let is_new = |it: &&Node| match self.nodes.get(it.handle().index() as usize) {
            Some(&Some(((named, _), own))) if named == it.handle() => {
                name = own;
                false
            }
            _ => it.parent().is_some(),
        };
        let new = Vec::from_iter(engine::ancestry(graph, node).take_while(is_new));
        new.into_iter().rev().fold(name, |above, it| {
            let earlier = self.earlier.remove(&(it.handle(), it.instance_id()));
            self.set(it, earlier.unwrap_or_else(|| above.and(looks_of(graph, it).0)))
        })
    }

    /// Gives a `node` another name, and returns the one that it gets.
    pub(crate) fn set(&mut self, node: &Node, mut name: Name) -> Name {
        let (handle, index) = (node.handle(), node.handle().index() as usize);
        self.nodes.resize(self.nodes.len().max(index + 1), None);
        if let Some(((gone, _), _)) = self.nodes[index] {
            self.forget(gone);
        }
        if node.has_component::<Collider>() {
            name = self.names.name_collider(collider_id(handle.transmute()), name);
        } else if node.has_component::<RigidBody>() {
            name = self.names.name_body(body_id(handle.transmute()), name);
        }
        self.nodes[index] = Some(((handle, node.instance_id()), name));
        self.count += 1;
        name
    }

    /// Frees the names of all that has gone, for whatever is made again in its place.
    pub(super) fn forget_the_gone(&mut self, graph: &Graph) {
        self.earlier.retain(|(node, _), _| graph.is_valid_handle(*node));
        for index in 0..self.nodes.len() {
            let gone = self.nodes[index].take_if(|((node, _), _)| !graph.is_valid_handle(*node));
            if let Some(((node, _), _)) = gone {
                self.forget(node);
            }
        }
    }

    /// Frees the name of a `node` that has gone.
    pub(crate) fn forget(&mut self, node: Handle<Node>) {
        self.names.forget_collider(collider_id(node.transmute()));
        self.names.forget_body(body_id(node.transmute()));
    }
}

/// What tells a `node` from its siblings. Bodies that are made in code often differ only in their colliders.
fn looks_of(graph: &Graph, node: &Node) -> Name {
    let own = |node: &Node| {
        let name =
            Name::default().and_text(node.name()).and_place(engine::local_pose(node).position);
        match node.component_ref::<Collider>().map(Collider::shape) {
            Some(ColliderShape::Cuboid(it)) if !node.has_scripts_assigned() => {
                name.and_place(it.half_extents.into())
            }
            shape => {
                let mesh = shape
                    .and_then(|it| graph.try_get_of_type::<Mesh>(sources_of(it).first()?.0).ok());
                mesh.map_or(name, |it| {
                    name.and_text(it.name()).and_place(it.local_bounding_box().center().into())
                })
            }
        }
    };
    let children = node.children().iter().filter_map(|&it| graph.try_get_node(it).ok());
    let colliders =
        children.filter(|it| it.has_component::<Collider>() && !it.has_script::<Piece>());
    own(node).and(colliders.fold(0, |all, it| all ^ own(it).0))
}
