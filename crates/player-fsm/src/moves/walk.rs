//! Standing and walking, upright or crouched.

use std::f32::consts::TAU;

use float_core::Lift;
use ledge_core::Ground;

use super::contract::{Entry, Move};
use crate::event::Event;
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

pub(crate) fn land(motor: &mut Motor, mut ground: Ground) -> Entry<Standing> {
    ground.gap += motor.rise(-ground.gap.max(0.0));
    let in_world = motor.memory.velocity + motor.memory.drift;
    motor.attach(&ground.surface);
    let relative = in_world - motor.carried_velocity() - motor.frame.belt;
    let speed = (-relative.dot(motor.up)).max(0.0);
    motor.memory.velocity = motor.probes.level(relative);
    // A spring takes up as much of the fall as it can without using up the gap under the capsule.
    let absorbed = match motor.tuning.lift {
        Lift::Spring { frequency, .. } => {
            speed.min(motor.probes.body().underside * TAU * frequency)
        }
        _ => 0.0,
    };
    Entry::new(ground::stand(motor, ground, -absorbed)).firing(Event::Landed { speed })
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
        let stride = steer::toward_input(motor, 1.0);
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
