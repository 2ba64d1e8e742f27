//! Spinning in the air: a small lift and a moment of light gravity.

use super::Mode;
use super::air::{self, Flight};
use crate::Event;
use crate::tick::Tick;

pub(super) fn start(tick: &mut Tick) -> Option<Mode> {
    let settings = &tick.settings.spin;
    if !(tick.pressed.spin && settings.enabled && tick.me.spent.spins < settings.count) {
        return None;
    }
    tick.me.spent.spins += 1;
    tick.set_rising_speed(tick.tuning.speed_to_rise(settings.height * settings.gravity_factor));
    tick.emit(Event::Spun);
    Some(Mode::Spin { seconds_left: settings.seconds })
}

pub(super) fn step(tick: &mut Tick, seconds_left: f32) -> Mode {
    let flight = Flight { gravity_factor: tick.settings.spin.gravity_factor, ..Flight::free(tick) };
    let seconds_left = seconds_left - tick.dt;
    air::steer_and_fly(tick, flight).unwrap_or(if seconds_left > 0.0 {
        Mode::Spin { seconds_left }
    } else {
        Mode::Fall
    })
}
