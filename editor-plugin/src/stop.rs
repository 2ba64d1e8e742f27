//! The Stop button ends the game but not the two threads that read its output, which then spin for
//! as long as the editor runs. This tells them to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

#[derive(Default)]
pub(crate) struct Readers(Option<Arc<AtomicBool>>);

impl Readers {
    /// Takes the readers' flag while a game runs, or `None` once it does not.
    pub(crate) fn follow(&mut self, running: Option<&Arc<AtomicBool>>) {
        let before = std::mem::replace(&mut self.0, running.cloned());
        if let Some(ended) =
            before.filter(|before| running.is_none_or(|now| !Arc::ptr_eq(before, now)))
        {
            ended.store(false, Ordering::SeqCst);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn readers_stop_when_the_game_has() {
        let (mut readers, flag) = (Readers::default(), Arc::new(AtomicBool::new(true)));
        readers.follow(Some(&flag));
        readers.follow(Some(&flag));
        assert!(flag.load(Ordering::SeqCst));
        readers.follow(None);
        assert!(!flag.load(Ordering::SeqCst));
    }
}
