//! Telling the user about a mistake, once, through `tracing` or else in Fyrox's log.

use std::fmt::Display;
use std::sync::LazyLock;

use fyrox::core::log::{Log, MessageKind};
use tracing::subscriber::NoSubscriber;
use tracing::{Dispatch, Level, Metadata, dispatcher};
use tracing_subscriber::fmt::MakeWriter;

pub(crate) fn error(message: impl Display) {
    relayed(|| tracing::error!("{message}"));
}

pub(crate) fn warning(message: impl Display) {
    relayed(|| tracing::warn!("{message}"));
}

/// Runs `work`. In a game that has no subscriber, its warnings and errors go to Fyrox's log. The game
/// stays free to set one later.
pub(crate) fn relayed<T>(work: impl FnOnce() -> T) -> T {
    // With only one subscriber alive, `tracing` would silence for good a call site that is first reached
    // outside it.
    static RELAYS: LazyLock<[Dispatch; 2]> = LazyLock::new(|| {
        let plain =
            || tracing_subscriber::fmt().without_time().with_level(false).with_target(false);
        [(); 2].map(|()| {
            plain()
                .with_max_level(Level::WARN)
                .with_writer(FyroxLog(MessageKind::Warning))
                .finish()
                .into()
        })
    });
    match dispatcher::get_default(|present| present.is::<NoSubscriber>()) {
        true => dispatcher::with_default(&RELAYS[0], work),
        false => work(),
    }
}

#[derive(Clone, Copy)]
struct FyroxLog(MessageKind);

impl MakeWriter<'_> for FyroxLog {
    type Writer = Self;

    fn make_writer(&self) -> Self {
        *self
    }

    fn make_writer_for(&self, event: &Metadata) -> Self {
        if *event.level() == Level::ERROR { Self(MessageKind::Error) } else { *self }
    }
}

/// Each event comes in one write.
impl std::io::Write for FyroxLog {
    fn write(&mut self, line: &[u8]) -> std::io::Result<usize> {
        Log::writeln(self.0, format!("Clamber: {}", String::from_utf8_lossy(line).trim()));
        Ok(line.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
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
