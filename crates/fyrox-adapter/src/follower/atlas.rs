//! The map that all followers of one kind share in a scene, and the budget that all kinds do.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::SceneMap;
use crate::prelude::*;

/// What several followers have one of.
#[derive(Debug, Default)]
pub(super) struct Shared<T>(Arc<Mutex<T>>);

impl<T> Shared<T> {
    pub(super) fn new(value: T) -> Self {
        Self(Arc::new(Mutex::new(value)))
    }

    pub(super) fn open(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn has_one_owner(&self) -> bool {
        Arc::strong_count(&self.0) == 1
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

#[derive(Clone, Debug)]
pub(super) struct Atlas {
    pub scene: SceneMap,
    /// The number of the update in which it last looked at the scene.
    pub update: u64,
}

impl Atlas {
    /// Keeps up with the scene in this `update` of `dt`, unless another follower has.
    pub(super) fn turn_to(&mut self, update: u64, dt: f32, graph: &Graph) {
        if std::mem::replace(&mut self.update, update) != update {
            self.scene.update(graph, dt);
        }
    }
}
