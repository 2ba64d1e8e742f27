//! Running: a faster walk while its button is held.

use super::walk::Gait;
use crate::Event;
use crate::tick::Tick;

#[inline]
fn is_running(tick: &Tick) -> bool {
    tick.input.run && tick.settings.run.enabled && !tick.me.crouched
}

#[inline]
pub(super) fn speed_factor(tick: &Tick) -> f32 {
    if is_running(tick) { tick.settings.run.speed_factor } else { 1.0 }
}

/// The gait of a character that is moving.
#[inline]
pub(super) fn gait(tick: &mut Tick, before: Gait) -> Gait {
    if !is_running(tick) {
        return Gait::Walk;
    }
    if before != Gait::Run {
        tick.emit(Event::Running);
    }
    Gait::Run
}
