//! Jumping again in mid-air.

use ledge_core::Footing;

use super::{Mode, jump};
use crate::JumpKind;
use crate::tick::Tick;

pub(super) fn start(tick: &mut Tick) -> Option<Mode> {
    let settings = &tick.settings.air_jump;
    let is_left = settings.enabled && tick.me.spent.jumps < settings.count;
    if !(is_left && jump::is_wanted(tick)) || is_about_to_land(tick) {
        return None;
    }
    tick.me.spent.jumps += 1;
    tick.level_drift();
    Some(jump::take_off(tick, settings.height, JumpKind::Air))
}

/// A press just before landing is meant for the ground, and must not use up an air jump.
fn is_about_to_land(tick: &Tick) -> bool {
    let fall = -tick.rising_speed() * tick.settings.jump.buffer_seconds * 0.75;
    fall > 0.0 && matches!(tick.probes.ground(tick.feet, fall), Footing::Walkable(_))
}
