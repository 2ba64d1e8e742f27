//! Jumping from the ground or a hang, with coyote time, a buffer and a height that the button sets.

use super::air::{self, Flight};
use super::{Mode, crouch};
use crate::tick::Tick;
use crate::{Event, JumpKind};

#[inline]
pub(super) fn is_wanted(tick: &Tick) -> bool {
    tick.me.timers.jump_buffer > 0.0 && tick.me.timers.no_steering == 0.0
}

#[inline]
pub(super) fn start(tick: &mut Tick) -> Option<Mode> {
    if !is_wanted(tick) || tick.settings.jump.height == 0.0 {
        return None;
    }
    let standing = tick.me.mode.standing();
    if (standing.is_none() && tick.me.timers.coyote == 0.0) || !crouch::has_room_to_stand(tick) {
        return None;
    }
    // On stairs the soles trail the ground, and the height counts from the ground.
    let trailing = standing.map_or(0.0, |standing| (-standing.gap).max(0.0));
    Some(take_off(tick, tick.settings.jump.height + trailing, JumpKind::Ground))
}

pub(super) fn start_from_ledge(tick: &mut Tick) -> Option<Mode> {
    (is_wanted(tick) && tick.settings.jump.height > 0.0).then(|| {
        tick.me.velocity = glam::Vec3::ZERO;
        take_off(tick, tick.settings.jump.height, JumpKind::Ledge)
    })
}

/// Leaves with the speed that rises by `height`.
pub(super) fn take_off(tick: &mut Tick, height: f32, kind: JumpKind) -> Mode {
    tick.leave_parent();
    tick.set_rising_speed(tick.tuning.speed_to_rise(height));
    let me = &mut *tick.me;
    (me.timers.jump_buffer, me.timers.coyote, me.drop_before_grab, me.refusal) =
        (0.0, 0.0, 0.0, None);
    tick.emit(Event::Jumped(kind));
    Mode::Jump { can_cut: matches!(kind, JumpKind::Ground | JumpKind::Air) }
}

pub(super) fn step(tick: &mut Tick, can_cut: bool) -> Mode {
    if can_cut && !tick.input.jump {
        tick.set_rising_speed(tick.rising_speed() * tick.settings.jump.cut_factor);
    }
    let ended = air::steer_and_fly(tick, Flight::free(tick));
    match ended {
        // Brushing steep ground on the way up is still a jump.
        None | Some(Mode::Slide(_)) if tick.rising_speed() > 0.0 => {
            Mode::Jump { can_cut: can_cut && tick.input.jump }
        }
        _ => ended.unwrap_or(Mode::Fall),
    }
}
