//! Telling the user about a mistake, once.

use std::fmt::Display;

use fyrox::core::log::Log;
use tracing::Level;

/// Logs an error through `tracing`. A game that listens to none gets it in Fyrox's own log.
pub(crate) fn error(message: impl Display) {
    if tracing::enabled!(Level::ERROR) {
        tracing::error!("{message}");
    } else {
        Log::err(format!("Clamber: {message}"));
    }
}

/// The same for a warning.
pub(crate) fn warning(message: impl Display) {
    if tracing::enabled!(Level::WARN) {
        tracing::warn!("{message}");
    } else {
        Log::warn(format!("Clamber: {message}"));
    }
}

/// Keeps a fault that lasts from being logged on every tick.
#[derive(Clone, Debug, Default)]
pub(crate) struct Once(bool);

impl Once {
    /// Passes on a success, and logs a failure unless the last one failed too.
    pub(crate) fn check<T>(&mut self, result: Result<T, impl Display>) -> Option<T> {
        if let (Err(fault), false) = (&result, self.0) {
            error(fault);
        }
        self.0 = result.is_err();
        result.ok()
    }
}
