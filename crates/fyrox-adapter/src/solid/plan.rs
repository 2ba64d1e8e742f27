//! Working out a body and its colliders before anything is changed, so that an editor can undo it.

use std::collections::HashSet;

use fyrox::scene::base::BaseBuilder;
use fyrox::scene::collider::{ColliderBuilder, ColliderShape, GeometrySource};
use fyrox::scene::rigidbody::{RigidBodyBuilder, RigidBodyType};
use fyrox::scene::terrain::Terrain;

use super::members::{self, is_on_a_solid_body, is_skinned};
use super::{Solid, SolidError};
use crate::engine::{self, is_garbled, world_pose, world_position, world_scale};
use crate::prelude::*;

const SAME_SCALE: f32 = 1e-4;

/// What making one node solid will add to its scene.
#[derive(Clone, Debug)]
pub struct SolidPlan {
    node: Handle<Node>,
    /// The body's parent, and its place there.
    holder: Handle<Node>,
    position: Vec3,
    /// The node's place among the holder's children, if the body takes it.
    wraps: Option<usize>,
    solid: Solid,
    meshes: Vec<Handle<Node>>,
    terrains: Vec<Handle<Node>>,
}

impl SolidPlan {
    /// A plan for each of `nodes` that is not under another of them. No body goes above `root`.
    pub fn all(
        graph: &Graph,
        root: Handle<Node>,
        nodes: &[Handle<Node>],
    ) -> Vec<Result<Self, SolidError>> {
        let solids = graph.linear_iter().filter_map(|node| node.try_get_script::<Solid>());
        let claimed = solids.flat_map(|solid| solid.candidates(graph));
        let taken = members::sources(graph, |_| true).chain(claimed).collect();
        let chosen: HashSet<_> = nodes.iter().copied().collect();
        let is_outermost = |&node: &Handle<Node>| {
            graph.is_valid_handle(node)
                && !engine::ancestry(graph, node)
                    .skip(1)
                    .any(|above| chosen.contains(&above.handle()))
        };
        nodes
            .iter()
            .copied()
            .filter(is_outermost)
            .map(|node| Self::new(graph, root, &graph[node], &taken))
            .collect()
    }

    fn new(
        graph: &Graph,
        root: Handle<Node>,
        node: &Node,
        taken: &HashSet<Handle<Node>>,
    ) -> Result<Self, SolidError> {
        let is_free = |it: &Handle<Node>| !taken.contains(it) && !is_on_a_solid_body(graph, *it);
        let all = Vec::from_iter(graph.traverse_handle_iter(node.handle()));
        let drawn =
            Vec::from_iter(all.iter().copied().filter(|&it| members::has_triangles(&graph[it])));
        let solid = Solid::of(graph, node.handle(), drawn.iter().copied().filter(is_free));
        let mut meshes = members::solid_ones(graph, node.handle(), Handle::NONE, &drawn);
        let mut terrains = all;
        terrains.retain(|&it| {
            graph[it].has_component::<Terrain>()
                && engine::ancestry(graph, it).all(|it| it.is_enabled())
        });
        let has_geometry = !meshes.is_empty() || !terrains.is_empty();
        meshes.retain(is_free);
        terrains.retain(is_free);
        if meshes.is_empty() && terrains.is_empty() {
            let error =
                if has_geometry { SolidError::AlreadySolid } else { SolidError::NoGeometry };
            return Err(error(node.name_owned()));
        }
        meshes.iter().try_for_each(|&it| members::check(graph, it))?;
        if let Some(&scaled) = terrains.iter().find(|&&it| !is_unscaled(graph, graph[it].parent()))
        {
            return Err(SolidError::ScaledTerrain(graph[scaled].name_owned()));
        }
        meshes.retain(|&it| !is_skinned(&graph[it]));
        let holder = holder(graph, root, node);
        let is_part_of_an_instance = node.resource().is_some() && !node.is_resource_instance_root();
        let wraps = graph[holder].child_position(node.handle()).filter(|_| !is_part_of_an_instance);
        let position = match wraps {
            Some(_) => (**node.local_transform().position()).into(),
            None => world_pose(graph, holder).to_local(world_position(graph, node.handle())),
        };
        Ok(Self { node: node.handle(), holder, position, wraps, solid, meshes, terrains })
    }

    /// Adds the body and its colliders. The node is not touched yet.
    pub fn build(&self, graph: &mut Graph) -> Handle<RigidBody> {
        let base =
            BaseBuilder::new().with_name(format!("{} Body", graph[self.node].name()).trim_start());
        let body = RigidBodyBuilder::new(base).with_body_type(RigidBodyType::Static).build(graph);
        graph[body].set_position(self.position.into());
        graph.link_nodes(body, self.holder);
        let add_collider = |graph: &mut Graph, shape| {
            let collider = ColliderBuilder::new(BaseBuilder::new().with_name("Collider"))
                .with_shape(shape)
                .build(graph);
            graph.link_nodes(collider, body);
            collider.to_base()
        };
        if !self.solid.parts.is_empty() {
            let shape =
                ColliderShape::trimesh(self.meshes.iter().copied().map(GeometrySource).collect());
            let collider = add_collider(graph, shape);
            self.solid.clone().put_on(&mut graph[collider]);
        }
        for &terrain in &self.terrains {
            let collider = add_collider(graph, ColliderShape::heightfield(GeometrySource(terrain)));
            let pose = engine::height_field_pose(graph, terrain);
            engine::set_world_pose(graph, collider, &pose);
        }
        body
    }

    /// Puts the node under `body`, if it can go there, with nothing seen to move.
    pub fn attach(&self, graph: &mut Graph, body: Handle<RigidBody>) {
        if let Some(index) = self.wraps {
            graph[self.holder].set_child_position(body.to_base(), index);
            graph.link_nodes(self.node, body);
            graph[self.node].set_position(Vector3::zeros());
        }
    }

    /// Undoes [`SolidPlan::attach`].
    pub fn detach(&self, graph: &mut Graph) {
        if let Some(index) = self.wraps {
            graph.link_nodes(self.node, self.holder);
            graph[self.holder].set_child_position(self.node, index);
            graph[self.node].set_position(self.position.into());
        }
    }
}

fn is_unscaled(graph: &Graph, node: Handle<Node>) -> bool {
    world_scale(graph, node).abs_diff_eq(Vec3::ONE, SAME_SCALE)
}

/// The nearest node above that physics takes as it is drawn.
fn holder(graph: &Graph, root: Handle<Node>, node: &Node) -> Handle<Node> {
    let is_rigid = |above: Handle<Node>| {
        engine::ancestry(graph, above).all(|it| is_unscaled(graph, it.handle()))
            && !is_garbled(world_pose(graph, above).rotation)
    };
    let above =
        engine::ancestry(graph, node.handle()).map(|it| it.handle()).take_while(|&it| it != root);
    above.skip(1).find(|&it| is_rigid(it)).unwrap_or(root)
}
