//! Slipping off what cannot be stood on: steep ground, rims and other characters.

use glam::Vec3;

use super::contract::{BuiltIn, Move};
use crate::motor::air::{self, Flight};
use crate::motor::{Motor, Outcome, Situation, Start, steer, wall};
use crate::state::State;

/// Its memory is the level way down. That is zero when the body is propped up and there is none.
pub(crate) struct Slide;

pub(crate) fn begin(_: &mut Motor, downhill: Vec3) -> Start<Vec3> {
    Start::new(downhill)
}

impl Move for Slide {
    type Memory = Vec3;

    /// Only the outcomes of other moves lead to it.
    fn check(&self, _: &Situation) -> Option<Start<Vec3>> {
        None
    }

    fn step(&self, &mut downhill: &mut Vec3, motor: &mut Motor) -> Outcome {
        // Steering works across the slope alone, so it can neither climb nor brake the slide.
        let slipping = downhill * motor.memory.velocity.dot(downhill).max(0.0);
        let across = motor.input.movement.reject_from_normalized(downhill);
        if motor.can_steer() {
            // It still faces where it pushes, or a leaning wall would turn it away from its lip.
            motor.input.face.get_or_insert(motor.input.movement);
        }
        motor.memory.velocity -= slipping;
        let stride = steer::toward(motor, across, motor.settings.air.control);
        motor.memory.velocity += slipping;
        air::fly(motor, stride + slipping * motor.dt, Flight::free(motor)).unwrap_or_else(|| {
            if reaches_for_rim(motor, -downhill) {
                motor.stop_against(-downhill);
            }
            Outcome::Airborne
        })
    }
}

impl BuiltIn for Slide {
    fn state(_: &Vec3) -> State {
        State::Slide
    }
}

/// Whether the input pushes `back` at a rim that the body has just slipped off. The slip would
/// otherwise throw it out of the lip's reach before its hands came down to it.
fn reaches_for_rim(motor: &Motor, back: Vec3) -> bool {
    wall::pushes_at(motor, -back, wall::PUSH_COSINE)
        && motor.probes.sweep(motor.feet, back, 2.0 * motor.probes.body().radius).is_some()
}
