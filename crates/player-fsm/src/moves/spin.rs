//! Spinning in the air: a small lift and a moment of light gravity.

use super::contract::{BuiltIn, Move};
use crate::event::Event;
use crate::motor::air::{self, Flight};
use crate::motor::{Count, Motor, Outcome, Situation, Start};
use crate::state::State;

/// Its memory is the seconds that are left of it.
pub(crate) struct Spin;

fn lift(_: &f32, motor: &mut Motor) {
    // Its height comes on top of what is left of a jump, which an early spin must not cut short.
    let (settings, deck) = (&motor.settings.spin, motor.deck_velocity());
    let rising = (motor.rising_speed() + (motor.memory.drift - deck).dot(motor.up)).max(0.0);
    let height = settings.height + rising * rising / (2.0 * motor.settings.air.gravity);
    motor.rise_with(deck);
    motor.set_rising_speed(motor.tuning.speed_to_rise(height * settings.gravity_factor));
}

impl Move for Spin {
    type Memory = f32;

    #[inline]
    fn check(&self, now: &Situation) -> Option<Start<f32>> {
        let settings = &now.settings.spin;
        let is_left = settings.enabled && now.memory.spent[Count::Spins] < settings.count;
        (now.pressed.spin && is_left).then(|| {
            Start::new(settings.seconds).firing(Event::Spun).spending(Count::Spins).then(lift)
        })
    }

    fn step(&self, seconds_left: &mut f32, motor: &mut Motor) -> Outcome {
        let gravity_factor = motor.settings.spin.gravity_factor * motor.medium.gravity_factor;
        *seconds_left -= motor.dt;
        air::steer_and_fly(motor, Flight { gravity_factor, ..Flight::free(motor) })
            .unwrap_or(if *seconds_left > 0.0 { Outcome::Continued } else { Outcome::Airborne })
    }
}

impl BuiltIn for Spin {
    fn state(_: &f32) -> State {
        State::Spin
    }
}
