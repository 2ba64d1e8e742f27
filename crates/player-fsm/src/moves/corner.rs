//! Shimmying round a corner. Once begun, a turn finishes whatever the sideways input does.

use ledge_core::{Hold, Turn};

use super::contract::{Entry, Move};
use crate::event::{Event, ReleaseCause};
use crate::motor::{Motor, Outcome, Support, grip};
use crate::state::State;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Corner {
    pub turn: Turn,
    pub progress: f32,
}

pub(crate) fn begin(_: &mut Motor, turn: Turn) -> Entry<Corner> {
    Entry::new(Corner { turn, progress: 0.0 }).firing(Event::Cornering)
}

impl Move for Corner {
    fn state(&self) -> State {
        State::Hang
    }

    fn support(&self) -> Support {
        Support::Ledge(Some(self.turn.hold_at(self.progress)))
    }

    fn step(&mut self, motor: &mut Motor) -> Outcome {
        let turn = self.turn.transformed(&motor.parent_pose());
        if motor.accept(motor.probes.still_holds(&turn.to, &motor.tuning.reach)).is_none() {
            return Outcome::LostLedge;
        }
        let travelling = turn.length() / motor.settings.hang.shimmy_speed.max(motor.skin());
        let turning = turn.angle() / motor.settings.corners.turn_speed.to_radians();
        self.progress += motor.dt / travelling.max(turning);
        match grip::settle(motor, &turn.hold_at(self.progress)) {
            Outcome::Continued if self.progress >= 1.0 => Outcome::Turned(self.turn.to),
            outcome => outcome,
        }
    }

    fn leave_event(&self, cause: Option<ReleaseCause>) -> Option<Event> {
        cause.map(Event::Released)
    }

    fn shown_hold(&self, motor: &Motor) -> Option<Hold> {
        let turn = self.turn.transformed(&motor.parent_pose());
        Some(motor.probes.hold_in_turn(&turn, self.progress, &motor.tuning.reach))
    }
}
