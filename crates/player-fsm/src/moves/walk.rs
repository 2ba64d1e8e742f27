//! Standing and walking, upright or crouched.

use ledge_core::Ground;

use super::contract::{BuiltIn, Move};
use crate::motor::{Gait, Motor, Outcome, Situation, Standing, Start, Support, ground, steer};
use crate::state::State;

/// Slower than this, in metres per second, is standing still.
const STILL_SPEED: f32 = 0.01;

pub(crate) struct Walk;

/// Goes on from a move that has ended on the ground.
pub(crate) fn resume(_: &mut Motor, standing: Standing) -> Start<Standing> {
    Start::new(standing)
}

pub(crate) fn land(motor: &mut Motor, ground: Ground) -> Start<Standing> {
    let (standing, landed) = ground::touch_down(motor, ground);
    Start::new(standing).firing(landed)
}

impl Move for Walk {
    type Memory = Standing;

    /// Only other moves lead to it.
    fn check(&self, _: &Situation) -> Option<Start<Standing>> {
        None
    }

    #[inline]
    fn step(&self, standing: &mut Standing, motor: &mut Motor) -> Outcome {
        let stride = steer::toward_input(motor, motor.parent_state.grip);
        let Some(next) = ground::travel(motor, *standing, stride) else { return Outcome::Airborne };
        let gait = match standing.gait {
            _ if motor.memory.velocity.length_squared() < STILL_SPEED * STILL_SPEED => Gait::Idle,
            Gait::Run if steer::wants_to_run(motor) => Gait::Run,
            _ => Gait::Walk,
        };
        *standing = Standing { gait, ..next };
        Outcome::Continued
    }
}

impl BuiltIn for Walk {
    #[inline]
    fn state(standing: &Standing) -> State {
        match standing.gait {
            Gait::Idle => State::Idle,
            Gait::Walk => State::Walk,
            Gait::Run => State::Run,
        }
    }

    #[inline]
    fn support(standing: &Standing) -> Support {
        Support::Ground(*standing)
    }
}
