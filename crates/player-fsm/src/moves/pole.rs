//! Climbing a pole: up, down and round it.

use ledge_core::{Handholds, Touch};

use super::contract::{BuiltIn, Move};
use crate::event::{Event, JumpKind, ReleaseCause};
use crate::motor::cling::{self, Pace};
use crate::motor::{Motor, Outcome, Situation, Start, Support, Timer};
use crate::state::State;

/// The most that the body swings round in a second to get the pole out of a jump's way, in radii.
const FASTEST_SWING: f32 = 22.0;

pub(crate) struct Pole;

/// Jumps off where the input points, or else backward. The press waits while the pole is in the way.
pub(crate) fn jump_off(motor: &Motor) -> Option<Start<JumpKind>> {
    (motor.wants_jump() && !is_in_the_way(motor)).then(|| {
        Start::jump(JumpKind::Pole).then(|_, motor| {
            let (back, wish) = (-motor.memory.heading, motor.input.movement);
            cling::push_off(motor, back, wish, motor.settings.pole.push_speed);
        })
    })
}

fn is_in_the_way(motor: &Motor) -> bool {
    let pole = motor.parent_body().map(|body| motor.probes.only(body));
    let way = motor.input.movement.normalize_or_zero();
    let hit = pole.and_then(|pole| pole.sweep(motor.feet, way, motor.probes.body().radius));
    hit.is_some_and(|hit| motor.probes.handholds(&hit).is_some() && hit.normal.dot(way) < -0.3)
}

impl Move for Pole {
    type Memory = Touch;

    #[inline]
    fn check(&self, now: &Situation) -> Option<Start<Touch>> {
        let grasp = cling::take_hold(now, State::Pole, |kind| kind == Handholds::Pole)?;
        Some(cling::mount(grasp.touch, &grasp))
    }

    fn step(&self, touch: &mut Touch, motor: &mut Motor) -> Outcome {
        let settings = &motor.settings.pole;
        let mut pace =
            Pace::wanted(motor, settings.speed, settings.slide_speed, settings.round_speed);
        let (start, is_swinging) = (motor.feet, motor.wants_jump());
        if is_swinging {
            let right = motor.up.cross(cling::normal_of(motor, touch));
            let speed = (FASTEST_SWING * motor.probes.body().radius)
                .min(motor.probes.body().radius / motor.dt / 2.0);
            pace = Pace { rising: 0.0, to_right: speed.copysign(motor.input.movement.dot(right)) };
        }
        let outcome = cling::travel(motor, touch, Handholds::Pole, pace);
        if is_swinging && motor.feet.distance(start) > pace.to_right.abs() * motor.dt / 2.0 {
            motor.memory.timers[Timer::JumpBuffer] += motor.dt;
        }
        outcome
    }

    fn end_event(&self, _: Option<ReleaseCause>) -> Option<Event> {
        Some(Event::Dismounted)
    }
}

impl BuiltIn for Pole {
    fn state(_: &Touch) -> State {
        State::Pole
    }

    fn support(_: &Touch) -> Support {
        Support::Mount
    }

    fn contact(touch: &Touch) -> Option<Touch> {
        Some(*touch)
    }
}
