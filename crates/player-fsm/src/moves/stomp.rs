//! Stomping: a pause in the air, then a plunge that tells what it hits.

use glam::Vec3;
use ledge_core::{Footing, Ground, Refusal};

use super::contract::{BuiltIn, Move};
use crate::event::Event;
use crate::motor::air::{self, Flight};
use crate::motor::{Motor, Outcome, Situation, Standing, Start, Timer, ground, slope};
use crate::state::State;

/// Its memory is the seconds that are left of the wind-up.
pub(crate) struct Stomp;

pub(crate) fn land(motor: &mut Motor, floor: Ground) -> Start<Standing> {
    let (standing, landed) = ground::touch_down(motor, floor);
    Start::new(standing)
        .firing(landed)
        .starting(Timer::NoSteering, motor.settings.stomp.recovery_seconds)
}

impl Move for Stomp {
    type Memory = f32;

    #[inline]
    fn check(&self, now: &Situation) -> Option<Start<f32>> {
        let settings = &now.settings.stomp;
        if !(now.pressed.stomp && settings.enabled) {
            return None;
        }
        if let Footing::Walkable(floor) = now.probes.ground(now.feet, settings.least_height) {
            now.refuse(Refusal::TooLow {
                measured: floor.gap.max(0.0),
                allowed: settings.least_height,
            });
            return None;
        }
        now.may_enter(State::Stomp).then(|| {
            let start = Start::new(settings.wind_up_seconds).firing(Event::Stomping);
            start.stopping(&[Timer::Coyote, Timer::JumpBuffer]).then(|_, motor| {
                motor.memory.velocity = Vec3::ZERO;
                motor.drift_with(motor.deck_velocity());
            })
        })
    }

    fn step(&self, wind_up_left: &mut f32, motor: &mut Motor) -> Outcome {
        if *wind_up_left > motor.dt / 2.0 {
            *wind_up_left -= motor.dt;
            motor.memory.velocity = Vec3::ZERO;
            return Outcome::Continued;
        }
        let speed = motor.settings.stomp.speed;
        (*wind_up_left, motor.memory.velocity) = (0.0, -motor.up * speed);
        let flight = Flight { fastest_fall: speed, catches: false, ..Flight::free(motor) };
        let Some(outcome) = air::fly(motor, Vec3::ZERO, flight) else { return Outcome::Continued };
        let struck = match outcome {
            Outcome::Landed(floor) => Some((floor.surface, floor.point)),
            _ => slope::underfoot(motor).map(|hit| (hit.surface, hit.point)),
        };
        if let Some((surface, point)) = struck {
            motor.emit(Event::Stomped(surface.collider));
            motor.pound(&surface, point, speed);
        }
        outcome
    }
}

impl BuiltIn for Stomp {
    fn state(_: &f32) -> State {
        State::Stomp
    }
}
