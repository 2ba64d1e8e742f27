//! Keeping two teleporters that lead to each other from throwing a character to and fro.

use glam::Vec3;
use player_fsm::{Controller, Event, State};
use serde::{Deserialize, Serialize};

/// Whether a character has yet to settle where it has appeared. A teleporter passes over one that has not, so an exit may
/// lie in another teleporter, or up to the character's height above it. Save it with the game.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Settling(Option<Vec3>);

impl Settling {
    /// Call it before each step of the `controller`, which `has_appeared` if that is its first in a new place.
    pub fn advance(&mut self, controller: &Controller, has_appeared: bool) {
        if has_appeared {
            self.0 = Some(controller.feet());
            return;
        }
        let body = controller.tuning().body();
        // A step finds the triggers where it begins, so those on the ground are found only after the one that lands.
        let lands = |event: &Event| matches!(event, Event::Landed { .. });
        let has_come_down = controller.command().is_some_and(|it| match it.ground {
            Some(ground) => ground.gap < body.margin() && !it.events().iter().any(lands),
            None => controller.state() != State::Fall && !controller.is_suspended(),
        });
        self.0.take_if(|it| {
            has_come_down || (*it - controller.feet()).dot(controller.body_up()).abs() > body.crown
        });
    }

    /// Whether teleporters work on it again.
    pub fn is_over(self) -> bool {
        self.0.is_none()
    }
}
