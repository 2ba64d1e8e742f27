//! Spinning in the air: a small lift and a moment of light gravity.

use super::contract::{Entry, Move};
use crate::event::Event;
use crate::motor::air::{self, Flight};
use crate::motor::{Count, Motor, Outcome};
use crate::state::State;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spin {
    pub seconds_left: f32,
}

pub(crate) fn start(motor: &mut Motor) -> Option<Entry<Spin>> {
    let settings = &motor.settings.spin;
    let is_left = settings.enabled && motor.memory.spent[Count::Spins] < settings.count;
    if !(motor.pressed.spin && is_left) {
        return None;
    }
    // Its height comes on top of what is left of a jump, which an early spin must not cut short.
    let deck = motor.deck_velocity();
    let rising = (motor.rising_speed() + (motor.memory.drift - deck).dot(motor.up)).max(0.0);
    let height = settings.height + rising * rising / (2.0 * motor.settings.air.gravity);
    motor.rise_with(deck);
    motor.set_rising_speed(motor.tuning.speed_to_rise(height * settings.gravity_factor));
    let spin = Spin { seconds_left: settings.seconds };
    Some(Entry::new(spin).firing(Event::Spun).spending(Count::Spins))
}

impl Move for Spin {
    fn state(&self) -> State {
        State::Spin
    }

    fn step(&mut self, motor: &mut Motor) -> Outcome {
        let gravity_factor = motor.settings.spin.gravity_factor * motor.medium.gravity_factor;
        self.seconds_left -= motor.dt;
        air::steer_and_fly(motor, Flight { gravity_factor, ..Flight::free(motor) })
            .unwrap_or(if self.seconds_left > 0.0 { Outcome::Continued } else { Outcome::Airborne })
    }
}
