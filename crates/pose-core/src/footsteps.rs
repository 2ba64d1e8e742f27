//! Telling steps and landings, and what they are on.

use glam::Vec3;
use ledge_core::{ColliderId, MaterialId, World};
use player_fsm::{Controller, Event};

use crate::{Extremity, Plant};

/// A landing that is slower than this, in metres per second, is a step.
const SOFT_LANDING: f32 = 3.0;
/// The material of a step in water.
const WATER: MaterialId = MaterialId::named("water");
/// No stride is taken to be shorter than this, in metres.
const SHORTEST_STRIDE: f32 = 0.05;

/// A foot that came down.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Footstep {
    /// Where.
    pub point: Vec3,
    /// On what.
    pub collider: ColliderId,
    /// What that is made of. In water it is "water".
    pub material: MaterialId,
    /// It ends a fall.
    pub is_landing: bool,
}

/// What tells when a character steps.
#[derive(Clone, Copy, Debug)]
pub enum Pace<'a> {
    /// The [plants](crate::Poser::plants) of its figure's latest pose.
    Figure(&'a [Plant]),
    /// It has no figure, and steps once in so many metres for a body 1.8 m tall.
    Stride(f32),
}

/// Counts out a character's steps.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pedometer {
    /// The metres since the last one. Save this with the game.
    pub walked: f32,
}

impl Pedometer {
    /// The step that a `controller` has taken in its latest tick, of `dt` seconds. Call it once for each.
    pub fn count(
        &mut self,
        controller: &Controller,
        pace: Pace,
        world: &dyn World,
        dt: f32,
    ) -> Option<Footstep> {
        let (command, character) = (controller.command()?, controller.character());
        let landing = command.events().iter().find_map(|event| match event {
            Event::Landed { speed, .. } => Some(*speed),
            _ => None,
        });
        let underfoot = command.ground.map(|it| (it.point, it.surface.collider));
        let (point, collider) = match pace {
            _ if landing.is_some() => {
                self.walked = 0.0;
                underfoot?
            }
            Pace::Figure(plants) => {
                let foot = plants.iter().find(|it| it.extremity == Extremity::Foot)?;
                (foot.point, foot.collider)
            }
            Pace::Stride(stride) => {
                let stride = stride.max(SHORTEST_STRIDE) * controller.tuning().body().scale;
                let place = underfoot?;
                self.walked += character.own_velocity().length() * dt * controller.time_scale();
                let is_due = self.walked >= stride;
                // What is left over counts toward the next, or the rhythm would go by the tick rate.
                self.walked %= stride;
                is_due.then_some(place)?
            }
        };
        let material = match character.water_depth() > 0.0 {
            true => WATER,
            false => world.collider_state(collider).map(|it| it.material).unwrap_or_default(),
        };
        Some(Footstep { point, collider, material, is_landing: landing > Some(SOFT_LANDING) })
    }
}
