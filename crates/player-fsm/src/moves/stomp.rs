//! Stomping: a pause in the air, then a plunge that tells what it hits.

use glam::Vec3;
use ledge_core::{Footing, Ground, Refusal};

use super::contract::{Entry, Move};
use crate::event::Event;
use crate::motor::air::{self, Flight};
use crate::motor::{Motor, Outcome, Standing, Timer, ground, slope};
use crate::state::State;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stomp {
    pub wind_up_left: f32,
}

#[inline]
pub(crate) fn start(motor: &mut Motor) -> Option<Entry<Stomp>> {
    let settings = &motor.settings.stomp;
    if !(motor.pressed.stomp && settings.enabled) {
        return None;
    }
    if let Footing::Walkable(floor) = motor.probes.ground(motor.feet, settings.least_height) {
        motor.refuse(Refusal::TooLow {
            measured: floor.gap.max(0.0),
            allowed: settings.least_height,
        });
        return None;
    }
    motor.may_enter(State::Stomp).then(|| {
        (motor.memory.velocity, motor.memory.drift) = (Vec3::ZERO, motor.deck_velocity());
        let stomp = Stomp { wind_up_left: settings.wind_up_seconds };
        Entry::new(stomp).firing(Event::Stomping).stopping(&[Timer::Coyote, Timer::JumpBuffer])
    })
}

pub(crate) fn land(motor: &mut Motor, floor: Ground) -> Entry<Standing> {
    let (standing, landed) = ground::touch_down(motor, floor);
    Entry::new(standing)
        .firing(landed)
        .starting(Timer::NoSteering, motor.settings.stomp.recovery_seconds)
}

impl Move for Stomp {
    fn state(&self) -> State {
        State::Stomp
    }

    fn step(&mut self, motor: &mut Motor) -> Outcome {
        if self.wind_up_left > motor.dt / 2.0 {
            self.wind_up_left -= motor.dt;
            motor.memory.velocity = Vec3::ZERO;
            return Outcome::Continued;
        }
        let speed = motor.settings.stomp.speed;
        (self.wind_up_left, motor.memory.velocity) = (0.0, -motor.up * speed);
        let flight = Flight { fastest_fall: speed, catches: false, ..Flight::free(motor) };
        let Some(outcome) = air::fly(motor, Vec3::ZERO, flight) else { return Outcome::Continued };
        let struck = match outcome {
            Outcome::Landed(floor) => Some((floor.surface, floor.point)),
            _ => slope::underfoot(motor).map(|hit| (hit.surface, hit.point)),
        };
        if let Some((surface, point)) = struck {
            motor.emit(Event::Stomped(surface.frame));
            motor.pound(&surface, point, speed);
        }
        outcome
    }
}
