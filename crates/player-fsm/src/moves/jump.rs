//! Jumping from the ground or a hang, with coyote time, a buffer and a height that the button sets.

use glam::Vec3;

use super::contract::{BuiltIn, Move};
use crate::event::JumpKind;
use crate::motor::air::{self, Flight};
use crate::motor::{Motor, Outcome, Situation, Start, Timer, ground, posture};
use crate::state::State;

pub(crate) struct Jump;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct JumpMemory {
    /// Letting go of the button still shortens it.
    pub can_cut: bool,
    /// The share of the top speed that it keeps to. Any more would run it back into a slope.
    pub pace: f32,
}

impl From<JumpKind> for JumpMemory {
    fn from(kind: JumpKind) -> Self {
        Self { can_cut: matches!(kind, JumpKind::Ground | JumpKind::Air), pace: 1.0 }
    }
}

fn leave_the_ground(_: &JumpMemory, motor: &mut Motor) {
    let mut height = motor.settings.jump.height;
    if let Some(standing) = motor.support.standing() {
        // On stairs the soles trail the ground, and the height counts from the ground.
        height += (-standing.gap).max(0.0);
        ground::level_off(motor, &standing);
    }
    air::take_off(motor, height);
}

pub(crate) fn from_ledge(motor: &Motor) -> Option<Start<JumpKind>> {
    (motor.wants_jump() && motor.settings.jump.height > 0.0).then(|| {
        Start::jump(JumpKind::Ledge).then(|_, motor| {
            motor.memory.velocity = Vec3::ZERO;
            air::take_off(motor, motor.settings.jump.height);
        })
    })
}

/// Goes on from a move of the game's own that has taken off. Only a button that is down can be let go of.
pub(crate) fn begin(motor: &mut Motor, kind: JumpKind) -> Start<JumpMemory> {
    Start::jump(kind).remembering(JumpMemory { can_cut: motor.input.jump, pace: 1.0 })
}

impl Move for Jump {
    type Memory = JumpMemory;

    #[inline]
    fn check(&self, now: &Situation) -> Option<Start<JumpMemory>> {
        if !now.wants_jump() || now.settings.jump.height == 0.0 {
            return None;
        }
        let standing = now.support.standing();
        let has_footing = standing.is_some() || now.is_running(Timer::Coyote);
        (has_footing && posture::has_room_to_stand(now)).then(|| {
            let pace = standing.map_or(1.0, |standing| ground::uphill_share(now, &standing));
            Start::jump(JumpKind::Ground)
                .remembering(JumpMemory { can_cut: true, pace })
                .then(leave_the_ground)
        })
    }

    fn step(&self, jump: &mut JumpMemory, motor: &mut Motor) -> Outcome {
        if jump.can_cut && !motor.input.jump {
            motor.set_rising_speed(motor.rising_speed() * motor.settings.jump.cut_factor);
            jump.can_cut = false;
        }
        match air::steer_and_fly(motor, Flight { pace: jump.pace, ..Flight::free(motor) }) {
            // Brushing steep ground on the way up is still a jump.
            None | Some(Outcome::Slipped(_)) if motor.rising_speed() > 0.0 => Outcome::Continued,
            met => met.unwrap_or(Outcome::Airborne),
        }
    }
}

impl BuiltIn for Jump {
    fn state(_: &JumpMemory) -> State {
        State::Jump
    }
}
