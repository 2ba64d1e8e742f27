//! Regions that change how a body moves: water, wind, gravity and mire.

use glam::Vec3;

/// Which way things fall, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Gravity {
    /// In this direction.
    Along(Vec3),
    /// Toward this point.
    Toward(Vec3),
}

/// What a sensor is filled with. The default is still air, which changes nothing. Vectors are in
/// world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Volume {
    /// It is water, whose surface is the sensor's top.
    pub is_water: bool,
    /// The current of water, or else the wind, in metres per second.
    pub flow: Vec3,
    /// The sensor's own velocity. Water takes a swimmer along. A scene gives it at the sensor's origin, and a world where
    /// it is asked.
    pub velocity: Vec3,
    /// How the sensor turns, in radians per second.
    pub angular_velocity: Vec3,
    /// Which way things fall in it, if it has a say.
    pub gravity: Option<Gravity>,
    /// How strong that gravity is, as a share of the character's own.
    pub gravity_factor: f32,
    /// Where the gravities of volumes overlap, the highest wins, and then the nearest centre.
    pub priority: i32,
    /// The share of its top speed that a character keeps.
    pub speed_factor: f32,
}

impl Default for Volume {
    fn default() -> Self {
        Self {
            is_water: false,
            flow: Vec3::ZERO,
            velocity: Vec3::ZERO,
            angular_velocity: Vec3::ZERO,
            gravity: None,
            gravity_factor: 1.0,
            priority: 0,
            speed_factor: 1.0,
        }
    }
}

impl Volume {
    /// Still water.
    pub fn water() -> Self {
        Self { is_water: true, ..Self::default() }
    }

    /// Air that moves at `velocity`.
    pub fn wind(velocity: Vec3) -> Self {
        Self { flow: velocity, ..Self::default() }
    }

    /// Air in which things fall another way.
    pub fn with_gravity(gravity: Gravity) -> Self {
        Self { gravity: Some(gravity), ..Self::default() }
    }
}

/// What all the volumes round a body come to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Medium {
    /// How far above the soles the water's surface is, up to the crown. It is 0 on dry land.
    pub depth: f32,
    /// The mean of the currents.
    pub current: Vec3,
    /// The mean velocity of the bodies of water themselves.
    pub water_velocity: Vec3,
    /// Their mean angular velocity, in radians per second.
    pub water_spin: Vec3,
    /// The sum of the winds. None blows under water.
    pub wind: Vec3,
    /// The gravity that wins, if any volume has one.
    pub gravity: Option<Gravity>,
    /// Its strength.
    pub gravity_factor: f32,
    /// The least speed share that slows, times the greatest that speeds up.
    pub speed_factor: f32,
}

impl Medium {
    /// Outside every volume.
    pub const STILL_AIR: Self = Self {
        depth: 0.0,
        current: Vec3::ZERO,
        water_velocity: Vec3::ZERO,
        water_spin: Vec3::ZERO,
        wind: Vec3::ZERO,
        gravity: None,
        gravity_factor: 1.0,
        speed_factor: 1.0,
    };
}

impl Gravity {
    /// Which way is up at `point`. There is none at the very centre.
    pub fn up_at(&self, point: Vec3) -> Option<Vec3> {
        match *self {
            Self::Along(direction) => (-direction).try_normalize(),
            Self::Toward(centre) => (point - centre).try_normalize(),
        }
    }
}
