//! Changing the selection from inside a command.

use fyroxed_base::message::Message;
use fyroxed_base::scene::Selection;
use fyroxed_base::scene::commands::GameSceneContext;

pub(crate) fn select(context: &mut GameSceneContext, selection: Selection) {
    let old_selection = std::mem::replace(context.selection, selection);
    context.message_sender.send(Message::SelectionChanged { old_selection });
}
