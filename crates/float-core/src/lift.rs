//! The two lift laws. Both are solved in closed form, so no time step makes them sag or blow up.

use crate::math::{self, double};
use std::f64::consts::TAU;

/// Nearer to critical damping than this, the other two solutions divide by almost nothing.
const CRITICAL_BAND: f64 = 1e-4;

/// How a floating body closes the error in its height.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Lift {
    /// The vertical speed is `gain` times the error. It never overshoots.
    Classic {
        /// Per second. The error shrinks to about a third in `1 / gain` seconds.
        gain: f32,
    },
    /// A damped spring, which dips on landing and may bob.
    Spring {
        /// In hertz, without damping.
        frequency: f32,
        /// 1 settles fastest without overshoot; below that it bobs.
        damping_ratio: f32,
    },
}

impl Default for Lift {
    fn default() -> Self {
        Self::Classic { gain: 25.0 }
    }
}

/// What one tick of lift does, relative to the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LiftStep {
    /// How far to move up. Divide by the time step to drive a body by velocity.
    pub rise: f32,
    /// The upward speed at the end of the tick: pass it to the next one.
    pub speed: f32,
}

impl Lift {
    /// Advances the law by `dt` seconds.
    ///
    /// `error` is how far the body is below its ride height, and `speed` how fast it rises
    /// relative to the ground. Arguments that make no sense give a step that does nothing.
    pub fn step(&self, error: f32, speed: f32, dt: f32) -> LiftStep {
        let dt = dt.max(0.0);
        let step = match *self {
            Self::Classic { gain } => classic(gain.max(0.0), error, dt),
            Self::Spring { frequency, damping_ratio } => {
                spring(frequency.max(0.0), damping_ratio.max(0.0), error, speed, dt)
            }
        };
        if step.rise.is_finite() && step.speed.is_finite() { step } else { LiftStep::default() }
    }
}

fn classic(gain: f32, error: f32, dt: f32) -> LiftStep {
    let left = error * math::exp(-gain * dt);
    LiftStep { rise: error - left, speed: gain * left }
}

fn spring(frequency: f32, damping_ratio: f32, error: f32, speed: f32, dt: f32) -> LiftStep {
    let [omega, zeta, dt] = [TAU * f64::from(frequency), damping_ratio.into(), dt.into()];
    let (height, speed) = (-f64::from(error), f64::from(speed));
    let decay = zeta * omega;
    let beat = omega * (1.0 - zeta * zeta).abs().sqrt();
    // Every damped oscillation is a mix of an even and an odd function of time.
    let (even, odd) = if (zeta - 1.0).abs() < CRITICAL_BAND || beat == 0.0 {
        let fade = double::exp(-decay * dt);
        (fade, fade * dt)
    } else if zeta < 1.0 {
        let fade = double::exp(-decay * dt);
        (fade * double::cos(beat * dt), fade * double::sin(beat * dt) / beat)
    } else {
        let (slow, fast) = (double::exp((beat - decay) * dt), double::exp((-beat - decay) * dt));
        ((slow + fast) / 2.0, (slow - fast) / (2.0 * beat))
    };
    LiftStep {
        rise: (height * even + (speed + decay * height) * odd - height) as f32,
        speed: (speed * even - (decay * speed + omega * omega * height) * odd) as f32,
    }
}
