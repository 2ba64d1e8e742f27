//! Arithmetic that the cameras share.

use glam::Vec3;

/// The share of a gap that closes in `dt`, when it closes with a time constant of `seconds`.
pub(crate) fn eased_share(seconds: f32, dt: f32) -> f32 {
    if seconds > 0.0 { 1.0 - (-dt / seconds).exp() } else { 1.0 }
}

/// A setting within its range. One that is not a number takes the least value.
pub(crate) fn within(value: f32, least: f32, most: f32) -> f32 {
    value.max(least).min(most)
}

/// A length of time that is neither negative nor absurd.
pub(crate) fn usable_seconds(dt: f32) -> f32 {
    within(dt, 0.0, 1e3)
}

/// 0 up to `from` and 1 past `to`, with no corner at either.
pub(crate) fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let share = within((value - from) / (to - from), 0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// The same angle in degrees, within half a turn of zero.
pub(crate) fn wrapped(degrees: f32) -> f32 {
    (degrees + 180.0).rem_euclid(360.0) - 180.0
}

/// Moves a critically damped spring on exactly. `gap` is its distance from rest. It covers most of that in 3 / `rate` seconds.
pub(crate) fn spring(gap: &mut Vec3, velocity: &mut Vec3, rate: f32, dt: f32) {
    let (drift, left) = (*velocity + *gap * rate, (-rate * dt).exp());
    (*gap, *velocity) = ((*gap + drift * dt) * left, (*velocity - drift * (rate * dt)) * left);
}
