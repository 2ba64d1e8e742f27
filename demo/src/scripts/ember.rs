//! Something to carry.

use fyrox_adapter::PlatformMover;
use fyrox_adapter::engine::set_world_pose;
use fyrox_adapter::ledge_core::Pose;

use super::{News, Referee, nodes_with};
use crate::prelude::*;

const PICK_UP_RADIUS: f32 = 1.2;
const DELIVERY_RADIUS: f32 = 1.3;
const CHEST_HEIGHT: f32 = 1.1;
const ARMS_LENGTH: f32 = 0.48;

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
    carrier: Handle<Node>,
    /// What the host of an online game has ruled, until that has been done.
    #[reflect(hidden)]
    #[visit(skip)]
    pub ruling: Option<Fate>,
}

/// Where an ember is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It waits to be picked up.
    AtHome,
    /// The player on this body has it.
    Carried(Handle<Node>),
    /// It is in the brazier.
    Delivered,
}

fn chest_of(graph: &Graph, body: Handle<Node>) -> Vec3 {
    world_position(graph, body) + Vec3::Y * CHEST_HEIGHT
}

impl Ember {
    /// Where it is.
    pub fn fate(&self) -> Fate {
        match self.taken_from {
            _ if self.is_delivered => Fate::Delivered,
            Some(_) => Fate::Carried(self.carrier),
            None => Fate::AtHome,
        }
    }

    /// What becomes of it at `place`. A puppet's deeds are for the host to judge.
    fn next_fate(&self, graph: &Graph, place: Vec3) -> Fate {
        let is_near = |body, place: Vec3, radius| {
            graph.try_get_script_of(body).is_ok_and(|it: &Character| !it.is_puppet())
                && chest_of(graph, body).distance(place) < radius
        };
        let has_fallen = |it: &Referee| it.run().news.contains(&News::Respawned);
        // A saved game does not say who has it, so it is picked up again.
        match self.fate() {
            Fate::Delivered => Fate::Delivered,
            Fate::Carried(body) if body.is_some() => {
                if graph.try_get_script_of(body).map_or(true, has_fallen) {
                    Fate::AtHome
                } else if is_near(body, world_position(graph, self.brazier), DELIVERY_RADIUS) {
                    Fate::Delivered
                } else {
                    Fate::Carried(body)
                }
            }
            _ => nodes_with::<Referee>(graph)
                .find(|it| is_near(it.0, place, PICK_UP_RADIUS))
                .map_or(Fate::AtHome, |it| Fate::Carried(it.0)),
        }
    }
}

impl ScriptTrait for Ember {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let graph = &mut context.scene.graph;
        let place = world_position(graph, context.handle);
        let fate = self.ruling.take().unwrap_or_else(|| self.next_fate(graph, place));
        if fate == self.fate() && self.taken_from.is_none() {
            return Ok(());
        }
        if let Ok(character) =
            graph.try_get_script_of_mut::<Character>(std::mem::take(&mut self.carrier))
        {
            character.input_mut().holding = false;
        }
        let home = self.taken_from.take().unwrap_or(place.into());
        self.is_delivered = fate == Fate::Delivered;
        let position = match fate {
            Fate::AtHome => home.into(),
            Fate::Carried(body) => {
                (self.taken_from, self.carrier) = (Some(home), body);
                let chest = chest_of(graph, body);
                let character = graph.try_get_script_of_mut::<Character>(body)?;
                character.input_mut().holding = true;
                chest + character.heading() * ARMS_LENGTH
            }
            Fate::Delivered => {
                *graph.try_get_script_of_mut::<PlatformMover>(self.platform)?.running = true;
                world_position(graph, self.brazier)
            }
        };
        set_world_pose(graph, context.handle, &Pose { position, rotation: Quat::IDENTITY });
        Ok(())
    }
}
