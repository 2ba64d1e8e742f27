//! Standing and walking, upright or crouched.

use ledge_core::Ground;

use super::contract::{Entry, Move};
use crate::motor::{Gait, Motor, Outcome, Standing, Support, ground, steer};
use crate::state::State;

/// Slower than this, in metres per second, is standing still.
const STILL_SPEED: f32 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Walk(pub Standing);

impl From<Standing> for Walk {
    fn from(standing: Standing) -> Self {
        Self(standing)
    }
}

/// Goes on from a move that has ended on the ground.
pub(crate) fn resume(_: &mut Motor, standing: Standing) -> Entry<Standing> {
    Entry::new(standing)
}

pub(crate) fn land(motor: &mut Motor, ground: Ground) -> Entry<Standing> {
    let (standing, landed) = ground::touch_down(motor, ground);
    Entry::new(standing).firing(landed)
}

impl Move for Walk {
    #[inline]
    fn state(&self) -> State {
        match self.0.gait {
            Gait::Idle => State::Idle,
            Gait::Walk => State::Walk,
            Gait::Run => State::Run,
        }
    }

    #[inline]
    fn support(&self) -> Support {
        Support::Ground(self.0)
    }

    #[inline]
    fn step(&mut self, motor: &mut Motor) -> Outcome {
        let stride = steer::toward_input(motor, motor.frame.grip);
        let Some(next) = ground::travel(motor, self.0, stride) else { return Outcome::Airborne };
        let gait = match self.0.gait {
            _ if motor.memory.velocity.length_squared() < STILL_SPEED * STILL_SPEED => Gait::Idle,
            Gait::Run if steer::wants_to_run(motor) => Gait::Run,
            _ => Gait::Walk,
        };
        self.0 = Standing { gait, ..next };
        Outcome::Continued
    }
}
