//! A character that game code drives.

use crate::prelude::*;

/// Walks its character to and fro, and jumps at and climbs whatever is in the way.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "d5f62a19-80ce-4b37-95a1-4e7c3b09d82a")]
#[visit(optional)]
pub struct Patrol {
    /// The places to visit in turn, in the world.
    pub stops: Vec<Vector3<f32>>,
    #[reflect(hidden)]
    next: u32,
}

impl ScriptTrait for Patrol {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let graph = &mut context.scene.graph;
        let Some(&stop) = self.stops.get(self.next as usize % self.stops.len().max(1)) else {
            return Ok(());
        };
        let (way, far) = (Vec3::from(stop) - world_position(graph, context.handle))
            .with_y(0.0)
            .normalize_and_length();
        self.next += u32::from(far < 0.3);

        let character = graph.try_get_script_of_mut::<Character>(context.handle)?;
        let is_blocked = character.state() == State::Idle && character.latest_events().is_empty();
        let mut input = Input::moving(way * 0.5);
        input.jump = (is_blocked && !character.input().jump) || character.state() == State::Jump;
        input.climb = character.state() == State::Hang;
        *character.input_mut() = input;
        Ok(())
    }
}
