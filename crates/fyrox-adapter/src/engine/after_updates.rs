//! A late update, which Fyrox lacks. Messages arrive after every script's update, when platforms
//! have their final poses, so a script sends itself one.

use std::any::TypeId;

use fyrox::script::{ScriptContext, ScriptMessagePayload};

/// It names its sender's type, because every script on a node receives it.
#[derive(Debug, ScriptMessagePayload)]
pub(crate) struct AfterUpdates(TypeId);

impl AfterUpdates {
    pub(crate) fn request<Script: 'static>(context: &mut ScriptContext) {
        // Removing any script from this node ends all its subscriptions, so this is renewed.
        context.message_dispatcher.subscribe_to::<Self>(context.handle);
        context.message_sender.send_to_target(context.handle, Self(TypeId::of::<Script>()));
    }

    pub(crate) fn is_for<Script: 'static>(message: &dyn ScriptMessagePayload) -> bool {
        message.downcast_ref::<Self>().is_some_and(|message| message.0 == TypeId::of::<Script>())
    }
}
