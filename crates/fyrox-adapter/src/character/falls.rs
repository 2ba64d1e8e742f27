//! Ending a fall out of the level.

use fyrox::scene::rigidbody::RigidBodyType;
use player_fsm::{Event, State};
use serde::{Deserialize, Serialize};

use super::Character;
use crate::engine;
use crate::prelude::*;
use crate::world::bounds_at;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Fall {
    /// How far it has dropped with nothing to slow it.
    free: f32,
    /// How far it has gone down with nothing to hold it, less the way to the void when that was last measured.
    unheld: f32,
}

impl Character {
    /// Asks for a respawn if the latest tick has taken it out of the level, or crushed it.
    pub(super) fn watch_for_falls(&mut self, graph: &Graph, body: Handle<Node>, dt: f32) {
        let Some(command) = self.command() else { return };
        let (feet, up, drop) = (command.feet, command.up, -command.velocity.dot(command.up) * dt);
        let is_slowed = matches!(
            self.state(),
            State::Slide | State::WallSlide | State::Swim | State::Glide | State::Custom(_)
        );
        *self.fall = match self.is_held_up() {
            true => Fall::default(),
            false => Fall {
                free: if is_slowed { 0.0 } else { (self.fall.free + drop).max(0.0) },
                unheld: self.fall.unheld + drop,
            },
        };

        let home = self.checkpoint();
        // A Checkpoint has its deepest fall as a component.
        let deepest = graph
            .try_get_node(home)
            .ok()
            .and_then(|it| it.try_get_script_component::<InheritableVariable<f32>>());
        let is_lost = deepest.map(|it| **it).is_some_and(|deepest| {
            let depth = || (engine::world_pose(graph, home).position - feet).dot(up);

            (deepest > 0.0 && self.fall.free > deepest && depth() > deepest)
                || self.latest_events().contains(&Event::Crushed)
        });
        if is_lost || self.is_in_the_void(graph, body, feet, up) {
            self.respawn();
        }
    }

    /// Measuring the scene is slow, so that is done only when the void may have been reached.
    fn is_in_the_void(&mut self, graph: &Graph, own: Handle<Node>, feet: Vec3, up: Vec3) -> bool {
        let depth = *self.void_depth;
        if !(depth > 0.0 && self.fall.unheld > depth) {
            return false;
        }
        let left = lowest_solid(graph, own, up).map_or(0.0, |lowest| feet.dot(up) - lowest + depth);
        self.fall.unheld = depth - left.min(depth);
        left <= 0.0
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
