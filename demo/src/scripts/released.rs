//! Scripts that scenes of release 0.1.0 name. Each is turned into one of Clamber's own as such a scene starts.

use fyrox::scene::collider::{Collider, ColliderBuilder, ColliderShape};
use fyrox::scene::rigidbody::{RigidBody, RigidBodyBuilder, RigidBodyType};
use fyrox_adapter::{Climbing, FallingPlatform, Hazard, Pull, SurfaceMarker, Volume};

use super::nodes_with;
use crate::prelude::*;

/// The old scripts measured from the middle of a capsule, where a sensor is met by its side.
const CAPSULE_RADIUS: f32 = 0.3;

/// Becomes a Falling Platform.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3d7a95c2-b41e-4f80-86a3-59e2d0f7b127")]
#[visit(optional)]
pub struct Crumble {
    /// The collider that is switched off.
    pub collider: Handle<Collider>,
    /// The mesh that shakes.
    pub mesh: Handle<Node>,
    #[reflect(hidden)]
    touched_seconds: Option<f32>,
}

/// Becomes a collider that is marked as a ladder. Its foot is this node, and the wall lies along +Z.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "61b3d8f5-7c09-4e24-a9b6-d482f0c1e729")]
#[visit(optional)]
pub struct Ladder {
    /// From its foot to the top that it leads onto (m).
    pub height: f32,
}

/// Becomes a Volume that pulls toward this node.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e3c75a08-1f4b-4962-a5d7-80b9c6e2f424")]
#[visit(optional)]
pub struct Planet {
    /// How far its pull reaches (m).
    pub radius: f32,
}

/// Becomes a Hazard.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7f28b6e1-d493-40ac-b7e5-2c51a9d08625")]
#[visit(optional)]
pub struct Puncher {
    /// How near a player must come (m).
    pub radius: f32,
    /// How hard it knocks (m/s).
    pub speed: f32,
}

impl ScriptTrait for Crumble {}
impl ScriptTrait for Ladder {}
impl ScriptTrait for Planet {}
impl ScriptTrait for Puncher {}

/// Replaces each of the old scripts in `graph`.
pub(super) fn upgrade(graph: &mut Graph) {
    replace(graph, |graph, node, old: Crumble| {
        let mut platform = FallingPlatform::default();
        (*platform.crumbles, *platform.model) = (true, old.mesh);
        graph[node].add_script(platform);
        // It may have been saved as it fell.
        if let Ok(it) = graph.try_get_mut(old.collider) {
            it.set_enabled(true);
        }
        if let Ok(mesh) = graph.try_get_node_mut(old.mesh) {
            mesh.set_position(Vector3::zeros());
            mesh.set_visibility(true);
        }
    });
    replace(graph, |graph, node, old: Ladder| {
        let rungs = ColliderShape::cuboid(0.35, old.height / 2.0, 0.03);
        let rungs =
            add_collider(graph, node, rungs, SurfaceMarker::with_climbing(Climbing::Ladder));
        graph[rungs].set_is_sensor(false);
        graph[rungs].set_position_xyz(0.0, old.height / 2.0, 0.07);
    });
    replace(graph, |graph, node, old: Planet| {
        add_collider(
            graph,
            node,
            ColliderShape::ball(old.radius),
            Volume::with_gravity(Pull::TowardCentre),
        );
    });
    replace(graph, |graph, node, old: Puncher| {
        let mut hazard = Hazard::default();
        (*hazard.knockback_speed, *hazard.lift_speed) = (old.speed, 0.6 * old.speed);
        add_collider(
            graph,
            node,
            ColliderShape::ball((old.radius - CAPSULE_RADIUS).max(0.01)),
            hazard,
        );
    });
}

fn replace<T: ScriptTrait + Clone>(graph: &mut Graph, make: impl Fn(&mut Graph, Handle<Node>, T)) {
    let found = Vec::from_iter(nodes_with::<T>(graph).map(|(node, old)| (node, old.clone())));
    for (node, old) in found {
        fyrox_adapter::engine::remove_scripts::<T>(&mut graph[node]);
        make(graph, node, old);
    }
}

/// Adds a sensor with a `script` to `node`, or to a new static body under it if it is no body.
fn add_collider(
    graph: &mut Graph,
    node: Handle<Node>,
    shape: ColliderShape,
    script: impl ScriptTrait,
) -> Handle<Collider> {
    let collider = ColliderBuilder::new(BaseBuilder::new().with_script(script))
        .with_shape(shape)
        .with_sensor(true)
        .build(graph);
    if graph[node].has_component::<RigidBody>() {
        graph.link_nodes(collider, node);
    } else {
        let body = RigidBodyBuilder::new(BaseBuilder::new().with_child(collider));
        let body = body.with_body_type(RigidBodyType::Static).build(graph);
        graph.link_nodes(body, node);
    }
    collider
}
