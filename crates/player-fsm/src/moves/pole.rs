//! Climbing a pole: up, down and round it.

use ledge_core::{Handholds, Touch};

use super::contract::{Entry, Move};
use crate::event::{Event, JumpKind, ReleaseCause};
use crate::motor::cling::{self, Pace};
use crate::motor::{Motor, Outcome, Support, Timer};
use crate::state::State;

/// The most that the body swings round in a second to get the pole out of a jump's way, in radii.
const FASTEST_SWING: f32 = 22.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pole(pub Touch);

#[inline]
pub(crate) fn start(motor: &mut Motor) -> Option<Entry<Pole>> {
    let grasp = cling::take_hold(motor, State::Pole, |kind| kind == Handholds::Pole)?;
    Some(Entry::mount(Pole(grasp.touch)))
}

/// Jumps off where the input points, or else backward. The press waits while the pole is in the way.
pub(crate) fn jump_off(motor: &mut Motor) -> Option<Entry<JumpKind>> {
    (motor.wants_jump() && !is_in_the_way(motor)).then(|| {
        cling::push_off(
            motor,
            -motor.memory.heading,
            motor.input.movement,
            motor.settings.pole.push_speed,
        );
        Entry::jump(JumpKind::Pole)
    })
}

fn is_in_the_way(motor: &Motor) -> bool {
    let pole = motor.parent_body().map(|body| motor.probes.only(body));
    let way = motor.input.movement.normalize_or_zero();
    let hit = pole.and_then(|pole| pole.sweep(motor.feet, way, motor.probes.body().radius));
    hit.is_some_and(|hit| motor.probes.handholds(&hit).is_some() && hit.normal.dot(way) < -0.3)
}

impl Move for Pole {
    fn state(&self) -> State {
        State::Pole
    }

    fn support(&self) -> Support {
        Support::Mount
    }

    fn step(&mut self, motor: &mut Motor) -> Outcome {
        let settings = &motor.settings.pole;
        let mut pace =
            Pace::wanted(motor, settings.speed, settings.slide_speed, settings.round_speed);
        let (start, is_swinging) = (motor.feet, motor.wants_jump());
        if is_swinging {
            let right = motor.up.cross(cling::normal_of(motor, &self.0));
            let speed = (FASTEST_SWING * motor.probes.body().radius)
                .min(motor.probes.body().radius / motor.dt / 2.0);
            pace = Pace { rising: 0.0, to_right: speed.copysign(motor.input.movement.dot(right)) };
        }
        let outcome = cling::travel(motor, &mut self.0, Handholds::Pole, pace);
        if is_swinging && motor.feet.distance(start) > pace.to_right.abs() * motor.dt / 2.0 {
            motor.memory.timers[Timer::JumpBuffer] += motor.dt;
        }
        outcome
    }

    fn leave_event(&self, _: Option<ReleaseCause>) -> Option<Event> {
        Some(Event::Dismounted)
    }

    fn contact(&self) -> Option<Touch> {
        Some(self.0)
    }
}
