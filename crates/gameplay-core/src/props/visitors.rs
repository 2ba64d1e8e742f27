//! Who is in or on a prop, which may have several colliders.

use serde::{Deserialize, Serialize};

/// The characters at one prop. `C` names a character, and `K` a collider.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Visitors<C, K>(Vec<Stay<C, K>>);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Stay<C, K> {
    character: C,
    collider: K,
    /// It has gone, and the word of that may be on its way.
    is_over: bool,
}

impl<C, K> Default for Visitors<C, K> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<C: Copy + Ord, K: Copy + PartialEq> Visitors<C, K> {
    /// Notes that a `character` has arrived at a `collider`, or else left it. Returns whether it has thereby come to the
    /// prop as a whole, or gone from it.
    pub fn note(&mut self, character: C, collider: K, has_arrived: bool) -> bool {
        let is_listed = |stays: &[Stay<C, K>]| stays.iter().any(|stay| stay.character == character);
        let was_here = is_listed(&self.0);
        self.0.retain(|stay| (stay.character, stay.collider) != (character, collider));
        self.0.extend(has_arrived.then_some(Stay { character, collider, is_over: false }));
        was_here != is_listed(&self.0)
    }

    /// Whether a `character` is at any of the colliders.
    pub fn includes(&self, character: C) -> bool {
        self.0.iter().any(|stay| stay.character == character && !stay.is_over)
    }

    /// Forgets those whose departure was never told, as when one is deleted. That takes two calls in which `is_at` says
    /// that it is not at its collider. Returns those that have thereby gone altogether.
    pub fn forget_gone(&mut self, is_at: impl Fn(C, K) -> bool) -> Vec<C> {
        self.forget(|stay| {
            let is_here = is_at(stay.character, stay.collider);
            std::mem::replace(&mut stay.is_over, !is_here) && !is_here
        })
    }

    /// Forgets all, and returns each of them once.
    pub fn forget_all(&mut self) -> Vec<C> {
        self.forget(|_| true)
    }

    fn forget(&mut self, is_over: impl FnMut(&mut Stay<C, K>) -> bool) -> Vec<C> {
        let mut gone = Vec::from_iter(self.0.extract_if(.., is_over).map(|stay| stay.character));
        gone.retain(|&character| self.0.iter().all(|stay| stay.character != character));
        gone.sort();
        gone.dedup();
        gone
    }
}
