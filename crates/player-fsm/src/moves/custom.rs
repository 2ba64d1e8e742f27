//! States of a game's own.

use glam::Vec3;

use super::{HARDEST_BLOW, Mode, hang};
use crate::tick::Tick;
use crate::{CustomState, CustomStep, Event, ReleaseCause};

#[inline]
pub(super) fn start(tick: &mut Tick) -> Option<Mode> {
    if matches!(tick.me.mode, Mode::Custom(_)) {
        return None;
    }
    let state = tick.ask(|rules, now| rules.enter(now))?;
    if tick.me.mode.is_on_ledge() {
        hang::let_go(tick, ReleaseCause::Interrupted);
    }
    (tick.me.parent, tick.me.drift, tick.me.timers.coyote) = (None, Vec3::ZERO, 0.0);
    tick.emit(Event::Entered(state));
    Some(Mode::Custom(state))
}

pub(super) fn step(tick: &mut Tick, state: CustomState) -> Mode {
    // A press that the game has seen is not also a built-in jump.
    tick.me.timers.jump_buffer = 0.0;
    let CustomStep { velocity, heading } = tick.ask(|rules, now| rules.step(state, now));
    tick.me.velocity =
        if velocity.is_finite() { velocity.clamp_length_max(HARDEST_BLOW) } else { Vec3::ZERO };
    let Some(heading) = heading else { return Mode::Fall };
    tick.me.heading = tick.probes.level(heading).normalize_or(tick.me.heading);
    tick.probes.slide(&mut tick.feet, tick.me.velocity * tick.dt);
    Mode::Custom(state)
}
