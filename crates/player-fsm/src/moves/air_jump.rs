//! Jumping again in mid-air.

use ledge_core::Footing;

use crate::event::JumpKind;
use crate::motor::{Count, Motor, Start, air};

pub(crate) fn check(motor: &Motor) -> Option<Start<JumpKind>> {
    let settings = &motor.settings.air_jump;
    let is_left = settings.enabled && motor.memory.spent[Count::AirJumps] < settings.count;
    (is_left && motor.wants_jump() && !is_about_to_land(motor)).then(|| {
        Start::jump(JumpKind::Air).spending(Count::AirJumps).then(|_, motor| {
            motor.rise_with(motor.deck_velocity());
            air::take_off(motor, motor.settings.air_jump.height);
        })
    })
}

/// A press just before landing is meant for the ground, and must not use up an air jump.
fn is_about_to_land(motor: &Motor) -> bool {
    let fall = -motor.rising_speed() * motor.settings.jump.buffer_seconds * 0.75;
    fall > 0.0 && matches!(motor.probes.ground(motor.feet, fall), Footing::Walkable(_))
}
