//! Gliding: a slow, steered fall that rides the wind.

use float_core::math;
use glam::Vec3;
use ledge_core::Refusal;

use super::contract::{BuiltIn, Move};
use crate::event::Event;
use crate::motor::air::{self, Flight};
use crate::motor::{Motor, Outcome, Situation, Start, steer};
use crate::state::State;

/// How fast, per second, it comes to its rate of sinking.
const SINK_RATE: f32 = 9.0;
/// How many times faster than a falling body it takes up the wind.
const WIND_FACTOR: f32 = 4.0;

pub(crate) struct Glide;

fn is_wanted(motor: &Motor) -> bool {
    motor.input.glide && motor.settings.glide.enabled
}

fn wanted_rise(motor: &Motor) -> f32 {
    motor.medium.wind.dot(motor.up)
        - motor.settings.glide.sink_speed * motor.medium.gravity_factor.sqrt()
}

impl Move for Glide {
    type Memory = ();

    #[inline]
    fn check(&self, now: &Situation) -> Option<Start<()>> {
        // A jump gets its height first, unless the air rises faster.
        if !is_wanted(now) || now.rising_speed() > wanted_rise(now).max(0.0) {
            return None;
        }
        if now.has_full_hands() {
            now.refuse(Refusal::HandsFull);
            return None;
        }
        now.may_enter(State::Glide).then(|| {
            Start::new(()).firing(Event::Gliding).then(|_, motor| {
                // What it inherited of a lift's motion is now braked like its own.
                motor.memory.velocity += motor.up * motor.memory.drift.dot(motor.up);
                motor.rise_with(Vec3::ZERO);
            })
        })
    }

    fn step(&self, _: &mut (), motor: &mut Motor) -> Outcome {
        if !is_wanted(motor) || motor.has_full_hands() || motor.is_forbidden(State::Glide) {
            return Outcome::Finished;
        }
        let (settings, rise) = (&motor.settings.glide, wanted_rise(motor));
        motor.set_rising_speed(
            rise + (motor.rising_speed() - rise) * math::exp(-SINK_RATE * motor.dt),
        );
        // The air that a vehicle takes along has the vehicle's speed.
        let air = motor.probes.horizontal(motor.medium.wind + motor.deck_velocity());
        let kept = math::exp(-WIND_FACTOR * motor.settings.wind.drag * motor.dt);
        motor.memory.drift = air.lerp(motor.memory.drift, kept);
        let wind = motor.probes.horizontal(motor.medium.wind);
        motor.memory.own_drift = wind.lerp(motor.memory.own_drift, kept);

        let pace = settings.speed * motor.speed_factor / steer::top_speed(motor).max(f32::EPSILON);
        let stride = steer::toward(motor, motor.input.movement * pace, settings.control);
        match air::fly(motor, stride, Flight { gravity_factor: 0.0, ..Flight::free(motor) }) {
            None | Some(Outcome::Slipped(_)) => Outcome::Continued,
            Some(met) => met,
        }
    }
}

impl BuiltIn for Glide {
    fn state(_: &()) -> State {
        State::Glide
    }
}
