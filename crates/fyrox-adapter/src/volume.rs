//! Water, wind, gravity and mire.

use ledge_core::{Gravity, Pose};
use strum_macros::{AsRefStr, EnumString, VariantNames};

use crate::prelude::*;
use crate::rig;

/// Which way things fall in a volume.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Reflect,
    Visit,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "b3c649f4-4591-4487-abae-c03b17e28371")]
#[non_exhaustive]
pub enum Pull {
    /// As they do outside it.
    #[default]
    Unchanged,
    /// Along the sensor's own -Y.
    Down,
    /// Toward the sensor's origin, as on a planet.
    TowardCentre,
}

/// Fills a sensor with water, wind or its own gravity, or changes the speed of what is in it.
///
/// Put it on a sensor of any convex shape, or on a body for all its sensors. It may move. It acts
/// on characters, and on the dynamic bodies whose collision groups meet the sensor's.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "793a3a13-691b-4a65-b164-420565f9c045")]
#[visit(optional)]
#[non_exhaustive]
pub struct Volume {
    /// It is water, whose surface is the sensor's top.
    pub is_water: InheritableVariable<bool>,
    /// The current of water, or else the wind, along the sensor's own axes (m/s).
    pub flow: InheritableVariable<Vector3<f32>>,
    /// Which way things fall in it.
    pub gravity: InheritableVariable<Pull>,
    /// How strong that gravity is, as a share of the character's own. It needs a Gravity other than Unchanged.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.05)]
    pub gravity_factor: InheritableVariable<f32>,
    /// Where the gravities of volumes overlap, the highest wins, and then the nearest centre.
    pub priority: InheritableVariable<i32>,
    /// The share of its top speed that a character in it keeps.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.05)]
    pub speed_factor: InheritableVariable<f32>,
}

impl Default for Volume {
    fn default() -> Self {
        Self {
            is_water: false.into(),
            flow: Vector3::zeros().into(),
            gravity: Pull::default().into(),
            gravity_factor: 1.0.into(),
            priority: 0.into(),
            speed_factor: 1.0.into(),
        }
    }
}

impl Volume {
    /// Still water.
    pub fn water() -> Self {
        Self { is_water: true.into(), ..Self::default() }
    }

    /// Air that moves at `velocity`.
    pub fn wind(velocity: Vec3) -> Self {
        Self { flow: Vector3::from(velocity).into(), ..Self::default() }
    }

    /// Air in which things fall another way.
    pub fn with_gravity(pull: Pull) -> Self {
        Self { gravity: pull.into(), ..Self::default() }
    }

    /// The volume that applies to a sensor: its own, or else its body's.
    pub fn of(graph: &Graph, sensor: Handle<Collider>) -> Option<&Self> {
        rig::script_of(graph, sensor)
    }

    /// What it fills a sensor with that is at rest at this `pose`.
    pub(crate) fn filling(&self, pose: &Pose) -> ledge_core::Volume {
        let mut volume = ledge_core::Volume::default();
        (volume.is_water, volume.flow) = (*self.is_water, pose.rotation * Vec3::from(*self.flow));
        (volume.gravity_factor, volume.priority, volume.speed_factor) =
            (*self.gravity_factor, *self.priority, *self.speed_factor);
        volume.gravity = match *self.gravity {
            Pull::Unchanged => None,
            Pull::Down => Some(Gravity::Along(pose.rotation * Vec3::NEG_Y)),
            Pull::TowardCentre => Some(Gravity::Toward(pose.position)),
        };
        volume
    }
}
