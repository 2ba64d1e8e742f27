//! The map that all followers of one kind share in a scene, and their budget.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::SceneMap;
use crate::prelude::*;

#[derive(Clone, Debug)]
pub(super) struct Atlas(Arc<Mutex<Pages>>);

#[derive(Debug)]
pub(super) struct Pages {
    pub scene: SceneMap,
    /// The ticks rehearsed in this update, and those by which earlier ones ran over.
    pub spent: u32,
    /// The largest budget of this update, which the next one pays off.
    budget: u32,
    /// That of the update before, for a follower that runs ahead of the one that has it.
    last_budget: u32,
    /// The time of this update.
    now: f32,
}

impl Atlas {
    pub(super) fn new(scene: SceneMap, now: f32) -> Self {
        Self(Arc::new(Mutex::new(Pages { scene, spent: 0, budget: 0, last_budget: 0, now })))
    }

    pub(super) fn open(&self) -> MutexGuard<'_, Pages> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Pages {
    /// Begins the update of `dt` at the time `now`, unless another follower has.
    pub(super) fn turn_to(&mut self, now: f32, dt: f32, budget: u32, graph: &Graph) {
        if std::mem::replace(&mut self.now, now) != now {
            self.last_budget = std::mem::take(&mut self.budget);
            self.spent = self.spent.saturating_sub(self.last_budget);
            self.scene.update(graph, dt);
        }
        self.budget = self.budget.max(budget);
    }

    /// How many more ticks may be rehearsed in this update.
    pub(super) fn ticks_left(&self) -> u32 {
        self.budget.max(self.last_budget).saturating_sub(self.spent)
    }
}
