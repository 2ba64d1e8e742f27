//! Exceptions for one surface or volume.

use ledge_core::{Carry, ColliderState, Handholds, Marks, MaterialId};
use strum_macros::{AsRefStr, EnumString, VariantNames};

use crate::prelude::*;
use crate::rig;

/// What a surface's edges allow.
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
#[type_uuid(id = "b1f4e0a2-5d38-4c7e-9f06-2a8c41d7e912")]
#[non_exhaustive]
pub enum LedgeRule {
    /// The character's layers decide.
    #[default]
    ByLayers,
    /// They can be hung from and climbed, even on a loose body.
    Climb,
    /// They can be hung from, but not climbed.
    HangOnly,
    /// They give no hold.
    NoHold,
}

/// A yes or a no that overrides the layers.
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
#[type_uuid(id = "6e92c7d1-0b45-4a13-b8de-73f5a09c4e13")]
#[non_exhaustive]
pub enum Permission {
    /// The character's layers decide.
    #[default]
    ByLayers,
    /// Always.
    Yes,
    /// Never.
    No,
}

/// How a platform carries its rider.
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
#[type_uuid(id = "f07d3b86-c2e9-41a5-a6b3-9d10e58f2714")]
#[non_exhaustive]
pub enum Carrying {
    /// In place and in heading; a loose body in place alone.
    #[default]
    Automatic,
    /// In place and in heading.
    Fully,
    /// In place alone.
    WithoutTurning,
    /// Not at all.
    Never,
}

/// How the sides of a surface are climbed.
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
#[type_uuid(id = "e2636be6-c535-40cf-9e27-824f76bea83c")]
#[non_exhaustive]
pub enum Climbing {
    /// They are not.
    #[default]
    No,
    /// Straight up and down the middle.
    Ladder,
    /// In any direction, and round corners.
    Wall,
    /// Up, down and round.
    Pole,
}

/// Whether a loose body can be picked up.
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
#[type_uuid(id = "42791e0e-6f3f-4cd2-8e14-c0bcfc346d34")]
#[non_exhaustive]
pub enum PickUp {
    /// If it is within the character's limits.
    #[default]
    ByMassAndSize,
    /// However large or heavy it is.
    Always,
    /// Not at all.
    Never,
}

/// Overrides what characters make of a surface. Nothing needs one: use it for exceptions.
///
/// Put it on a collider, or on a body for all its colliders. On a sensor, its ledge rule and its
/// climbing apply to every surface inside the volume.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "8a5be3f0-47c1-4d92-86e7-c03b9f61a215")]
#[visit(optional)]
#[non_exhaustive]
pub struct SurfaceMarker {
    /// What its edges allow.
    pub ledges: InheritableVariable<LedgeRule>,
    /// Whether it can be stood on.
    pub ground: InheritableVariable<Permission>,
    /// How it carries a character when it moves.
    pub carrying: InheritableVariable<Carrying>,
    /// Links a rider's anchor node under this platform's body while it rides.
    pub adopts_anchor: InheritableVariable<bool>,
    /// Makes it a conveyor: the velocity of its surface along the collider's own axes (m/s).
    pub belt_velocity: InheritableVariable<Vector3<f32>>,
    /// Makes it a launch pad: the velocity that it gives, along the collider's own axes (m/s).
    pub launch_velocity: InheritableVariable<Vector3<f32>>,
    /// Makes its sides a ladder, a climbable wall or a pole.
    pub climbing: InheritableVariable<Climbing>,
    /// Scales how fast a character on it speeds up and brakes. Ice is about 0.1.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.05)]
    pub grip: InheritableVariable<f32>,
    /// The share of its top speed that a character on it keeps. Mud is about 0.5.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.05)]
    pub speed_factor: InheritableVariable<f32>,
    /// What it is made of, in a word of your choice. Footsteps and landings carry it.
    pub material: InheritableVariable<String>,
    /// A character that comes down on it bounces off, as from an enemy's head.
    pub bounces: InheritableVariable<bool>,
    /// Whether it can be picked up, if it is a loose body.
    pub pick_up: InheritableVariable<PickUp>,
    /// A word that marks it for a move which is not built in.
    pub tag: InheritableVariable<String>,
}

impl Default for SurfaceMarker {
    fn default() -> Self {
        Self {
            ledges: Default::default(),
            ground: Default::default(),
            carrying: Default::default(),
            adopts_anchor: Default::default(),
            belt_velocity: Default::default(),
            launch_velocity: Default::default(),
            climbing: Default::default(),
            grip: 1.0.into(),
            speed_factor: 1.0.into(),
            material: Default::default(),
            bounces: Default::default(),
            pick_up: Default::default(),
            tag: Default::default(),
        }
    }
}

impl SurfaceMarker {
    /// A marker that only sets what edges allow.
    pub fn with_ledges(rule: LedgeRule) -> Self {
        Self { ledges: rule.into(), ..Self::default() }
    }

    /// A marker that only makes a ladder, a climbable wall or a pole.
    pub fn with_climbing(climbing: Climbing) -> Self {
        Self { climbing: climbing.into(), ..Self::default() }
    }

    /// A marker that only gives a [tag](ledge_core::Tag).
    pub fn with_tag(tag: &str) -> Self {
        Self { tag: tag.to_owned().into(), ..Self::default() }
    }

    /// The marker that applies to a collider: its own, or else its body's.
    pub fn of(graph: &Graph, collider: Handle<Collider>) -> Option<&Self> {
        rig::script_of(graph, collider)
    }

    pub(crate) fn marks(&self) -> Marks {
        let mut marks = Marks::default();
        (marks.hang, marks.climb) = match *self.ledges {
            LedgeRule::ByLayers => (None, None),
            LedgeRule::Climb => (Some(true), Some(true)),
            LedgeRule::HangOnly => (Some(true), Some(false)),
            LedgeRule::NoHold => (Some(false), Some(false)),
        };
        marks.ground =
            (*self.ground != Permission::ByLayers).then_some(*self.ground == Permission::Yes);
        marks.bounce = self.bounces.then_some(true);
        marks.handholds = match *self.climbing {
            Climbing::No => None,
            Climbing::Ladder => Some(Handholds::Ladder),
            Climbing::Wall => Some(Handholds::Wall),
            Climbing::Pole => Some(Handholds::Pole),
        };
        marks.pick_up =
            (*self.pick_up != PickUp::ByMassAndSize).then_some(*self.pick_up == PickUp::Always);
        marks
    }

    pub(crate) fn amend(&self, state: &mut ColliderState) {
        let in_world = |own: Vector3<f32>| {
            Some(state.pose.rotation * Vec3::from(own)).filter(|world| world.is_finite())
        };
        state.belt = in_world(*self.belt_velocity).unwrap_or_default();
        state.launch = in_world(*self.launch_velocity).unwrap_or_default();
        (state.grip, state.speed_factor) = (*self.grip, *self.speed_factor);
        state.material = MaterialId::named(&self.material);
        state.carry = match *self.carrying {
            Carrying::Automatic => state.carry,
            Carrying::Fully => Carry::Fully,
            Carrying::WithoutTurning => Carry::WithoutTurning,
            Carrying::Never => Carry::Never,
        };
    }
}

impl ScriptTrait for SurfaceMarker {}
