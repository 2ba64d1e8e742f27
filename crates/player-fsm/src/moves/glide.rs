//! Gliding: a slow, steered fall that rides the wind.

use glam::Vec3;
use ledge_core::Refusal;

use super::contract::{Entry, Move};
use crate::event::Event;
use crate::motor::air::{self, Flight};
use crate::motor::{Motor, Outcome, steer};
use crate::state::State;

/// How fast, per second, it comes to its rate of sinking.
const SINK_RATE: f32 = 9.0;
/// How many times faster than a falling body it takes up the wind.
const WIND_FACTOR: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Glide;

#[inline]
pub(crate) fn start(motor: &mut Motor) -> Option<Entry<Glide>> {
    // A jump gets its height first, unless the air rises faster.
    if !is_wanted(motor) || motor.rising_speed() > wanted_rise(motor).max(0.0) {
        return None;
    }
    if motor.has_full_hands() {
        motor.refuse(Refusal::HandsFull);
        return None;
    }
    motor.may_enter(State::Glide).then(|| {
        // What it inherited of a lift's motion is now braked like its own.
        motor.memory.velocity += motor.up * motor.memory.drift.dot(motor.up);
        motor.rise_with(Vec3::ZERO);
        Entry::new(Glide).firing(Event::Gliding)
    })
}

fn is_wanted(motor: &Motor) -> bool {
    motor.input.glide && motor.settings.glide.enabled
}

fn wanted_rise(motor: &Motor) -> f32 {
    motor.medium.wind.dot(motor.up)
        - motor.settings.glide.sink_speed * motor.medium.gravity_factor.sqrt()
}

impl Move for Glide {
    fn state(&self) -> State {
        State::Glide
    }

    fn step(&mut self, motor: &mut Motor) -> Outcome {
        if !is_wanted(motor) || motor.has_full_hands() || motor.is_forbidden(State::Glide) {
            return Outcome::Yielded;
        }
        let (settings, rise) = (&motor.settings.glide, wanted_rise(motor));
        motor
            .set_rising_speed(rise + (motor.rising_speed() - rise) * (-SINK_RATE * motor.dt).exp());
        // The air that a vehicle takes along has the vehicle's speed.
        let air = motor.probes.level(motor.medium.wind + motor.deck_velocity());
        let kept = (-WIND_FACTOR * motor.settings.wind.drag * motor.dt).exp();
        motor.memory.drift = air.lerp(motor.memory.drift, kept);

        let pace = settings.speed * motor.speed_factor / steer::top_speed(motor).max(f32::EPSILON);
        let stride = steer::toward(motor, motor.input.movement * pace, settings.control);
        match air::fly(motor, stride, Flight { gravity_factor: 0.0, ..Flight::free(motor) }) {
            None | Some(Outcome::Slipped(_)) => Outcome::Continued,
            Some(met) => met,
        }
    }
}
