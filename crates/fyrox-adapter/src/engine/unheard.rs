//! Fyrox logs a warning for each message of a type that no node subscribes to. Ours are offers,
//! which a game may ignore, so their senders subscribe.

use fyrox::engine::ScriptMessageDispatcher;

use crate::prelude::*;

/// Lets `sender` send a `Message` that nobody else listens to, with no warning.
pub(crate) fn hush<Message: 'static>(
    dispatcher: &mut ScriptMessageDispatcher,
    sender: Handle<Node>,
) {
    dispatcher.subscribe_to::<Message>(sender);
}
