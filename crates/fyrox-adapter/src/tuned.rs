//! The tuning of a script, rebuilt only when its settings or its scale change.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use player_fsm::{Settings, Tuning};

use crate::report;

/// How many kinds of character can be spawned in turn, and each still share one tuning.
const MOST_KINDS: usize = 8;

#[derive(Clone, Debug, Default)]
pub(crate) struct Tuned(Arc<Made>);

#[derive(Debug, Default)]
struct Made {
    /// The settings, and the bits of the scale, that the tuning was made from.
    source: Option<(Settings, u32)>,
    tuning: Tuning,
}

impl Tuned {
    /// Equal characters share one, which then stays in the processor's cache for a whole crowd.
    fn shared(settings: Settings, scale: f32) -> Self {
        static RECENT: Mutex<VecDeque<Tuned>> = Mutex::new(VecDeque::new());
        let mut recent = RECENT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = recent.iter().find(|known| known.source(scale) == Some(&settings)) {
            return known.clone();
        }
        let tuning = Tuning::scaled(&settings, scale);
        let made = Self(Arc::new(Made { source: Some((settings, scale.to_bits())), tuning }));
        recent.truncate(MOST_KINDS - 1);
        recent.push_front(made.clone());
        made
    }

    pub(crate) fn get(&self) -> &Tuning {
        &self.0.tuning
    }

    /// The settings that it was made from, unless that was at another scale.
    pub(crate) fn source(&self, scale: f32) -> Option<&Settings> {
        self.0.source.as_ref().filter(|source| source.1 == scale.to_bits()).map(|source| &source.0)
    }

    /// Takes in the present settings. A bad one is reported when it appears, and not again.
    pub(crate) fn update(&mut self, settings: Settings, scale: f32, owner: &str) {
        if self.source(scale) == Some(&settings) {
            return;
        }
        let known = self.0.source.iter().flat_map(|source| source.0.errors());
        let known: Vec<_> = known.map(|error| error.to_string()).collect();
        for error in settings.errors().iter().filter(|error| !known.contains(&error.to_string())) {
            report::warning(format_args!(
                "On \"{owner}\", {error}. The nearest allowed value is used."
            ));
        }
        *self = Self::shared(settings, scale);
    }
}
