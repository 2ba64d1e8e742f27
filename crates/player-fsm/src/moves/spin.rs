//! Spinning in the air: a small lift and a moment of light gravity.

use super::Mode;
use super::air::{self, Flight};
use crate::Event;
use crate::tick::Tick;

pub(super) fn start(tick: &mut Tick) -> Option<Mode> {
    let settings = &tick.settings.spin;
    let is_left = settings.enabled && tick.me.spent.spins < settings.count;
    if !(tick.pressed.spin && is_left && tick.me.timers.no_steering == 0.0) {
        return None;
    }
    tick.me.spent.spins += 1;
    // Its height comes on top of what is left of a jump, which an early spin must not cut short.
    let rising = (tick.rising_speed() + tick.me.drift.dot(tick.up)).max(0.0);
    let height = settings.height + rising * rising / (2.0 * tick.settings.air.gravity);
    tick.level_drift();
    tick.set_rising_speed(tick.tuning.speed_to_rise(height * settings.gravity_factor));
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
