//! Jumping from the ground or a hang, with coyote time, a buffer and a height that the button sets.

use glam::Vec3;

use super::contract::{Entry, Move};
use crate::event::JumpKind;
use crate::motor::air::{self, Flight};
use crate::motor::{Motor, Outcome, Timer, ground, posture};
use crate::state::State;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Jump {
    /// Letting go of the button still shortens it.
    pub can_cut: bool,
    /// The share of the top speed that it keeps to. Any more would run it back into a slope.
    pub pace: f32,
}

impl From<JumpKind> for Jump {
    fn from(kind: JumpKind) -> Self {
        Self { can_cut: matches!(kind, JumpKind::Ground | JumpKind::Air), pace: 1.0 }
    }
}

#[inline]
pub(crate) fn from_ground(motor: &mut Motor) -> Option<Entry<Jump>> {
    if !motor.wants_jump() || motor.settings.jump.height == 0.0 {
        return None;
    }
    let standing = motor.support.standing();
    let has_footing = standing.is_some() || motor.is_running(Timer::Coyote);
    if !has_footing || !posture::has_room_to_stand(motor) {
        return None;
    }
    // On stairs the soles trail the ground, and the height counts from the ground.
    let trailing = standing.map_or(0.0, |standing| (-standing.gap).max(0.0));
    let pace = standing.map_or(1.0, |standing| ground::level_off(motor, &standing));
    air::take_off(motor, motor.settings.jump.height + trailing);
    Some(Entry::jump(JumpKind::Ground).map(|kind| Jump { pace, ..kind.into() }))
}

pub(crate) fn from_ledge(motor: &mut Motor) -> Option<Entry<JumpKind>> {
    (motor.wants_jump() && motor.settings.jump.height > 0.0).then(|| {
        motor.memory.velocity = Vec3::ZERO;
        air::take_off(motor, motor.settings.jump.height);
        Entry::jump(JumpKind::Ledge)
    })
}

impl Move for Jump {
    fn state(&self) -> State {
        State::Jump
    }

    fn step(&mut self, motor: &mut Motor) -> Outcome {
        if self.can_cut && !motor.input.jump {
            motor.set_rising_speed(motor.rising_speed() * motor.settings.jump.cut_factor);
            self.can_cut = false;
        }
        match air::steer_and_fly(motor, Flight { pace: self.pace, ..Flight::free(motor) }) {
            // Brushing steep ground on the way up is still a jump.
            None | Some(Outcome::Slipped(_)) if motor.rising_speed() > 0.0 => Outcome::Continued,
            met => met.unwrap_or(Outcome::Airborne),
        }
    }
}
