//! Directions in the rig's space, where +Y is up.

use glam::{Quat, Vec3, vec3};
use serde::{Deserialize, Serialize};

use crate::easing::wrapped;

/// A way of looking, in degrees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Angles {
    /// To the left of +Z.
    pub yaw: f32,
    /// Below the horizon.
    pub pitch: f32,
}

impl Angles {
    pub(super) fn along(way: Vec3) -> Self {
        Self {
            yaw: way.x.atan2(way.z).to_degrees(),
            pitch: (-way.y).atan2(way.with_y(0.0).length()).to_degrees(),
        }
    }

    pub(super) fn forward(self) -> Vec3 {
        let ((left, ahead), (down, level)) =
            (self.yaw.to_radians().sin_cos(), self.pitch.to_radians().sin_cos());
        vec3(left * level, -down, ahead * level)
    }

    pub(super) fn rotation(self) -> Quat {
        Quat::from_rotation_y(self.yaw.to_radians())
            * Quat::from_rotation_x(self.pitch.to_radians())
    }

    /// The shortest turn from `other` to these.
    pub(super) fn from(self, other: Self) -> Self {
        Self { yaw: wrapped(self.yaw - other.yaw), pitch: self.pitch - other.pitch }
    }

    pub(super) fn turned(self, by: Self) -> Self {
        Self { yaw: wrapped(self.yaw + by.yaw), pitch: self.pitch + by.pitch }
    }
}
