//! Dashing: a straight burst that follows the ground, or ignores gravity in the air.

use glam::Vec3;
use ledge_core::Ground;

use super::contract::{Entry, Move};
use crate::event::Event;
use crate::motor::{Count, Motor, Outcome, Standing, Support, Timer, air, ground, steer};
use crate::state::State;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Dash {
    pub seconds_left: f32,
    pub standing: Option<Standing>,
}

#[inline(always)]
pub(crate) fn start(motor: &mut Motor) -> Option<Entry<Dash>> {
    let settings = &motor.settings.dash;
    if !(motor.pressed.dash && settings.enabled)
        || motor.is_running(Timer::DashCooldown)
        || motor.is_forbidden(State::Dash)
    {
        return None;
    }
    let standing = motor.support.standing();
    if standing.is_none() {
        if motor.memory.spent[Count::Dashes] >= settings.count {
            return None;
        }
        motor.rise_with(motor.deck_velocity());
    }
    let direction = motor.input.movement.normalize_or(motor.memory.heading);
    motor.memory.heading = motor.input.face.unwrap_or(direction);
    motor.memory.velocity = direction * settings.distance / settings.seconds;
    let entry = Entry::new(Dash { seconds_left: settings.seconds, standing });
    let cooldown = settings.seconds + settings.cooldown_seconds;
    Some(
        entry.firing(Event::Dashed).spending(Count::Dashes).starting(Timer::DashCooldown, cooldown),
    )
}

/// An air dash that meets rising ground goes on along it.
pub(crate) fn land(motor: &mut Motor, ground: Ground, seconds_left: f32) -> Entry<Dash> {
    let (standing, landed) = ground::touch_down(motor, ground);
    Entry::new(Dash { seconds_left, standing: Some(standing) }).firing(landed)
}

impl Move for Dash {
    fn state(&self) -> State {
        State::Dash
    }

    fn support(&self) -> Support {
        self.standing.map_or(Support::Air, Support::Ground)
    }

    fn step(&mut self, motor: &mut Motor) -> Outcome {
        if motor.is_forbidden(State::Dash) {
            self.seconds_left = 0.0;
        }
        let dashing = self.seconds_left.min(motor.dt);
        let velocity = motor.probes.level(motor.memory.velocity);
        // A load keeps it from facing its way at once.
        if motor.memory.load.is_some() {
            steer::turn(motor, velocity);
        }
        let stride = velocity * dashing + at_walking_pace(motor, velocity) * (motor.dt - dashing);
        let mut met = None;
        match self.standing {
            Some(standing) => self.standing = ground::travel(motor, standing, stride),
            None => met = air::skim(motor, stride),
        }
        let is_over = self.seconds_left <= motor.dt;
        self.seconds_left = (self.seconds_left - motor.dt).max(0.0);
        if is_over {
            motor.memory.velocity = at_walking_pace(motor, motor.memory.velocity);
        }
        match met {
            Some(ground) => Outcome::Skimmed(ground, self.seconds_left),
            None if is_over => self.standing.map_or(Outcome::Airborne, Outcome::Stood),
            None => Outcome::Continued,
        }
    }
}

fn at_walking_pace(motor: &Motor, velocity: Vec3) -> Vec3 {
    velocity.normalize_or_zero() * velocity.length().min(motor.settings.walk.speed)
}
