//! Working out a body and its colliders before anything is changed, so that an editor can undo it.

use std::collections::HashSet;

use fyrox::scene::base::BaseBuilder;
use fyrox::scene::collider::{ColliderBuilder, ColliderShape, GeometrySource};
use fyrox::scene::mesh::Mesh;
use fyrox::scene::rigidbody::{RigidBodyBuilder, RigidBodyType};
use fyrox::scene::terrain::Terrain;

use super::SolidError;
use crate::engine::{self, is_garbled, world_pose, world_scale};
use crate::prelude::*;
use crate::rig::script_of;
use crate::world::{mesh_triangles, sources_of};
use crate::{Checkpoint, Hazard, Teleporter, Volume};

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
        let colliders = graph.linear_iter().filter_map(|node| node.component_ref::<Collider>());
        let solids = colliders.filter(|collider| !collider.is_sensor());
        let taken =
            solids.flat_map(|it| sources_of(it.shape()).iter().map(|source| source.0)).collect();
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
        let (mut meshes, mut terrains, mut has_geometry) = (Vec::new(), Vec::new(), false);
        for (handle, part) in graph.traverse_iter(node.handle()) {
            let list = match (part.component_ref::<Mesh>(), part.has_component::<Terrain>()) {
                (Some(mesh), _) if mesh_triangles(mesh).next().is_some() => &mut meshes,
                (_, true) => &mut terrains,
                _ => continue,
            };
            if engine::ancestry(graph, handle).all(|above| above.is_enabled()) {
                has_geometry = true;
                if !taken.contains(&handle) && !is_on_a_solid_body(graph, handle) {
                    check(graph, part)?;
                    list.push(handle);
                }
            }
        }
        if meshes.is_empty() && terrains.is_empty() {
            let error =
                if has_geometry { SolidError::AlreadySolid } else { SolidError::NoGeometry };
            return Err(error(node.name_owned()));
        }
        let holder = holder(graph, root, node);
        let is_part_of_an_instance = node.resource().is_some() && !node.is_resource_instance_root();
        let wraps = graph[holder].child_position(node.handle()).filter(|_| !is_part_of_an_instance);
        let position = match wraps {
            Some(_) => (**node.local_transform().position()).into(),
            None => world_pose(graph, holder).to_local(world_pose(graph, node.handle()).position),
        };
        Ok(Self { node: node.handle(), holder, position, wraps, meshes, terrains })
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
        if !self.meshes.is_empty() {
            add_collider(
                graph,
                ColliderShape::trimesh(self.meshes.iter().copied().map(GeometrySource).collect()),
            );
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

/// Whether a body above has a collider of its own making, such as a box that stands for a crate.
/// One that names its sources stands for those alone. A sensor counts if it is water or a prop,
/// whose picture must not block the way in.
fn is_on_a_solid_body(graph: &Graph, node: Handle<Node>) -> bool {
    let is_stand_in = |child: &Handle<Node>| {
        graph.try_get_of_type::<Collider>(*child).is_ok_and(|it| {
            if it.is_sensor() {
                is_to_be_entered(graph, child.transmute())
            } else {
                sources_of(it.shape()).is_empty()
            }
        })
    };
    let mut bodies =
        engine::ancestry(graph, node).filter(|above| above.has_component::<RigidBody>());
    bodies.any(|body| body.children().iter().any(is_stand_in))
}

fn is_to_be_entered(graph: &Graph, sensor: Handle<Collider>) -> bool {
    script_of::<Volume>(graph, sensor).is_some()
        || script_of::<Checkpoint>(graph, sensor).is_some()
        || script_of::<Hazard>(graph, sensor).is_some()
        || script_of::<Teleporter>(graph, sensor).is_some()
}

fn check(graph: &Graph, part: &Node) -> Result<(), SolidError> {
    let Some(mesh) = part.component_ref::<Mesh>() else {
        let is_fine = is_unscaled(graph, part.parent());
        return is_fine.then_some(()).ok_or_else(|| SolidError::ScaledTerrain(part.name_owned()));
    };
    let to_world = engine::world_matrix(graph, part.handle());
    let is_sound = |corners: [Vec3; 3]| {
        corners.iter().all(|&it| to_world.transform_point3(it).length().is_finite())
    };
    let is_fine = mesh_triangles(mesh).all(|triangle| triangle.is_some_and(is_sound));
    is_fine.then_some(()).ok_or_else(|| SolidError::DamagedMesh(part.name_owned()))
}
