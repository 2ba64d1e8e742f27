//! Easing, curves and turns.

use std::f32::consts::{PI, TAU};
use std::ops::{Add, Mul, Sub};

use glam::{Mat3A, Quat, Vec3, Vec3A};

/// What can be blended: a number or a vector.
pub(crate) trait Linear:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<f32, Output = Self>
{
}

impl<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>> Linear for T {}

pub(crate) fn mix<T: Linear>(from: T, to: T, share: f32) -> T {
    from + (to - from) * share
}

/// Declares a struct of numbers or vectors that can be blended as a whole.
macro_rules! linear {
    ($(#[$doc:meta])* $vis:vis struct $Name:ident { $($(#[$about:meta])* $field:ident: $Type:ty,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default)]
        $vis struct $Name { $($(#[$about])* pub $field: $Type,)* }

        impl std::ops::Add for $Name {
            type Output = Self;
            fn add(self, other: Self) -> Self {
                Self { $($field: self.$field + other.$field,)* }
            }
        }

        impl std::ops::Sub for $Name {
            type Output = Self;
            fn sub(self, other: Self) -> Self {
                Self { $($field: self.$field - other.$field,)* }
            }
        }

        impl std::ops::Mul<f32> for $Name {
            type Output = Self;
            fn mul(self, factor: f32) -> Self {
                Self { $($field: self.$field * factor,)* }
            }
        }
    };
}
pub(crate) use linear;

/// 0 up to `from` and 1 past `to`, with no corner at either.
pub(crate) fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Rises from 0 at the start of a span to 1 at its `peak`, and comes back to 0 at its end, with no corner.
pub(crate) fn bump([start, peak, end]: [f32; 3], value: f32) -> f32 {
    if value < peak { ramp(start, peak, value) } else { ramp(end, peak, value) }
}

/// `value` or 0, whichever is more, with the corner between them rounded over about `width`.
pub(crate) fn soft_positive(value: f32, width: f32) -> f32 {
    (value + (value * value + width * width).sqrt()) / 2.0
}

/// A wave between -1 and 1 that takes about `period` for a swing, and never quite repeats.
pub(crate) fn wander(seconds: f32, period: f32) -> f32 {
    const OVERTONE: f32 = 0.3;
    let angle = TAU * seconds / period;
    mix(angle.sin(), (angle * std::f32::consts::E).sin(), OVERTONE)
}

/// Straight lines through `keys`, which are in order.
pub(crate) fn polyline<T: Linear>(keys: &[(f32, T)], at: f32) -> T {
    let next = keys.iter().position(|key| key.0 > at).unwrap_or(keys.len() - 1).max(1);
    let ((start, from), (end, to)) = (keys[next - 1], keys[next]);
    mix(from, to, ((at - start) / (end - start)).clamp(0.0, 1.0))
}

/// A value that follows a goal as a critically damped spring does, so that its speed never jumps.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Eased<T> {
    pub value: T,
    pub speed: T,
}

impl<T: Linear + Default> Eased<T> {
    pub(crate) fn at(value: T) -> Self {
        Self { value, speed: T::default() }
    }

    /// Moves on exactly. It covers most of a gap in 3 / `rate` seconds.
    pub(crate) fn follow(&mut self, goal: T, rate: f32, dt: f32) -> T {
        let (gap, left) = (self.value - goal, (-rate * dt).exp());
        let drift = self.speed + gap * rate;
        self.value = goal + (gap + drift * dt) * left;
        self.speed = (self.speed - drift * (rate * dt)) * left;
        self.value
    }
}

/// Closes on `goal` at `rate` per second, alike at any tick rate.
pub(crate) fn follow<T: Linear>(value: &mut T, goal: T, rate: f32, dt: f32) {
    *value = mix(*value, goal, 1.0 - (-rate * dt).exp());
}

/// A smooth curve through `keys`, which are in order of time. It starts and ends at rest.
pub(crate) fn curve<T: Linear>(keys: &[(f32, T)], time: f32) -> T {
    let last = keys.len() - 1;
    let next = keys.iter().position(|key| key.0 > time).unwrap_or(last).max(1);
    let ((start, from), (end, to)) = (keys[next - 1], keys[next]);
    let slope = |key: usize| {
        let (before, after) = (keys[key.max(1) - 1], keys[(key + 1).min(last)]);
        let is_inner = key > 0 && key < last;
        (after.1 - before.1) * (f32::from(is_inner) * (end - start) / (after.0 - before.0))
    };
    let t = ((time - start) / (end - start)).clamp(0.0, 1.0);
    mix(from, to, ramp(0.0, 1.0, t))
        + (slope(next - 1) * (1.0 - t) - slope(next) * t) * (t * (1.0 - t))
}

/// The same angle, within half a turn of zero.
pub(crate) fn wrapped(radians: f32) -> f32 {
    if radians.abs() <= PI { radians } else { (radians + PI).rem_euclid(TAU) - PI }
}

/// The turn that takes +Z to `forward`, and +Y as near to `up` as that allows.
pub(crate) fn aimed(forward: Vec3, up: Vec3) -> Quat {
    Quat::from_mat3a(&aimed_axes(forward, up))
}

/// The same as a matrix, which is quicker where two are to be combined.
#[inline]
pub(crate) fn aimed_axes(forward: Vec3, up: Vec3) -> Mat3A {
    let forward = Vec3A::from(forward).normalize_or(Vec3A::Z);
    let left = Vec3A::from(up)
        .cross(forward)
        .try_normalize()
        .unwrap_or_else(|| forward.any_orthonormal_vector());
    Mat3A::from_cols(left, forward.cross(left), forward)
}

/// A turn to the left, then forward, then toward the right shoulder, in degrees.
pub(crate) fn turned(left: f32, forward: f32, aside: f32) -> Quat {
    Quat::from_euler(
        glam::EulerRot::YXZ,
        left.to_radians(),
        forward.to_radians(),
        aside.to_radians(),
    )
}

/// `turn`, cut down to at most `degrees`.
pub(crate) fn limited(turn: Quat, degrees: f32) -> Quat {
    let (turn, half) = (if turn.w < 0.0 { -turn } else { turn }, degrees.to_radians() / 2.0);
    // The cheap test settles most: a sine is at least 0.63 of its angle, up to a right one.
    if turn.xyz().length_squared() < 0.39 * half * half || turn.w >= half.cos() {
        return turn;
    }
    Quat::from_vec4((turn.xyz().normalize_or_zero() * half.sin()).extend(half.cos()))
}

/// The shortest turn between two directions of any length. It is none if either has no length.
pub(crate) fn arc(from: Vec3, to: Vec3) -> Quat {
    let units = from.try_normalize().zip(to.try_normalize());
    units.map_or(Quat::IDENTITY, |(from, to)| Quat::from_rotation_arc(from, to))
}

/// A damped swing about zero.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spring {
    pub value: f32,
    pub speed: f32,
}

impl Spring {
    pub(crate) fn kicked(speed: f32) -> Self {
        Self { value: 0.0, speed }
    }

    /// Moves on exactly, at `hertz` and with a `damping` ratio under 1.
    pub(crate) fn advance(&mut self, hertz: f32, damping: f32, dt: f32) -> f32 {
        let (decay, pace) = (TAU * hertz * damping, TAU * hertz * (1.0 - damping * damping).sqrt());
        let ((sin, cos), left) = ((pace * dt).sin_cos(), (-decay * dt).exp());
        let swing = (self.speed + decay * self.value) / pace;
        let value = left * (self.value * cos + swing * sin);
        let speed = left * pace * (swing * cos - self.value * sin) - decay * value;
        *self = Self { value, speed };
        value
    }
}
