//! Dashing: a straight burst that follows the ground, or ignores gravity in the air.

use glam::Vec3;
use ledge_core::Ground;

use super::contract::{BuiltIn, Move};
use crate::event::Event;
use crate::motor::{
    Count, Motor, Outcome, Situation, Standing, Start, Support, Timer, air, ground, steer,
};
use crate::state::State;

pub(crate) struct Dash;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct DashMemory {
    pub seconds_left: f32,
    pub standing: Option<Standing>,
}

fn set_off(dash: &DashMemory, motor: &mut Motor) {
    if dash.standing.is_none() {
        motor.rise_with(motor.deck_velocity());
    }
    let (settings, direction) =
        (&motor.settings.dash, motor.input.movement.normalize_or(motor.memory.heading));
    motor.memory.heading = motor.input.face.unwrap_or(direction);
    motor.memory.velocity = direction * settings.distance / settings.seconds;
}

/// An air dash that meets rising ground goes on along it.
pub(crate) fn land(motor: &mut Motor, ground: Ground, seconds_left: f32) -> Start<DashMemory> {
    let (standing, landed) = ground::touch_down(motor, ground);
    Start::new(DashMemory { seconds_left, standing: Some(standing) }).firing(landed)
}

impl Move for Dash {
    type Memory = DashMemory;

    #[inline(always)]
    fn check(&self, now: &Situation) -> Option<Start<DashMemory>> {
        let (settings, standing) = (&now.settings.dash, now.support.standing());
        if !(now.pressed.dash && settings.enabled)
            || now.is_running(Timer::DashCooldown)
            || now.is_forbidden(State::Dash)
            || (standing.is_none() && now.memory.spent[Count::Dashes] >= settings.count)
        {
            return None;
        }
        let start =
            Start::new(DashMemory { seconds_left: settings.seconds, standing }).then(set_off);
        let cooldown = settings.seconds + settings.cooldown_seconds;
        Some(
            start
                .firing(Event::Dashed)
                .spending(Count::Dashes)
                .starting(Timer::DashCooldown, cooldown),
        )
    }

    fn step(&self, dash: &mut DashMemory, motor: &mut Motor) -> Outcome {
        if motor.is_forbidden(State::Dash) {
            dash.seconds_left = 0.0;
        }
        let dashing = dash.seconds_left.min(motor.dt);
        let velocity = motor.probes.horizontal(motor.memory.velocity);
        // A load keeps it from facing its way at once.
        if motor.memory.load.is_some() {
            steer::turn(motor, velocity);
        }
        let stride = velocity * dashing + at_walking_pace(motor, velocity) * (motor.dt - dashing);
        let mut met = None;
        match dash.standing {
            Some(standing) => dash.standing = ground::travel(motor, standing, stride),
            None => met = air::skim(motor, stride),
        }
        let is_over = dash.seconds_left <= motor.dt;
        dash.seconds_left = (dash.seconds_left - motor.dt).max(0.0);
        if is_over {
            motor.memory.velocity = at_walking_pace(motor, motor.memory.velocity);
        }
        match met {
            Some(ground) => Outcome::Skimmed(ground, dash.seconds_left),
            None if is_over => dash.standing.map_or(Outcome::Airborne, Outcome::Stood),
            None => Outcome::Continued,
        }
    }
}

impl BuiltIn for Dash {
    fn state(_: &DashMemory) -> State {
        State::Dash
    }

    fn support(dash: &DashMemory) -> Support {
        dash.standing.map_or(Support::Air, Support::Ground)
    }
}

fn at_walking_pace(motor: &Motor, velocity: Vec3) -> Vec3 {
    velocity.normalize_or_zero() * velocity.length().min(motor.settings.walk.speed)
}
