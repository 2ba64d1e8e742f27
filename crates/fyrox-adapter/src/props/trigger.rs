//! A switch that characters work.

use fyrox::script::{
    ScriptDeinitContext, ScriptMessageContext, ScriptMessagePayload, ScriptMessageSender,
};
use strum_macros::{AsRefStr, EnumString, VariantNames};

use super::Visitors;
use crate::prelude::*;
use crate::saved::{Saved, Seat};
use crate::{Encounter, PlatformMover, PlayerInput, engine};

/// What a trigger does to its target when a character arrives.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Reflect,
    Visit,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "336d0f0f-1391-495f-a796-3901f158955f")]
#[non_exhaustive]
pub enum TriggerEffect {
    /// Nothing but the message.
    #[default]
    OnlyMessage,
    /// It enables and shows it.
    SwitchOn,
    /// It disables and hides it.
    SwitchOff,
    /// It sets its Platform Mover running.
    StartPlatform,
}

/// Sends a [`Signal`] when a character arrives and when it leaves or either is removed, and can work a door or a lift
/// with no code.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e234e2e8-b0e9-42d0-bf0b-0bdcbca2f071")]
#[visit(optional)]
#[non_exhaustive]
pub struct Trigger {
    /// What the signal says.
    pub message: InheritableVariable<String>,
    /// The node that it is sent to. If unset, it goes to every script that subscribes.
    pub target: InheritableVariable<Handle<Node>>,
    /// What else happens to the target.
    pub effect: InheritableVariable<TriggerEffect>,
    /// It works for one arrival, and never again.
    pub only_once: InheritableVariable<bool>,
    /// It ignores characters that have no Player Input.
    pub only_players: InheritableVariable<bool>,
    #[reflect(hidden)]
    pub(crate) has_fired: bool,
    #[reflect(hidden)]
    visitors: Saved<Visitors>,
    #[reflect(hidden)]
    seat: Seat,
}

/// A message from a [`Trigger`].
#[derive(Clone, Debug, PartialEq, Eq, ScriptMessagePayload)]
#[non_exhaustive]
pub struct Signal {
    /// The trigger's message.
    pub message: String,
    /// The trigger's node.
    pub trigger: Handle<Node>,
    /// The character's body.
    pub character: Handle<Node>,
    /// The character has arrived, rather than left.
    pub is_arrival: bool,
}

impl Trigger {
    /// One that sends `message` to every script that subscribes.
    pub fn sending(message: &str) -> Self {
        Self { message: message.to_owned().into(), ..Self::default() }
    }

    fn signal(
        &self,
        sender: &ScriptMessageSender,
        [trigger, character]: [Handle<Node>; 2],
        is_arrival: bool,
    ) {
        let signal = Signal { message: (*self.message).clone(), trigger, character, is_arrival };
        match self.target.is_some() {
            true => sender.send_to_target(*self.target, signal),
            false => sender.send_global(signal),
        }
    }

    fn see_off(&self, sender: &ScriptMessageSender, own: Handle<Node>, gone: Vec<Handle<Node>>) {
        for it in gone.into_iter().filter(|_| !*self.only_once) {
            self.signal(sender, [own, it], false);
        }
    }
}

impl TriggerEffect {
    /// Does it to `target`.
    pub fn apply(self, target: &mut Node) {
        match self {
            Self::OnlyMessage => {}
            Self::SwitchOn | Self::SwitchOff => {
                target.set_enabled(self == Self::SwitchOn);
                target.set_visibility(self == Self::SwitchOn);
            }
            Self::StartPlatform => {
                if let Some(it) = target.try_get_script_mut::<PlatformMover>() {
                    *it.running = true;
                }
            }
        }
    }
}

impl ScriptTrait for Trigger {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        Encounter::listen(context);
        engine::hush::<Signal>(context.message_dispatcher, context.handle);
        if self.seat.is_new(context.handle) {
            self.visitors.forget_all();
        }
        let gone = super::forget_gone(&mut self.visitors, &context.scene.graph);
        self.see_off(context.message_sender, context.handle, gone);
        Ok(())
    }

    fn on_deinit(&mut self, context: &mut ScriptDeinitContext) -> GameResult {
        let gone = self.visitors.forget_all();
        self.see_off(context.message_sender, context.node_handle, gone);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        context: &mut ScriptMessageContext,
    ) -> GameResult {
        let Some(encounter) = message.downcast_ref::<Encounter>() else { return Ok(()) };
        let (graph, character, is_arrival) =
            (&mut context.scene.graph, encounter.character, encounter.is_arrival());
        let is_ignored = *self.only_players && !is_player(graph, character);
        if is_ignored
            || (*self.only_once && self.has_fired)
            || !super::note(&mut self.visitors, encounter)
        {
            return Ok(());
        }
        self.has_fired = true;
        if let Some(target) = graph.try_get_node_mut(*self.target).ok().filter(|_| is_arrival) {
            self.effect.apply(target);
        }
        self.signal(context.message_sender, [context.handle, character], is_arrival);
        Ok(())
    }
}

/// A guest's body has no Player Input on the host.
fn is_player(graph: &Graph, body: Handle<Node>) -> bool {
    #[cfg(feature = "net")]
    if crate::Network::of(graph).is_some_and(|it| it.players().any(|it| it.1 == body)) {
        return true;
    }
    graph.try_get_script_of::<PlayerInput>(body).is_ok()
}
