//! A platform or a ledge that gives way.

use glam::Vec3;
use player_fsm::math;

/// How far its model shakes, in metres.
const SHAKE: f32 = 0.03;

/// The timing of a platform that shakes once it is touched, falls, and later comes back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Collapse {
    /// How long it holds.
    pub hold_seconds: f32,
    /// How long it falls before it is gone.
    pub fall_seconds: f32,
    /// How long it stays gone. At 0 that is for good.
    pub gone_seconds: f32,
    /// How fast its fall speeds up, in metres per second squared.
    pub acceleration: f32,
}

impl Default for Collapse {
    fn default() -> Self {
        Self { hold_seconds: 1.0, fall_seconds: 1.5, gone_seconds: 2.0, acceleration: 10.0 }
    }
}

/// What such a platform is doing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CollapsePhase {
    /// It holds, and its model is drawn this far off its place.
    Shaking(Vec3),
    /// It has fallen this many metres.
    Falling(f32),
    /// It is neither seen nor solid. Keep it at home meanwhile, so that it comes back at rest.
    Gone,
    /// It is whole again.
    Back,
}

impl Collapse {
    /// The phase some `seconds` after the touch. It is gone for at least three steps of `dt`, in which physics brings it home.
    pub fn phase(&self, seconds: f32, dt: f32) -> CollapsePhase {
        let falling = seconds - self.hold_seconds;
        if self.gone_seconds > 0.0 && falling > self.fall_seconds + self.gone_seconds.max(3.0 * dt)
        {
            CollapsePhase::Back
        } else if falling > self.fall_seconds.max(0.0) {
            CollapsePhase::Gone
        } else if falling > 0.0 {
            CollapsePhase::Falling(self.acceleration.max(0.0) * falling * falling / 2.0)
        } else {
            CollapsePhase::Shaking(
                Vec3::new(math::sin(55.0 * seconds), 0.0, math::sin(47.0 * seconds))
                    * SHAKE
                    * seconds.min(1.0),
            )
        }
    }
}
