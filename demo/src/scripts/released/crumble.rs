//! A ledge or a stone that gives way.

use fyrox::scene::collider::Collider;

use crate::prelude::*;

const HOLD_SECONDS: f32 = 1.1;
const DROP_SECONDS: f32 = 0.7;
const BACK_AFTER_SECONDS: f32 = 4.0;

/// Shakes once the player stands on it or hangs from it, drops away, and later comes back. It goes
/// on the body. The character needs to be told nothing: its ledge is simply gone.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3d7a95c2-b41e-4f80-86a3-59e2d0f7b127")]
#[visit(optional)]
pub struct Crumble {
    /// The collider that is switched off.
    pub collider: Handle<Collider>,
    /// The mesh that shakes and drops. It rests at the body's origin.
    pub mesh: Handle<Node>,
    #[reflect(hidden)]
    touched_seconds: Option<f32>,
    #[reflect(hidden)]
    #[visit(skip)]
    player: Handle<Node>,
}

impl ScriptTrait for Crumble {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let graph = &mut context.scene.graph;
        let Some(player) = crate::scripts::player(graph, &mut self.player) else { return Ok(()) };
        let is_held = graph.try_get_script_of::<Character>(player)?.parent() == Some(self.collider);
        let Some(before) = self.touched_seconds.or(is_held.then_some(0.0)) else { return Ok(()) };
        self.touched_seconds = Some(before + step_seconds(graph, context.dt))
            .filter(|&seconds| seconds < BACK_AFTER_SECONDS);

        let seconds = self.touched_seconds.unwrap_or(0.0);
        let dropping = (seconds - HOLD_SECONDS).max(0.0);
        let shake =
            vec3((55.0 * seconds).sin(), 0.0, (47.0 * seconds).sin()) * 0.03 * seconds.min(1.0);
        let mesh = graph.try_get_node_mut(self.mesh)?;
        mesh.set_position((shake - Vec3::Y * 12.0 * dropping * dropping).into());
        mesh.set_visibility(dropping < DROP_SECONDS);
        graph.try_get_mut(self.collider)?.set_enabled(dropping == 0.0);
        Ok(())
    }
}
