//! A table by spot that is quick to read, and costs only as much as is written. A hash map would stall a
//! slice each time that it grew.

use crate::graph::SpotId;

/// Spots that were found together have numbers near each other.
const PAGE: usize = 64;

#[derive(Clone, Debug)]
pub(crate) struct Paged<T>(Vec<Option<Box<[Option<T>; PAGE]>>>);

impl<T: Copy> Paged<T> {
    pub(crate) fn new() -> Self {
        Self(Vec::new())
    }

    pub(crate) fn get(&self, id: SpotId) -> Option<T> {
        self.0.get(id / PAGE)?.as_ref()?[id % PAGE]
    }

    pub(crate) fn set(&mut self, id: SpotId, value: T) {
        self.0.resize(self.0.len().max(id / PAGE + 1), None);
        self.0[id / PAGE].get_or_insert_with(|| Box::new([None; PAGE]))[id % PAGE] = Some(value);
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = SpotId> {
        (0..self.0.len() * PAGE).filter(|&id| self.get(id).is_some())
    }
}
