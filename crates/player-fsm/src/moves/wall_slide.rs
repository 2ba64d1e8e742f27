//! Sliding slowly down a wall that the input pushes against.

use glam::Vec3;

use super::contract::{BuiltIn, Move};
use crate::event::Event;
use crate::motor::air::{self, Flight};
use crate::motor::{Motor, Outcome, Situation, Start, steer, wall};
use crate::state::State;

/// The wall brakes a faster fall by this many times gravity.
const BRAKING: f32 = 4.0;
/// A wall within this many skins is touched.
const TOUCH_SKINS: f32 = 4.0;
/// A body that leaves the wall faster than this, in metres per second, has been pushed off.
const PUSHED_OFF_SPEED: f32 = 1.0;
/// The body closes on the wall at this share of its fall, which keeps up with any lean.
const CLOSING_SHARE: f32 = 0.5;

pub(crate) struct WallSlide;

#[inline]
fn wall_ahead(motor: &Motor) -> Option<Vec3> {
    let way = motor.input.movement.try_normalize().filter(|_| may_slide(motor))?;
    let touch = motor.probes.sweep(motor.feet, way, TOUCH_SKINS * motor.margin())?;
    held_wall(motor, motor.feet, -motor.probes.horizontal(touch.normal).try_normalize()?)
}

fn remember(motor: &mut Motor, normal: Vec3) {
    wall::remember(motor, motor.probes.horizontal(normal).normalize());
}

impl Move for WallSlide {
    type Memory = ();

    #[inline]
    fn check(&self, now: &Situation) -> Option<Start<()>> {
        wall_ahead(now)?;
        let start = Start::new(()).firing(Event::WallSliding);
        Some(start.then(|_, motor| {
            if let Some(normal) = wall_ahead(motor) {
                remember(motor, normal);
            }
        }))
    }

    fn step(&self, _: &mut (), motor: &mut Motor) -> Outcome {
        // A second look, higher up, sees past a joint between pieces that are not quite flush.
        let looks = [motor.feet, motor.feet + motor.up * motor.probes.body().radius];
        let found = looks.into_iter().find_map(|feet| held_wall(motor, feet, -motor.memory.wall));
        if let Some(normal) = found {
            remember(motor, normal);
        }
        let Some(normal) = found.filter(|_| may_slide(motor)) else { return Outcome::Finished };
        let out = motor.memory.wall;

        let braked = -motor.rising_speed() - BRAKING * motor.settings.air.gravity * motor.dt;
        let fastest_fall = braked.max(motor.settings.wall_slide.speed);
        let along =
            steer::toward_input(motor, motor.settings.air.control).reject_from_normalized(out);
        motor.memory.velocity = motor.memory.velocity.reject_from_normalized(out);
        // It makes room for the fall first, so that a wall that leans back does not catch it.
        let drop = fastest_fall * motor.dt;
        let room = out * drop * normal.dot(motor.up).max(0.0) / normal.dot(out);
        match air::fly(motor, along + room, Flight { fastest_fall, ..Flight::free(motor) }) {
            None | Some(Outcome::Slipped(_)) => {
                motor.probes.slide_horizontally(&mut motor.feet, -out * drop * CLOSING_SHARE);
                Outcome::Continued
            }
            Some(met) => met,
        }
    }
}

impl BuiltIn for WallSlide {
    fn state(_: &()) -> State {
        State::WallSlide
    }
}

#[inline]
fn may_slide(motor: &Motor) -> bool {
    motor.settings.wall_slide.enabled
        && !motor.is_forbidden(State::WallSlide)
        && motor.rising_speed() <= 0.0
        && motor.can_steer()
}

/// The normal of the wall `toward` a direction from `feet`, if the input holds the body to it.
fn held_wall(motor: &Motor, feet: Vec3, toward: Vec3) -> Option<Vec3> {
    let normal = motor.probes.wall(feet, toward)?.normal;
    let (out, velocity) = (motor.probes.horizontal(normal).normalize(), motor.memory.velocity);
    let is_held = wall::pushes_at(motor, out, wall::PUSH_COSINE)
        && velocity.dot(out).min(velocity.dot(normal))
            < PUSHED_OFF_SPEED * motor.probes.body().scale;
    is_held.then_some(normal)
}
