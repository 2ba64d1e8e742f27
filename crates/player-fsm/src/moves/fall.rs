//! Falling freely.

use super::contract::{Entry, Move};
use crate::motor::air::{self, Flight};
use crate::motor::{Motor, Outcome, Timer};
use crate::state::State;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fall;

/// A fall needs nothing to begin.
impl From<()> for Fall {
    fn from((): ()) -> Self {
        Self
    }
}

pub(crate) fn begin(_: &mut Motor) -> Entry<()> {
    Entry::new(())
}

/// Being pushed off the ground leaves no time for a late jump.
pub(crate) fn after_push(_: &mut Motor) -> Entry<()> {
    Entry::new(()).stopping(&[Timer::Coyote])
}

impl Move for Fall {
    fn state(&self) -> State {
        State::Fall
    }

    fn step(&mut self, motor: &mut Motor) -> Outcome {
        air::steer_and_fly(motor, Flight::free(motor)).unwrap_or(Outcome::Continued)
    }
}
