//! Shimmying round a corner. Once begun, a turn finishes whatever the sideways input does.

use ledge_core::{Hold, Turn};

use super::contract::{BuiltIn, Move};
use crate::event::{Event, ReleaseCause};
use crate::motor::{Motor, Outcome, Situation, Start, Support, grip};
use crate::state::State;

pub(crate) struct Corner;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CornerMemory {
    pub turn: Turn,
    pub progress: f32,
}

pub(crate) fn begin(_: &mut Motor, turn: Turn) -> Start<CornerMemory> {
    Start::new(CornerMemory { turn, progress: 0.0 }).firing(Event::Cornering)
}

impl Move for Corner {
    type Memory = CornerMemory;

    /// Only the outcomes of other moves lead to it.
    fn check(&self, _: &Situation) -> Option<Start<CornerMemory>> {
        None
    }

    fn step(&self, corner: &mut CornerMemory, motor: &mut Motor) -> Outcome {
        let turn = corner.turn.transformed(&motor.parent_pose());
        if motor.accept(motor.probes.still_holds(&turn.to, &motor.tuning.reach)).is_none() {
            return Outcome::LostLedge;
        }
        let travelling = turn.length() / motor.settings.hang.shimmy_speed.max(motor.margin());
        let turning = turn.angle() / motor.settings.corners.turn_speed.to_radians();
        corner.progress += motor.dt / travelling.max(turning);
        match grip::settle(motor, &turn.hold_at(corner.progress)) {
            Outcome::Continued if corner.progress >= 1.0 => Outcome::Turned(corner.turn.to),
            outcome => outcome,
        }
    }

    fn end_event(&self, cause: Option<ReleaseCause>) -> Option<Event> {
        cause.map(Event::Released)
    }
}

impl BuiltIn for Corner {
    fn state(_: &CornerMemory) -> State {
        State::Hang
    }

    fn support(corner: &CornerMemory) -> Support {
        Support::Ledge(Some(corner.turn.hold_at(corner.progress)))
    }

    fn shown_hold(corner: &CornerMemory, motor: &Motor) -> Option<Hold> {
        let turn = corner.turn.transformed(&motor.parent_pose());
        Some(motor.probes.hold_in_turn(&turn, corner.progress, &motor.tuning.reach))
    }
}
