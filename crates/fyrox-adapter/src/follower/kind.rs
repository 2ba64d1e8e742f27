//! What routes need to know of a character.

use nav_core::{Agent, Confines};
use player_fsm::{MoveSet, RuleSet, Tuning};

use crate::prelude::*;
use crate::{Character, SideScroller, engine};

/// It is quicker to compare than an [`Agent`] is to make.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Kind {
    tuning: Tuning,
    up: Vec3,
    is_holding: bool,
    is_laden: bool,
    confines: Confines,
    moves: MoveSet,
    rules: RuleSet,
}

impl Kind {
    pub(super) fn of(graph: &Graph, body: Handle<Node>, character: &Character) -> Self {
        Self {
            tuning: character.live_tuning().clone(),
            up: (*character.up).into(),
            moves: character.controller().moves().rehearsed(character.live_tuning()),
            rules: character.controller().rules().clone(),
            is_holding: character.input().holding,
            is_laden: character.load().is_some(),
            confines: SideScroller::confines(graph, body, character),
        }
    }

    pub(super) fn agent(&self, graph: &Graph, body: Handle<Node>, character: &Character) -> Agent {
        let agent = Agent::new(
            &character.effective_settings(),
            engine::world_scale(graph, body).y.abs(),
            self.up,
        )
        .holding(self.is_holding)
        .extended(&self.moves, &self.rules)
        .confined(self.confines.clone());
        if self.is_laden { agent.laden() } else { agent }
    }
}
