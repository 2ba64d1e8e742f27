//! Jumping again in mid-air.

use ledge_core::Footing;

use super::contract::Entry;
use crate::event::JumpKind;
use crate::motor::{Count, Motor, air};

pub(crate) fn start(motor: &mut Motor) -> Option<Entry<JumpKind>> {
    let settings = &motor.settings.air_jump;
    let is_left = settings.enabled && motor.memory.spent[Count::AirJumps] < settings.count;
    if !(is_left && motor.wants_jump()) || is_about_to_land(motor) {
        return None;
    }
    motor.rise_with(motor.deck_velocity());
    air::take_off(motor, settings.height);
    Some(Entry::jump(JumpKind::Air).spending(Count::AirJumps))
}

/// A press just before landing is meant for the ground, and must not use up an air jump.
fn is_about_to_land(motor: &Motor) -> bool {
    let fall = -motor.rising_speed() * motor.settings.jump.buffer_seconds * 0.75;
    fall > 0.0 && matches!(motor.probes.ground(motor.feet, fall), Footing::Walkable(_))
}
