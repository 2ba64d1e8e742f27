//! Kicking off a wall.

use super::{Mode, jump, wall_slide};
use crate::JumpKind;
use crate::tick::Tick;

pub(super) fn start(tick: &mut Tick) -> Option<Mode> {
    let (settings, wall) = (&tick.settings.wall_jump, tick.me.wall);
    let is_touching = tick.me.timers.wall > 0.0;
    if !(settings.enabled
        && is_touching
        && jump::is_wanted(tick)
        && wall_slide::is_beside(tick, wall))
    {
        return None;
    }
    tick.me.velocity = tick.me.velocity.reject_from_normalized(wall) + wall * settings.push_speed;
    tick.level_drift();
    tick.me.heading =
        tick.input.face.unwrap_or(tick.probes.level(wall).normalize_or(tick.me.heading));
    (tick.me.timers.wall, tick.me.timers.no_steering) = (0.0, settings.lock_seconds);
    Some(jump::take_off(tick, settings.height, JumpKind::Wall))
}
