//! Keeping the latest results of slow work, for all the characters that wear one model.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

/// Each value is under a hash of all that it was made from, and holds nothing of the engine's.
pub(super) struct Recent<T> {
    entries: Mutex<VecDeque<(u64, Arc<T>)>>,
    capacity: usize,
}

impl<T> Recent<T> {
    pub(super) const fn new(capacity: usize) -> Self {
        Self { entries: Mutex::new(VecDeque::new()), capacity }
    }

    pub(super) fn get(&self, key: u64, make: impl FnOnce() -> T) -> Arc<T> {
        let entries = || self.entries.lock().unwrap_or_else(PoisonError::into_inner);
        let known = {
            let mut entries = entries();
            entries.iter().position(|it| it.0 == key).and_then(|at| entries.remove(at))
        };
        let value = known.map_or_else(|| Arc::new(make()), |it| it.1);
        let mut entries = entries();
        entries.truncate(self.capacity - 1);
        entries.push_front((key, Arc::clone(&value)));
        value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_was_used_longest_ago_is_made_again() {
        let (recent, mut made) = (Recent::new(2), Vec::new());
        for key in [1, 2, 1, 3, 1, 2] {
            recent.get(key, || made.push(key));
        }
        assert_eq!(made, [1, 2, 3, 2]);
    }
}
