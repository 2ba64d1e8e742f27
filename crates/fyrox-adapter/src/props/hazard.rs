//! Something that hurts.

use fyrox::script::{ScriptMessageContext, ScriptMessagePayload};

use gameplay_core::props::{Blow, Strikes};

use super::Visitors;
use crate::prelude::*;
use crate::saved::{Saved, Seat};
use crate::{Character, Encounter, engine};

/// Knocks a character away from this node, or sends it back to its checkpoint. Give it a sensor: a
/// solid hurts only what gets onto it.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "8b52ffb7-8108-4117-8124-411e69d39752")]
#[visit(optional)]
#[non_exhaustive]
pub struct Hazard {
    /// How fast it throws a character aside (m/s).
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.5)]
    pub knockback_speed: InheritableVariable<f32>,
    /// How fast it throws it up (m/s).
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.5)]
    pub lift_speed: InheritableVariable<f32>,
    /// It respawns the character instead, as lava or a pit does.
    pub respawns: InheritableVariable<bool>,
    /// The least time between two blows to one character (s).
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.1)]
    pub interval_seconds: InheritableVariable<f32>,
    /// What its [`Hurt`] message says. Clamber keeps no health itself.
    pub damage: InheritableVariable<f32>,
    #[reflect(hidden)]
    visitors: Saved<Visitors>,

    #[reflect(hidden)]
    due: Saved<Strikes<Handle<Node>>>,
    #[reflect(hidden)]
    seat: Seat,
}

/// A message from a [`Hazard`] to the body of a character that it has struck.
#[derive(Clone, Copy, Debug, PartialEq, ScriptMessagePayload)]
#[non_exhaustive]
pub struct Hurt {
    /// The hazard's node.
    pub hazard: Handle<Node>,
    /// Its damage.
    pub damage: f32,
}

impl Default for Hazard {
    fn default() -> Self {
        let blow = Blow::default();
        Self {
            knockback_speed: blow.knockback_speed.into(),
            lift_speed: blow.lift_speed.into(),
            respawns: false.into(),
            interval_seconds: blow.interval_seconds.into(),
            damage: 1.0.into(),
            visitors: Saved::default(),
            due: Saved::default(),
            seat: Seat::default(),
        }
    }
}

impl Hazard {
    /// One that respawns whatever touches it.
    pub fn deadly() -> Self {
        Self { respawns: true.into(), ..Self::default() }
    }

    fn strike(&self, graph: &mut Graph, own: Handle<Node>, body: Handle<Node>) {
        let origin = engine::world_position(graph, own);
        let Ok(character) = graph.try_get_script_of_mut::<Character>(body) else { return };
        if *self.respawns {
            return character.respawn();
        }
        let blow = Blow {
            knockback_speed: *self.knockback_speed,
            lift_speed: *self.lift_speed,
            interval_seconds: *self.interval_seconds,
        };
        character.knock_back(blow.knockback(character.controller(), origin));
    }
}

impl ScriptTrait for Hazard {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        Encounter::listen(context);
        let (graph, own) = (&mut context.scene.graph, context.handle);
        engine::hush::<Hurt>(context.message_dispatcher, own);
        if self.seat.is_new(own) {
            (self.visitors, self.due) = Default::default();
        }
        super::forget_gone(&mut self.visitors, graph);
        // Time stands still for one that is switched off, or is yet to go on after a load.
        let find = |body: Handle<Node>| {
            let it = graph.try_get_script_of::<Character>(body).ok()?;
            let is_away =
                it.is_resuming(context.elapsed_time) || !graph[body].is_globally_enabled();
            Some((it.controller(), (!is_away).then(|| self.visitors.includes(body))))
        };
        for body in
            self.due.advance(engine::step_seconds(graph, context.dt), *self.interval_seconds, find)
        {
            self.strike(graph, own, body);
            context.message_sender.send_to_target(body, Hurt { hazard: own, damage: *self.damage });
        }
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        _: &mut ScriptMessageContext,
    ) -> GameResult {
        if let Some(encounter) = message.downcast_ref::<Encounter>()
            && super::note(&mut self.visitors, encounter)
        {
            self.due.add(encounter.character);
        }
        Ok(())
    }
}
