//! Something to carry.

use fyrox_adapter::PlatformMover;
use fyrox_adapter::engine::set_world_pose;
use fyrox_adapter::ledge_core::Pose;

use super::{News, Referee, place_of};
use crate::prelude::*;

const PICK_UP_RADIUS: f32 = 1.2;
const DELIVERY_RADIUS: f32 = 1.3;

/// Picked up by touch, and carried to a brazier, which then starts a platform. While it is
/// carried the hands are full, so no ledge can be caught.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "98e0c4b7-3a65-41df-b2c8-6d1f7e5a9028")]
#[visit(optional)]
pub struct Ember {
    /// Where it is to be put.
    pub brazier: Handle<Node>,
    /// The node whose Platform Mover it starts.
    pub platform: Handle<Node>,
    #[reflect(hidden)]
    is_delivered: bool,
    /// Where it was picked up, while it is carried.
    #[reflect(hidden)]
    taken_from: Option<Vector3<f32>>,
    #[reflect(hidden)]
    #[visit(skip)]
    player: Handle<Node>,
}

impl ScriptTrait for Ember {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let graph = &mut context.scene.graph;
        let Some(player) = super::player(graph, &mut self.player).filter(|_| !self.is_delivered)
        else {
            return Ok(());
        };
        let (chest, place) =
            (place_of(graph, player) + Vec3::Y * 1.1, place_of(graph, context.handle));
        let Some(home) =
            self.taken_from.or((chest.distance(place) < PICK_UP_RADIUS).then_some(place.into()))
        else {
            return Ok(());
        };

        let brazier = place_of(graph, self.brazier);
        let has_fallen =
            graph.try_get_script_of::<Referee>(player)?.run().news.contains(&News::Respawned);
        self.is_delivered = chest.distance(brazier) < DELIVERY_RADIUS;
        self.taken_from = (!self.is_delivered && !has_fallen).then_some(home);
        let character = graph.try_get_script_of_mut::<Character>(player)?;
        character.input_mut().holding = self.taken_from.is_some();
        let position = match self.taken_from {
            Some(_) => chest + character.heading() * 0.48,
            None if self.is_delivered => brazier,
            None => home.into(),
        };
        set_world_pose(graph, context.handle, &Pose { position, rotation: Quat::IDENTITY });
        if self.is_delivered {
            *graph.try_get_script_of_mut::<PlatformMover>(self.platform)?.running = true;
        }
        Ok(())
    }
}
