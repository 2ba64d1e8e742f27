//! Telling a fall out of the level.

use glam::Vec3;
use player_fsm::{Controller, Event, State};
use serde::{Deserialize, Serialize};

/// How far a character has fallen. Save it with the game.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Fall {
    /// How far it has dropped with nothing to slow it.
    free: f32,
    /// How far it has gone down with nothing to hold it, less the way to the void when that was last measured.
    unheld: f32,
}

impl Fall {
    /// The usual deepest fall from a checkpoint, in metres.
    pub const DEEPEST: f32 = 30.0;
    /// The usual depth of the void below the lowest solid, in metres.
    pub const VOID_DEPTH: f32 = 100.0;

    /// Notes the latest step of a `controller`, which took `dt` seconds.
    pub fn advance(&mut self, controller: &Controller, dt: f32) {
        let (drop, character) = (
            controller.command().map_or(0.0, |it| -it.velocity.dot(it.up) * dt),
            controller.character(),
        );
        let is_slowed = matches!(
            character.state(),
            State::Slide | State::WallSlide | State::Swim | State::Glide | State::Custom(_)
        );
        *self = match character.is_grounded() || character.is_holding_on() {
            true => Self::default(),
            false => Self {
                free: if is_slowed { 0.0 } else { (self.free + drop).max(0.0) },
                unheld: self.unheld + drop,
            },
        };
    }

    /// Whether it must go back to a checkpoint at `home`: it has been crushed, or has dropped further than the `deepest` fall to as far below that.
    pub fn is_lost(
        &self,
        controller: &Controller,
        deepest: f32,
        home: impl FnOnce() -> Vec3,
    ) -> bool {
        controller.command().is_some_and(|it| {
            (deepest > 0.0 && self.free > deepest && (home() - it.feet).dot(it.up) > deepest)
                || it.events().contains(&Event::Crushed)
        })
    }

    /// Whether it is this `depth` below the `lowest` solid along its up. Measuring a scene is slow, so that is done only when the void may have been reached.
    pub fn is_in_the_void(
        &mut self,
        controller: &Controller,
        depth: f32,
        lowest: impl FnOnce(Vec3) -> Option<f32>,
    ) -> bool {
        let Some(command) = controller.command().filter(|_| depth > 0.0 && self.unheld > depth)
        else {
            return false;
        };
        let left =
            lowest(command.up).map_or(0.0, |lowest| command.feet.dot(command.up) - lowest + depth);
        self.unheld = depth - left.min(depth);
        left <= 0.0
    }
}
