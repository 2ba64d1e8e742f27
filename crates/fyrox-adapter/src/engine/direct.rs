//! Telling physics where a body or a collider is, with no change to its node.
//!
//! Fyrox hides its physics sets, and fills them from nodes by rules that lose scales, some rotations and
//! small moves. But the hooks by which it does so are public, and take whatever pose they are shown.

use std::cell::Cell;

use fyrox::core::algebra::{Matrix4, Vector2};
use fyrox::scene::base::{Base, BaseBuilder};
use fyrox::scene::graph::{GraphUpdateSwitches, NodePool};
use fyrox::scene::node::{NodeTrait, SyncContext};
use fyrox::scene::rigidbody::RigidBodyType;
use fyrox::scene::transform::TransformBuilder;
use ledge_core::Pose;

use super::rotation::legible;
use super::{world_matrix, world_pose};
use crate::prelude::*;

/// Rounding moves a body by less than this, in metres or radians.
const STILL: f32 = 1e-5;

/// A hook borrows its node and the physics at once, so the physics is lent to a spare graph meanwhile.
#[derive(Default)]
pub(crate) struct Direct(Option<Box<Graph>>);

impl Direct {
    /// Puts a body at `pose`, once physics has it. Fyrox then sends nothing until the body moves again.
    pub(crate) fn place_body(&mut self, graph: &mut Graph, body: Handle<RigidBody>, pose: &Pose) {
        // The hook passes over a matrix that is nearly the one that the node remembers.
        set_global_transform(&mut graph[body], Matrix4::zeros());
        self.lend(graph, |graph, context| {
            graph[body].on_global_transform_changed(&legible(pose).into(), context)
        });
        let drawn = world_matrix(graph, body.to_base());
        set_global_transform(&mut graph[body], drawn.into());
    }

    /// Puts a collider at `offset` on its body, until its own transform is next written.
    pub(crate) fn place_collider(
        &mut self,
        graph: &mut Graph,
        collider: Handle<Collider>,
        offset: &Pose,
    ) {
        let transform = TransformBuilder::new()
            .with_local_position(offset.position.into())
            .with_local_rotation(offset.rotation.into());
        // Writing the node's own transform would make Fyrox send that again.
        let mut shown = BaseBuilder::new().with_local_transform(transform.build()).build_base();
        self.lend(graph, |graph, context| {
            let collider = &mut graph[collider];
            std::mem::swap::<Base>(collider, &mut shown);
            collider.on_local_transform_changed(context);
            std::mem::swap::<Base>(collider, &mut shown);
        });
    }

    fn lend(&mut self, graph: &mut Graph, hook: impl FnOnce(&mut Graph, &mut SyncContext)) {
        let spare = &mut **self.0.get_or_insert_default();
        std::mem::swap(&mut graph.physics, &mut spare.physics);
        let mut context = SyncContext {
            nodes: &NodePool::new(),
            physics: &mut spare.physics,
            physics2d: &mut spare.physics2d,
            sound_context: &mut spare.sound_context,
            switches: None,
        };
        hook(graph, &mut context);
        std::mem::swap(&mut graph.physics, &mut spare.physics);
    }
}

/// Sets what a node takes its last place in the world to be.
pub(crate) fn set_global_transform(node: &mut Base, matrix: Matrix4<f32>) {
    node.field_mut("global_transform", &mut |field| {
        if let Some(field) = field {
            _ = field.set(Box::new(Cell::new(matrix)));
        }
    });
}

/// Takes a physics step of no length, after which queries see the colliders that wait for one. A kinematic
/// body that waits for its last move, of `dt` seconds, makes that too.
pub(crate) fn catch_up(graph: &mut Graph, dt: f32) {
    let is_kinematic = |node: &Node| {
        node.component_ref::<RigidBody>()
            .is_some_and(|it| it.body_type() == RigidBodyType::KinematicPositionBased)
    };
    let kinematic = graph.pair_iter().filter(|it| is_kinematic(it.1));
    let before = Vec::from_iter(kinematic.map(|(body, node)| {
        let own = node.as_rigid_body();
        (body, world_pose(graph, body), [own.lin_vel(), own.ang_vel()])
    }));
    let switches = GraphUpdateSwitches {
        physics_dt: false,
        physics2d: false,
        delete_dead_nodes: false,
        node_overrides: Some(before.iter().map(|it| it.0).collect()),
        ..GraphUpdateSwitches::default()
    };
    graph.update(Vector2::repeat(1.0), 0.0, switches);
    // Physics takes a move in no time for no speed, and its riders would be left behind.
    for (body, from, kept) in before {
        let to = world_pose(graph, body);
        let moved = [to.position - from.position, from.turn_to(&to).to_scaled_axis()];
        let has_moved = dt > 0.0 && moved.iter().any(|it| it.length() > STILL);
        let [linear, angular] = if has_moved { moved.map(|it| (it / dt).into()) } else { kept };
        let body = graph[body].as_rigid_body_mut();
        body.set_lin_vel(linear);
        body.set_ang_vel(angular);
    }
}
