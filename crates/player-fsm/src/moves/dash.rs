//! Dashing: a straight burst that follows the ground, or ignores gravity in the air.

use glam::Vec3;

use super::contract::{Entry, Move};
use crate::event::Event;
use crate::motor::{Count, Motor, Outcome, Standing, Support, Timer, ground, wall};
use crate::state::State;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Dash {
    pub seconds_left: f32,
    pub standing: Option<Standing>,
}

#[inline]
pub(crate) fn start(motor: &mut Motor) -> Option<Entry<Dash>> {
    let settings = &motor.settings.dash;
    let is_barred = motor.is_running(Timer::DashCooldown) || motor.is_running(Timer::NoSteering);
    if !(motor.pressed.dash && settings.enabled) || is_barred {
        return None;
    }
    let standing = motor.support.standing();
    if standing.is_none() {
        if motor.memory.spent[Count::Dashes] >= settings.count {
            return None;
        }
        motor.level_drift();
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

impl Move for Dash {
    fn state(&self) -> State {
        State::Dash
    }

    fn support(&self) -> Support {
        self.standing.map_or(Support::Air, Support::Ground)
    }

    fn step(&mut self, motor: &mut Motor) -> Outcome {
        let dashing = self.seconds_left.min(motor.dt);
        let velocity = motor.probes.level(motor.memory.velocity);
        let stride = velocity * dashing + at_walking_pace(motor, velocity) * (motor.dt - dashing);
        match self.standing {
            Some(standing) => self.standing = ground::travel(motor, standing, stride),
            None => wall::stride_in_air(motor, stride),
        }
        if self.seconds_left > motor.dt {
            self.seconds_left -= motor.dt;
            return Outcome::Continued;
        }
        motor.memory.velocity = at_walking_pace(motor, motor.memory.velocity);
        self.standing.map_or(Outcome::Airborne, Outcome::Stood)
    }
}

fn at_walking_pace(motor: &Motor, velocity: Vec3) -> Vec3 {
    velocity.normalize_or_zero() * velocity.length().min(motor.settings.walk.speed)
}
