//! Ending a fall out of the level.

use super::Character;
use crate::engine;
use crate::prelude::*;
use crate::world::bounds_at;
use fyrox::scene::rigidbody::RigidBodyType;

impl Character {
    /// Asks for a respawn if the latest tick has taken it out of the level, or crushed it.
    pub(super) fn watch_for_falls(&mut self, graph: &Graph, body: Handle<Node>, dt: f32) {
        let controller = &self.saved.controller;
        self.fall.advance(controller, dt);
        let home = self.checkpoint();
        // A Checkpoint has its deepest fall as a component.
        let deepest = graph
            .try_get_node(home)
            .ok()
            .and_then(|it| it.try_get_script_component::<InheritableVariable<f32>>());
        let is_lost = deepest.is_some_and(|it| {
            self.fall.is_lost(controller, **it, || engine::world_position(graph, home))
        });
        if is_lost
            || self
                .fall
                .is_in_the_void(controller, *self.void_depth, |up| lowest_solid(graph, body, up))
        {
            self.respawn();
        }
    }
}

/// The height along `up` of the lowest thing that stays where it is put. A sensor counts, since it may be
/// the game's own way to end a fall.
fn lowest_solid(graph: &Graph, own: Handle<Node>, up: Vec3) -> Option<f32> {
    let is_placed = |node: &&Node| {
        let body = graph.try_get_of_type::<RigidBody>(node.parent());
        node.has_component::<Collider>()
            && body.is_ok_and(|it| it.body_type() != RigidBodyType::Dynamic)
            // Its own script is out of the graph while it runs.
            && !engine::ancestry(graph, node.handle()).any(|it| it.handle() == own || it.has_script::<Character>())
    };
    let bottom = |node: &Node| {
        let collider = node.handle().transmute();
        let bounds = bounds_at(graph, collider, &engine::collider_pose(graph, collider))?;
        Some((bounds.min() * up).min(bounds.max() * up).element_sum())
    };
    graph.linear_iter().filter(is_placed).filter_map(bottom).reduce(f32::min)
}
