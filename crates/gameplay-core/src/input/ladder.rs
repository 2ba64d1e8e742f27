//! What a stick means on a ladder, a wall or a pole.

use glam::Vec2;
use player_fsm::State;

/// A stick that has turned by less than 35 degrees still makes the same push.
const SAME_PUSH_COSINE: f32 = 0.82;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LadderStick {
    last_state: State,
    /// The push that took hold, and whether it goes on up or down. A player who runs at a ladder
    /// from any side of the screen, or walks onto one from its top, has no need to change it.
    latched: Option<(Vec2, f32)>,
}

impl LadderStick {
    pub(super) fn is_for(state: State) -> bool {
        matches!(state, State::Ladder | State::Pole)
    }

    /// `stick` as a lean to the right of the screen and a lean upward.
    pub(super) fn read(&mut self, stick: Vec2, state: State) -> Vec2 {
        let before = std::mem::replace(&mut self.last_state, state);
        let way = stick.normalize_or_zero();
        if !Self::is_for(before) {
            self.latched = (before != State::Hang)
                .then_some((way, if before == State::Lower { -1.0 } else { 1.0 }));
        }
        self.latched.take_if(|(push, _)| !Self::is_for(state) || push.dot(way) < SAME_PUSH_COSINE);
        self.latched.map_or(stick, |(_, sign)| Vec2::Y * sign * stick.length())
    }
}
