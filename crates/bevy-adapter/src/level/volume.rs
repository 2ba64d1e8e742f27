//! Water, wind and local gravity.

use crate::prelude::*;

/// Fills a sensor with water, wind or its own gravity, or changes the speed of what is in it. It acts on characters and on dynamic bodies, and may move.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Default)]
#[require(Sensor)]
pub struct Volume {
    /// It is water, whose surface is the sensor's top.
    pub is_water: bool,
    /// The current of water, or else the wind, along the sensor's own axes.
    pub flow: Vec3,
    /// Which way things fall in it, if it has a say.
    pub gravity: Option<Pull>,
    /// How strong that gravity is, as a share of the character's own.
    pub gravity_factor: f32,
    /// Where the gravities of volumes overlap, the highest wins, and then the nearest centre.
    pub priority: i32,
    /// The share of its top speed that a character in it keeps.
    pub speed_factor: f32,
}

/// Which way things fall in a volume.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pull {
    /// Along the sensor's own -Y.
    Down,
    /// Toward its origin, as on a planet.
    TowardCentre,
}

impl Default for Volume {
    fn default() -> Self {
        Self::AIR
    }
}

impl Volume {
    /// Still water.
    pub const WATER: Self = Self { is_water: true, ..Self::AIR };
    const AIR: Self = Self {
        is_water: false,
        flow: Vec3::ZERO,
        gravity: None,
        gravity_factor: 1.0,
        priority: 0,
        speed_factor: 1.0,
    };

    pub(super) fn filling(&self, pose: &Pose, motion: [Vec3; 2]) -> ledge_core::Volume {
        let mut volume = ledge_core::Volume::wind(pose.rotation * self.flow.to_core());
        (volume.is_water, volume.speed_factor) = (self.is_water, self.speed_factor);
        [volume.velocity, volume.angular_velocity] = motion.map(|it| it.to_core());
        (volume.gravity_factor, volume.priority) = (self.gravity_factor, self.priority);
        volume.gravity = self.gravity.map(|it| match it {
            Pull::Down => ledge_core::Gravity::Along(pose.rotation * Vec3::NEG_Y.to_core()),
            Pull::TowardCentre => ledge_core::Gravity::Toward(pose.position),
        });
        volume
    }
}
