//! Warnings and errors, Fyrox's among them, on standard error.

use fyrox::core::log::{Log, MessageKind};

/// Sends every diagnostic to standard error, and leaves standard output to the command.
pub fn start() {
    tracing_subscriber::fmt()
        .with_writer(std::io::stderr)
        .with_max_level(tracing::Level::WARN)
        .without_time()
        .with_target(false)
        .init();
    Log::enable_writing_to_stdout(false);
    Log::set_log_info(false);
    let (sender, messages) = std::sync::mpsc::channel();
    Log::add_listener(sender);
    std::thread::spawn(move || {
        for message in messages {
            match message.kind {
                MessageKind::Error => tracing::error!("{}", message.content.trim_end()),
                MessageKind::Warning => tracing::warn!("{}", message.content.trim_end()),
                MessageKind::Information => {}
            }
        }
    });
}
