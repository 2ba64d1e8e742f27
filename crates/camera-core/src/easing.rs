//! Arithmetic that the cameras share.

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
