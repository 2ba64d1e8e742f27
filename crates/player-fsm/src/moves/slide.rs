//! Slipping off what cannot be stood on: steep ground, rims and other characters.

use glam::Vec3;

use super::contract::{Entry, Move};
use crate::motor::air::{self, Flight};
use crate::motor::{Motor, Outcome, steer, wall};
use crate::state::State;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Slide {
    /// The level way down. It is zero when the body is propped up and there is none.
    pub downhill: Vec3,
}

pub(crate) fn begin(_: &mut Motor, downhill: Vec3) -> Entry<Slide> {
    Entry::new(Slide { downhill })
}

impl Move for Slide {
    fn state(&self) -> State {
        State::Slide
    }

    fn step(&mut self, motor: &mut Motor) -> Outcome {
        // Steering works across the slope alone, so it can neither climb nor brake the slide.
        let slipping = self.downhill * motor.memory.velocity.dot(self.downhill).max(0.0);
        let across = motor.input.movement.reject_from_normalized(self.downhill);
        if motor.can_steer() {
            // It still faces where it pushes, or a leaning wall would turn it away from its lip.
            motor.input.face.get_or_insert(motor.input.movement);
        }
        motor.memory.velocity -= slipping;
        let stride = steer::toward(motor, across, motor.settings.air.control);
        motor.memory.velocity += slipping;
        air::fly(motor, stride + slipping * motor.dt, Flight::free(motor)).unwrap_or_else(|| {
            if reaches_for_rim(motor, -self.downhill) {
                motor.stop_against(-self.downhill);
            }
            Outcome::Airborne
        })
    }
}

/// Whether the input pushes `back` at a rim that the body has just slipped off. The slip would
/// otherwise throw it out of the lip's reach before its hands came down to it.
fn reaches_for_rim(motor: &Motor, back: Vec3) -> bool {
    wall::pushes_at(motor, -back, wall::PUSH_COSINE)
        && motor.probes.sweep(motor.feet, back, 2.0 * motor.probes.body().radius).is_some()
}
