//! Noticing that a character has changed in a way that routes must know of.

use glam::Vec3;
use player_fsm::{Controller, MoveSet, RuleSet, Tuning};

use crate::{Agent, Confines};

/// What routes need to know of a character. It is quicker to compare than an [`Agent`] is to make.
#[derive(Clone, Debug, PartialEq)]
pub struct Kind {
    tuning: Tuning,
    up: Vec3,
    is_holding: bool,
    is_laden: bool,
    confines: Confines,
    moves: MoveSet,
    rules: RuleSet,
}

impl Kind {
    /// That of a `controller` whose input says that it `is_holding` something, or not.
    pub fn of(controller: &Controller, is_holding: bool, confines: Confines) -> Self {
        Self {
            tuning: controller.tuning().clone(),
            up: controller.up(),
            moves: controller.moves().rehearsed(controller.tuning()),
            rules: controller.rules().clone(),
            is_holding,
            is_laden: controller.character().load().is_some(),
            confines,
        }
    }

    /// The agent for that same `controller`.
    pub fn agent(&self, controller: &Controller) -> Agent {
        let profile = controller.profile();
        let agent =
            Agent::new(&controller.modifiers().apply(profile.settings()), profile.scale(), self.up)
                .holding(self.is_holding)
                .extended(&self.moves, &self.rules)
                .confined(self.confines.clone());
        if self.is_laden { agent.laden() } else { agent }
    }
}
