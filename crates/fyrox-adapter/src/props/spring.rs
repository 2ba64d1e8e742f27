//! Something that throws.

use fyrox::script::{ScriptMessageContext, ScriptMessagePayload};
use gameplay_core::props::{spring_velocity, wobble};
use player_fsm::Tuning;

use crate::prelude::*;
use crate::{Character, Encounter, engine};

/// Throws a character along this node's +Y, as far whatever that character's gravity.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5a6aac4e-2b0b-4eb6-8a6a-e752a17d70c1")]
#[visit(optional)]
#[non_exhaustive]
pub struct Spring {
    /// How high it throws when it points straight up (m).
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.25)]
    pub height: InheritableVariable<f32>,
    /// A node that wobbles along its own Y when the spring is used.
    pub model: InheritableVariable<Handle<Node>>,
    /// The model's own scale in Y, and the seconds since it began to wobble.
    #[reflect(hidden)]
    wobble: Option<[f32; 2]>,
}

impl Default for Spring {
    fn default() -> Self {
        Self { height: 5.0.into(), model: Handle::NONE.into(), wobble: None }
    }
}

impl Spring {
    /// What it gives a character with this `tuning`, when it is on `node`.
    pub(crate) fn velocity(&self, graph: &Graph, node: Handle<Node>, tuning: &Tuning) -> Vec3 {
        spring_velocity(engine::world_pose(graph, node).rotation, *self.height, tuning)
    }
}

impl ScriptTrait for Spring {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        Encounter::listen(context);
        let graph = &mut context.scene.graph;
        let Some([rest, before]) = self.wobble else { return Ok(()) };
        let seconds = before + engine::step_seconds(graph, context.dt);
        let stretch = wobble(seconds);
        self.wobble = stretch.map(|_| [rest, seconds]);
        if let Ok(model) = graph.try_get_node_mut(*self.model) {
            let scale =
                Vec3::from(**model.local_transform().scale()).with_y(rest * stretch.unwrap_or(1.0));
            model.set_scale(scale.into());
        }
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        context: &mut ScriptMessageContext,
    ) -> GameResult {
        let Some(arrival) = super::arrival(message) else { return Ok(()) };
        let graph = &context.scene.graph;
        let thrown = graph
            .try_get_script_of::<Character>(arrival.character)
            .map(|it| self.velocity(graph, context.handle, it.live_tuning()));
        let own_scale =
            graph.try_get_node(*self.model).map(|model| model.local_transform().scale().y).ok();
        self.wobble = self.wobble.map(|wobble| wobble[0]).or(own_scale).map(|rest| [rest, 0.0]);
        if let Some((velocity, character)) = thrown.ok().zip(super::character_of(&arrival, context))
        {
            character.launch(velocity);
        }
        Ok(())
    }
}
