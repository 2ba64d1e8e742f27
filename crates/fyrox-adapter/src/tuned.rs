//! The tuning of a script, rebuilt only when its settings or its scale change.

use player_fsm::{Settings, Tuning};

use crate::report;

#[derive(Clone, Debug, Default)]
pub(crate) struct Tuned {
    /// The settings, and the bits of the scale, that the tuning was made from.
    source: Option<(Settings, u32)>,
    tuning: Tuning,
}

impl Tuned {
    pub(crate) fn get(&self) -> &Tuning {
        &self.tuning
    }

    /// The settings that it was made from, unless that was at another scale.
    pub(crate) fn source(&self, scale: f32) -> Option<&Settings> {
        self.source.as_ref().filter(|source| source.1 == scale.to_bits()).map(|source| &source.0)
    }

    /// Takes in the present settings. A bad one is reported when it appears, and not again.
    pub(crate) fn update(&mut self, settings: Settings, scale: f32, owner: &str) {
        if self.source(scale) == Some(&settings) {
            return;
        }
        let known = self.source.iter().flat_map(|source| source.0.errors());
        let known: Vec<_> = known.map(|error| error.to_string()).collect();
        for error in settings.errors().iter().filter(|error| !known.contains(&error.to_string())) {
            report::warning(format_args!(
                "On \"{owner}\", {error}. The nearest allowed value is used."
            ));
        }
        self.tuning = Tuning::scaled(&settings, scale);
        self.source = Some((settings, scale.to_bits()));
    }
}
