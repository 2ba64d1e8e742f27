//! Falling freely.

use super::contract::{BuiltIn, Move};
use crate::event::ReleaseCause;
use crate::motor::air::{self, Flight};
use crate::motor::{Launch, Motor, Outcome, Situation, Start, Timer};
use crate::state::State;

pub(crate) struct Fall;

/// A fall keeps nothing of what began it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Nothing;

impl From<()> for Nothing {
    fn from((): ()) -> Self {
        Self
    }
}

impl From<Launch> for Nothing {
    fn from(_: Launch) -> Self {
        Self
    }
}

impl From<ReleaseCause> for Nothing {
    fn from(_: ReleaseCause) -> Self {
        Self
    }
}

pub(crate) fn begin(_: &mut Motor) -> Start<()> {
    Start::new(())
}

/// Being pushed off the ground leaves no time for a late jump.
pub(crate) fn after_push(_: &mut Motor) -> Start<()> {
    Start::new(()).stopping(&[Timer::Coyote])
}

impl Move for Fall {
    type Memory = Nothing;

    /// Only other moves lead to it.
    fn check(&self, _: &Situation) -> Option<Start<Nothing>> {
        None
    }

    fn step(&self, _: &mut Nothing, motor: &mut Motor) -> Outcome {
        air::steer_and_fly(motor, Flight::free(motor)).unwrap_or(Outcome::Continued)
    }
}

impl BuiltIn for Fall {
    fn state(_: &Nothing) -> State {
        State::Fall
    }
}
