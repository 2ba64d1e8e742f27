//! The input for a move of the game's own, which that move gives itself.

use player_fsm::{CustomState, Input, Passage, State};

use super::{Attempt, Now, Step, is_settled};
use crate::link_kind::LinkKind;

/// A move may still begin this many seconds after the leap for it has landed.
const LATEST_SECONDS: f32 = 0.1;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct GameMove {
    /// The one that is under way, and for how long.
    current: Option<(CustomState, f32)>,
    /// The one that the link is for has begun.
    has_begun: bool,
    seconds_late: f32,
}

impl Attempt {
    pub(super) fn note_game_move(&mut self, now: &Now) {
        let noted = &mut self.game_move;
        let State::Custom(state) = now.character.state() else { return noted.current = None };
        let seconds = noted.current.filter(|it| it.0 == state).map_or(0.0, |it| it.1);
        noted.current = Some((state, seconds + now.dt));
        noted.has_begun |= now.input_plan.link_kind == LinkKind::Custom(state);
    }

    /// The input that the move with this `state` wants.
    pub(super) fn ask(&self, now: &Now, state: CustomState) -> Option<Input> {
        let mut passage =
            Passage::new(&now.agent.tuning, now.feet, now.agent.up, now.input_plan.aim);
        (passage.velocity, passage.is_grounded) =
            (now.character.own_velocity(), now.character.is_grounded());
        passage.seconds = self.game_move.current.filter(|it| it.0 == state).map(|it| it.1);
        passage.has_begun = self.game_move.has_begun || passage.seconds.is_some();
        now.agent.routing(state)?.steer(&passage)
    }

    /// A link that is for the move with this `state`. It has failed if that never begins.
    pub(super) fn perform(&mut self, now: &Now, state: CustomState) -> Step {
        let usual = match (is_settled(now.character), self.has_left) {
            (true, true) if self.game_move.has_begun => return Step::Done,
            (true, true) => {
                self.game_move.seconds_late += now.dt;
                if self.game_move.seconds_late > LATEST_SECONDS {
                    Step::Failed
                } else {
                    Step::Go(Input::default())
                }
            }
            (false, _) if self.has_begun => self.fly(now),
            _ => self.leave_ground(now),
        };
        // A character that was just put down is in the air for a tick, which its move must not take for a fall.
        let (Step::Go(mut input), None, true) = (usual, self.game_move.current, self.has_begun)
        else {
            return usual;
        };
        if self.has_left && !self.game_move.has_begun {
            input.movement = now.input_plan.way;
        }
        Step::Go(self.ask(now, state).unwrap_or(input))
    }
}
