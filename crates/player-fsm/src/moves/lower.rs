//! Lowering from a top into a hang.

use ledge_core::{Hold, Route};

use super::contract::{Entry, Move};
use crate::event::Event;
use crate::motor::path::Path;
use crate::motor::{Motor, Outcome, Support, grip};
use crate::state::State;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lower(pub Path);

impl From<Path> for Lower {
    fn from(path: Path) -> Self {
        Self(path)
    }
}

#[inline]
pub(crate) fn start(motor: &mut Motor) -> Option<Entry<Lower>> {
    if !(motor.pressed.release && motor.settings.lower.enabled && grip::can_hang(motor)) {
        return None;
    }
    let (ahead, left) = (motor.memory.heading, motor.up.cross(motor.memory.heading));
    let path = [ahead, -ahead, left, -left].into_iter().find_map(|way| Path::down(motor, way))?;
    Some(Entry::new(Lower(path)).firing(Event::Lowering))
}

impl Move for Lower {
    fn state(&self) -> State {
        State::Lower
    }

    fn support(&self) -> Support {
        Support::Ledge((self.0.progress > 0.5).then_some(self.0.hold))
    }

    fn step(&mut self, motor: &mut Motor) -> Outcome {
        let seconds = self.0.stretched(motor.settings.lower.seconds, motor.probes.body().scale);
        self.0.advance_to_hold(motor, seconds, Route::along_legs)
    }

    fn progress(&self) -> f32 {
        self.0.progress
    }

    fn route(&self) -> Option<Route> {
        Some(self.0.route)
    }

    fn hold(&self) -> Option<Hold> {
        Some(self.0.hold)
    }
}
