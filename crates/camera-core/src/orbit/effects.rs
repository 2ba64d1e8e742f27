//! Shake, and a wider view at speed.

use glam::{EulerRot, Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::OrbitSettings;
use crate::easing::{eased_share, ramp, within};

/// The hardest shake dies away in this many seconds.
const SHAKE_SECONDS: f32 = 0.8;
/// The hertz of its yaw, its pitch and its roll, which share no beat, and the share of its angle that each has.
const SHAKE_HERTZ: Vec3 = Vec3::new(11.3, 13.7, 7.9);
const SHAKE_SHARES: Vec3 = Vec3::new(0.8, 1.0, 0.5);
/// The view widens between these speeds, which are over a walk's, with this time constant.
const SPEEDS: [f32; 2] = [6.0, 18.0];
const ZOOM_SECONDS: f32 = 0.35;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Effects {
    /// How hard it shakes, from 0 to 1, and for how long it has.
    shake: f32,
    seconds: f32,
    /// The degrees by which speed has widened the view.
    pub zoom: f32,
}

impl Effects {
    pub(super) fn shake(&mut self, amount: f32) {
        self.shake = (self.shake + within(amount, 0.0, 1.0)).min(1.0);
    }

    /// Goes on for `dt` with a subject at this `speed`, and returns the turn of the shake. That never moves the eye, which could
    /// then enter a wall.
    pub(super) fn advance(&mut self, settings: &OrbitSettings, speed: f32, dt: f32) -> Quat {
        let allowed = f32::from(!settings.reduce_motion);
        self.zoom += (allowed * settings.speed_zoom * ramp(SPEEDS[0], SPEEDS[1], speed)
            - self.zoom)
            * eased_share(ZOOM_SECONDS, dt);
        self.shake = allowed * (self.shake - dt / SHAKE_SECONDS).max(0.0);
        if self.shake <= 0.0 {
            self.seconds = 0.0;
            return Quat::IDENTITY;
        }
        self.seconds += dt;
        let waves = (SHAKE_HERTZ * std::f32::consts::TAU * self.seconds).map(f32::sin);
        let [yaw, pitch, roll] =
            (waves * SHAKE_SHARES * settings.shake_angle.to_radians() * self.shake * self.shake)
                .to_array();
        Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll)
    }
}
