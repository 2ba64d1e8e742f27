//! Telling physics where a body or a collider is, with no change to its node.
//!
//! Fyrox hides its physics sets, and fills them from nodes by rules that lose scales, some rotations and
//! small moves. But the hooks by which it does so are public, and take whatever pose they are shown.

use std::cell::Cell;

use fyrox::core::algebra::{Matrix4, Vector2};
use fyrox::scene::base::{Base, BaseBuilder};
use fyrox::scene::graph::{GraphUpdateSwitches, NodePool};
use fyrox::scene::node::{NodeTrait, SyncContext};
use fyrox::scene::transform::TransformBuilder;
use ledge_core::Pose;

use super::rotation::legible;
use super::world_matrix;
use crate::prelude::*;

/// A hook borrows its node and the physics at once, so the physics is lent to a spare graph meanwhile.
#[derive(Default)]
pub(crate) struct Direct(Option<Box<Graph>>);

impl Direct {
    /// Puts a body at `pose`, once physics has it. Fyrox then sends nothing until the body moves again.
    pub(crate) fn place_body(&mut self, graph: &mut Graph, body: Handle<RigidBody>, pose: &Pose) {
        // The hook passes over a matrix that is nearly the one that the node remembers.
        remember(&mut graph[body], Matrix4::zeros());
        self.lend(graph, |graph, context| {
            graph[body].on_global_transform_changed(&legible(pose).into(), context)
        });
        let drawn = world_matrix(graph, body.to_base());
        remember(&mut graph[body], drawn.into());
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
fn remember(node: &mut Base, matrix: Matrix4<f32>) {
    node.field_mut("global_transform", &mut |field| {
        field.into_iter().for_each(|field| _ = field.set(Box::new(Cell::new(matrix))))
    });
}

/// Takes a physics step of no length, after which queries see the colliders that wait for one.
pub(crate) fn catch_up(graph: &mut Graph) {
    let switches = GraphUpdateSwitches {
        physics_dt: false,
        physics2d: false,
        node_overrides: Some(Default::default()),
        ..GraphUpdateSwitches::default()
    };
    graph.update(Vector2::repeat(1.0), 0.0, switches);
}
