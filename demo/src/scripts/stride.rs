//! Keeping clips in time with movement.

use fyrox::scene::animation::AnimationPlayer;

use crate::prelude::*;

/// Clips that step, and the metres that one loop of each covers.
const STRIDES: [(&str, f32); 4] = [("walk", 2.7), ("run", 3.8), ("crouch", 1.5), ("custom", 1.4)];
/// Clips that follow the progress of their move.
const SCRUBBED: [&str; 4] = ["climb", "lower", "hop", "vault"];

/// Plays stepping clips by distance, so feet do not skate, and one-off clips by their move's
/// progress. Each clip is named after its state, and lasts a second.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "2a4c8e60-f5d1-4793-8b2e-b96a07d3c52b")]
#[visit(optional)]
pub struct Stride {
    /// The figure's animation player.
    pub player: Handle<Node>,
}

impl ScriptTrait for Stride {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let graph = &mut context.scene.graph;
        let Some((_, character)) = Character::find(graph, context.handle) else { return Ok(()) };
        let (state, speed) = (character.state().name(), character.own_velocity().length());
        let progress = character.command().map_or(0.0, |command| command.progress);
        // Clips run on the frame's time, which a pause and slow motion leave alone.
        let pace = step_seconds(graph, context.dt) / context.dt.max(f32::MIN_POSITIVE);

        let clips = graph
            .try_get_mut_of_type::<AnimationPlayer>(self.player)?
            .animations_mut()
            .get_value_mut_silent();
        for clip in clips.iter_mut() {
            if SCRUBBED.contains(&clip.name()) {
                clip.set_speed(0.0);
                if clip.name() == state {
                    clip.set_time_position(progress * 0.999);
                }
            } else {
                let stride = STRIDES.iter().find(|stride| stride.0 == clip.name());
                clip.set_speed(pace * stride.map_or(1.0, |stride| speed / stride.1));
            }
        }
        Ok(())
    }
}
