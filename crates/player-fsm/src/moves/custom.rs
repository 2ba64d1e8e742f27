//! States of a game's own.

use glam::Vec3;

use super::{HARDEST_BLOW, Mode, hang};
use crate::tick::Tick;
use crate::{CustomState, CustomStep, Event, ReleaseCause, Situation};

#[inline]
pub(super) fn start(tick: &mut Tick) -> Option<Mode> {
    if matches!(tick.me.mode, Mode::Custom(_)) {
        return None;
    }
    let state = tick.rules.enter(&situation(tick))?;
    if tick.me.mode.is_on_ledge() {
        hang::let_go(tick, ReleaseCause::Interrupted);
    }
    (tick.me.parent, tick.me.drift, tick.me.timers.coyote) = (None, Vec3::ZERO, 0.0);
    tick.emit(Event::Entered(state));
    Some(Mode::Custom(state))
}

pub(super) fn step(tick: &mut Tick, state: CustomState) -> Mode {
    let sound = |velocity: Vec3| {
        if velocity.is_finite() { velocity.clamp_length_max(HARDEST_BLOW) } else { Vec3::ZERO }
    };
    // A press that the game has seen is not also a built-in jump.
    tick.me.timers.jump_buffer = 0.0;
    match tick.rules.step(state, &situation(tick)) {
        CustomStep::Move { velocity, heading } => {
            tick.me.velocity = sound(velocity);
            tick.me.heading = tick.probes.level(heading).normalize_or(tick.me.heading);
            tick.probes.slide(&mut tick.feet, tick.me.velocity * tick.dt);
            Mode::Custom(state)
        }
        CustomStep::Leave { velocity } => {
            tick.me.velocity = sound(velocity);
            Mode::Fall
        }
    }
}

#[inline]
fn situation<'a>(tick: &Tick<'a>) -> Situation<'a> {
    Situation {
        state: tick.me.mode.state(tick.me.crouched),
        feet: tick.feet,
        velocity: tick.me.velocity,
        heading: tick.me.heading,
        input: tick.input,
        jump_pressed: tick.pressed.jump,
        dt: tick.dt,
        probes: tick.probes,
    }
}
