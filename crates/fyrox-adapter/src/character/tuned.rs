//! The tuning of a script, rebuilt only when its settings or its scale change.

use player_fsm::{Settings, Tuning};

use crate::report;

#[derive(Clone, Debug, Default)]
pub(crate) struct Tuned {
    source: Option<(Settings, u32)>,
    tuning: Tuning,
}

impl Tuned {
    pub(crate) fn get(&self) -> &Tuning {
        &self.tuning
    }

    /// Takes in the present settings. A bad one is reported when it appears, and not again.
    pub(crate) fn update(&mut self, settings: &Settings, scale: f32, owner: &str) {
        if self
            .source
            .as_ref()
            .is_some_and(|source| source.0 == *settings && source.1 == scale.to_bits())
        {
            return;
        }
        let known =
            self.source.iter().flat_map(|source| source.0.errors()).map(|error| error.to_string());
        let known: Vec<_> = known.collect();
        for error in settings.errors().iter().filter(|error| !known.contains(&error.to_string())) {
            report::warning(format_args!(
                "On \"{owner}\", {error}. The nearest allowed value is used."
            ));
        }
        self.tuning = Tuning::scaled(settings, scale);
        self.source = Some((settings.clone(), scale.to_bits()));
    }
}
