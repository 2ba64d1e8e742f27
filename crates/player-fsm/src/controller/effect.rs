//! Changes that a game makes from outside.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Controller;
use crate::motor::Launch;

/// Something that a game does to a character. Speeds are in metres per second.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Effect {
    /// Adds to its velocity, as a blast or a gust does. Hands that hold on are not moved by it.
    Push(Vec3),
    /// Throws it at a velocity, as a launch pad does.
    Launch(Vec3),
    /// Knocks it off whatever it holds at a velocity, and takes control away briefly.
    Knockback(Vec3),
    /// Puts it somewhere else, at rest. That cancels the effects which were queued before it.
    Teleport {
        /// Where the soles go.
        feet: Vec3,
        /// Which way it faces.
        heading: Vec3,
    },
}

/// A teleport or a saved game, as a camera needs to know of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Arrival {
    /// It differs from that of the one before.
    pub number: u8,
    /// Where the character then faced.
    pub heading: Vec3,
}

impl Controller {
    /// Queues an `effect`, which reaches the body with the next step. One that is not finite is logged and ignored.
    /// A suspended character takes only teleports.
    pub fn queue(&mut self, effect: Effect) {
        let has_stepped = self.moment.dt > 0.0;
        match effect {
            Effect::Teleport { feet: vector, .. } | Effect::Push(vector) if !vector.is_finite() => {
                tracing::warn!(?effect, "an effect must be finite; this one is ignored");
            }
            Effect::Teleport { feet, heading } => {
                self.vessel.take_if(|_| !self.is_suspended);
                self.start_over(heading);
                // Its first place is no change, and a cutscene's are no jumps.
                self.has_arrived |= has_stepped && !self.is_suspended;
                (self.moment.feet, self.is_displaced) = (feet, true);
            }
            _ if self.is_suspended => {}
            Effect::Push(velocity) => match &mut self.character.memory.launch {
                // That sets the velocity, after any push.
                Some(it) => {
                    *it = Launch::new(it.velocity + velocity, it.is_knockback).unwrap_or(*it)
                }
                None => self.moment.push += velocity,
            },
            Effect::Launch(velocity) => self.character.launch(velocity),
            Effect::Knockback(velocity) => self.character.knock_back(velocity),
        }
    }
}
