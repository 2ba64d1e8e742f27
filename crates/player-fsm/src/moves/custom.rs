//! States of a game's own.

use glam::Vec3;

use super::contract::{Entry, Move};
use crate::event::{Event, ReleaseCause};
use crate::motor::{FASTEST_LAUNCH, Motor, Outcome, Timer, grip};
use crate::rules::CustomStep;
use crate::state::{CustomState, State};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Custom(pub CustomState);

#[inline]
pub(crate) fn start(motor: &mut Motor) -> Option<Entry<Custom>> {
    if matches!(motor.state, State::Custom(_)) {
        return None;
    }
    let state = motor.ask(|rules, now| rules.enter(now))?;
    grip::let_go(motor, ReleaseCause::Interrupted);
    (motor.memory.parent, motor.memory.drift) = (None, Vec3::ZERO);
    motor.memory.drifts_aboard = false;
    let entry = Entry::new(Custom(state)).releasing(ReleaseCause::Interrupted);
    Some(entry.firing(Event::Entered(state)).stopping(&[Timer::Coyote]))
}

impl Move for Custom {
    fn state(&self) -> State {
        State::Custom(self.0)
    }

    fn step(&mut self, motor: &mut Motor) -> Outcome {
        // A press that the game has seen is not also a built-in jump.
        motor.memory.timers[Timer::JumpBuffer] = 0.0;
        let CustomStep { velocity, heading } = motor.ask(|rules, now| rules.step(self.0, now));
        motor.memory.velocity = if velocity.is_finite() {
            velocity.clamp_length_max(FASTEST_LAUNCH)
        } else {
            Vec3::ZERO
        };
        let Some(heading) = heading else { return Outcome::Yielded };
        motor.memory.heading = motor.probes.level(heading).normalize_or(motor.memory.heading);
        motor.probes.slide(&mut motor.feet, motor.memory.velocity * motor.dt);
        Outcome::Continued
    }
}
