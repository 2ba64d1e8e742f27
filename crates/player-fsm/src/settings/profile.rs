//! Settings together with the tuning that was made of them.

use std::sync::Arc;

use super::{Settings, Tuning};

/// One kind of character: its [`Settings`], its scale, and the [`Tuning`] that those give.
///
/// A clone is cheap. A crowd that shares one is quicker, since it stays in the processor's cache.
#[derive(Clone, Debug, PartialEq)]
pub struct Profile(Arc<Parts>);

#[derive(Debug, PartialEq)]
struct Parts {
    settings: Settings,
    scale: f32,
    tuning: Tuning,
}

impl Profile {
    /// Checks `settings`, as [`Tuning::new`] does.
    pub fn new(settings: Settings) -> Self {
        Self(Arc::new(Parts { tuning: Tuning::new(&settings), scale: 1.0, settings }))
    }

    /// The same at `scale` times the size, as [`Tuning::scaled`] does.
    pub fn scaled(settings: Settings, scale: f32) -> Self {
        Self(Arc::new(Parts { tuning: Tuning::scaled(&settings, scale), scale, settings }))
    }

    /// The settings as they were given.
    pub fn settings(&self) -> &Settings {
        &self.0.settings
    }

    /// The scale as it was given.
    pub fn scale(&self) -> f32 {
        self.0.scale
    }

    /// The tuning.
    #[inline]
    pub fn tuning(&self) -> &Tuning {
        &self.0.tuning
    }
}

impl Default for Profile {
    fn default() -> Self {
        Self::new(Settings::default())
    }
}
