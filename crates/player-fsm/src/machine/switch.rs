//! The one place where the state changes.

use super::mode::Mode;
use crate::event::ReleaseCause;
use crate::motor::{Counts, Motor, Support, Timer};
use crate::moves::{Effects, Move};

/// Leaves `mode` for `next`. Nothing else spends or refills counts, resets timers for a change of
/// state, or fires the events of leaving and entering one.
pub(super) fn switch(mode: &mut Mode, motor: &mut Motor, next: Mode, effects: &Effects) {
    let release = effects.release.filter(|_| motor.support.is_attached());
    let events = [mode.leave_event(release), effects.event];
    let was_in_the_air = matches!(motor.support, Support::Air);
    *mode = next;
    mode.describe_to(motor);
    events.into_iter().flatten().for_each(|event| motor.emit(event));

    if was_in_the_air && motor.support.is_attached() {
        motor.command.caught_speed = motor.falling_speed.max(0.0);
    }

    let memory = &mut *motor.memory;
    match release {
        Some(ReleaseCause::Lost) => {
            memory.timers[Timer::Coyote] = motor.settings.hang.late_jump_seconds;
        }
        Some(_) => memory.timers[Timer::JumpBuffer] = 0.0,
        None => {}
    }
    for &timer in effects.stops {
        memory.timers[timer] = 0.0;
    }
    if let Some((timer, seconds)) = effects.starts {
        memory.timers[timer] = seconds;
    }

    if motor.support.is_firm() || effects.refills {
        (memory.spent, memory.drop_before_grab) = (Counts::default(), 0.0);
    } else if let Some(count) = effects.spends {
        memory.spent[count] += 1;
    }
    if motor.support.is_attached() {
        memory.refusal = None;
    }
}
