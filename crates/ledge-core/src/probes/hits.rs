//! A short list of hits, kept off the heap.

use std::ops::{Deref, DerefMut};

use arrayvec::ArrayVec;

use crate::Hit;

const MOST_HITS: usize = 8;

/// A few hits. It derefs to a slice.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hits(ArrayVec<Hit, MOST_HITS>);

impl Hits {
    /// The nearest of them, which in an overlap is the deepest.
    #[inline]
    pub fn nearest(&self) -> Option<&Hit> {
        self.iter().min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// Keeps the hits that `keep` accepts.
    #[inline]
    pub fn retain(&mut self, mut keep: impl FnMut(&Hit) -> bool) {
        self.0.retain(|hit| keep(hit));
    }

    /// Adds a hit, if there is room.
    pub(super) fn push(&mut self, hit: Hit) {
        self.0.try_push(hit).ok();
    }

    /// Adds a contact. With no room, the farthest is dropped.
    pub(super) fn keep_nearest(&mut self, hit: Hit) {
        let found = &mut self.0;
        // A mesh gives many contacts with one plane; they must not crowd out the other planes.
        let twin = found.iter().position(|known| {
            known.surface.collider == hit.surface.collider && known.normal.dot(hit.normal) > 0.98
        });
        let farthest =
            || (0..found.len()).max_by(|&a, &b| found[a].distance.total_cmp(&found[b].distance));
        match twin.or_else(|| found.is_full().then(farthest).flatten()) {
            Some(slot) if hit.distance < found[slot].distance => found[slot] = hit,
            Some(_) => {}
            None => found.push(hit),
        }
    }

    /// The same hits. Nearly every list is empty, and this spares those the copy of their storage.
    #[inline]
    pub(super) fn finish(&mut self) -> Self {
        if self.is_empty() { Self::default() } else { Self(self.0.take()) }
    }
}

impl Deref for Hits {
    type Target = [Hit];

    #[inline]
    fn deref(&self) -> &[Hit] {
        &self.0
    }
}

impl DerefMut for Hits {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Hit] {
        &mut self.0
    }
}

impl<'a> IntoIterator for &'a Hits {
    type Item = &'a Hit;
    type IntoIter = std::slice::Iter<'a, Hit>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
