//! Sliding slowly down a wall that the input pushes against.

use super::contract::{Entry, Move};
use crate::event::Event;
use crate::motor::air::{self, Flight};
use crate::motor::{Motor, Outcome, wall};
use crate::state::State;

/// The input must point within 60 degrees of straight at the wall.
const PUSH_COSINE: f32 = 0.5;
/// The wall brakes a faster fall by this many times gravity.
const BRAKING: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct WallSlide;

pub(crate) fn start(motor: &mut Motor) -> Option<Entry<WallSlide>> {
    is_held(motor).then(|| Entry::new(WallSlide).firing(Event::WallSliding))
}

impl Move for WallSlide {
    fn state(&self) -> State {
        State::WallSlide
    }

    fn step(&mut self, motor: &mut Motor) -> Outcome {
        let braked = -motor.rising_speed() - BRAKING * motor.settings.air.gravity * motor.dt;
        let fastest_fall = braked.max(motor.settings.wall_slide.speed);
        air::steer_and_fly(motor, Flight { fastest_fall, ..Flight::free(motor) })
            .unwrap_or_else(|| if is_held(motor) { Outcome::Continued } else { Outcome::Airborne })
    }
}

fn is_held(motor: &Motor) -> bool {
    motor.settings.wall_slide.enabled
        && motor.rising_speed() <= 0.0
        && wall::pushed(motor, PUSH_COSINE).is_some_and(|normal| wall::is_beside(motor, normal))
}
