//! The map that all followers of one kind share in a scene, and their budget.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ledge_core::{Bounds, FrameId};
use nav_core::Map;

use crate::prelude::*;
use crate::{Character, FallingPlatform, Hazard, Spring, Teleporter, engine, frame_id};

/// No route leads further than this from the origin, in metres.
const FURTHEST: f32 = 1e5;
/// How often the scene is looked through for hazards, in seconds.
const REVIEW_SECONDS: f32 = 1.0;

#[derive(Clone, Debug)]
pub(super) struct Atlas(Arc<Mutex<Pages>>);

#[derive(Debug)]
pub(super) struct Pages {
    pub map: Map,
    /// The ticks rehearsed in this update, and those by which earlier ones ran over.
    pub spent: u32,
    /// The times of this update, and of the last look for hazards.
    now: f32,
    reviewed: f32,
}

impl Atlas {
    pub(super) fn new(map: Map, now: f32) -> Self {
        Self(Arc::new(Mutex::new(Pages { map, spent: 0, now, reviewed: now })))
    }

    pub(super) fn open(&self) -> MutexGuard<'_, Pages> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Pages {
    /// Begins the update at the time `now`, unless another follower has.
    pub(super) fn turn_to(&mut self, now: f32, budget: u32, graph: &Graph) {
        if std::mem::replace(&mut self.now, now) != now {
            self.spent = self.spent.saturating_sub(budget);
        }
        if now - self.reviewed > REVIEW_SECONDS {
            self.reviewed = now;
            self.map.avoid(hazards(graph));
        }
    }
}

pub(super) fn empty_map(graph: &Graph, body: Handle<Node>, character: &Character) -> Map {
    let bounds = Bounds::between(Vec3::splat(-FURTHEST), Vec3::splat(FURTHEST));
    let scale = engine::world_scale(graph, body).y.abs();
    let mut map = Map::new(&character.effective_settings(), scale, (*character.up).into(), bounds);
    map.avoid(hazards(graph));
    map
}

/// The colliders of what hurts, and of what would move a character in a way that no rehearsal shows.
fn hazards(graph: &Graph) -> Vec<FrameId> {
    let is_one = |node: &Node| {
        node.has_script::<Hazard>()
            || node.has_script::<FallingPlatform>()
            || node.has_script::<Spring>()
            || node.has_script::<Teleporter>()
    };
    let belongs = |node: &Node| is_one(node) || graph.try_get_node(node.parent()).is_ok_and(is_one);
    let colliders =
        graph.pair_iter().filter(|(_, node)| node.has_component::<Collider>() && belongs(node));
    colliders.map(|(handle, _)| frame_id(handle.transmute())).collect()
}
