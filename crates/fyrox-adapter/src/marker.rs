//! Exceptions for one surface or volume.

use fyrox::scene::base::Base;
use ledge_core::{Carry, Frame, Marks};
use strum_macros::{AsRefStr, EnumString, VariantNames};

use crate::prelude::*;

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

/// Overrides what characters make of a surface. Nothing needs one: use it for exceptions.
///
/// Put it on a collider, or on a body for all its colliders. On a sensor, its ledge rule applies
/// to every ledge inside the volume.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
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
}

impl SurfaceMarker {
    /// A marker that only sets what edges allow.
    pub fn with_ledges(rule: LedgeRule) -> Self {
        Self { ledges: rule.into(), ..Self::default() }
    }

    /// The marker that applies to a collider: its own, or else its body's.
    pub fn of(graph: &Graph, collider: Handle<Collider>) -> Option<&Self> {
        let node = graph.try_get(collider).ok()?;
        Self::on(node, graph.try_get_node(node.parent()).ok().map(|body| &**body as &Base))
    }

    /// The same for nodes that are already at hand.
    pub(crate) fn on<'a>(collider: &'a Base, body: Option<&'a Base>) -> Option<&'a Self> {
        collider.try_get_script().or_else(|| body?.try_get_script())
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
        marks
    }

    pub(crate) fn amend(&self, frame: &mut Frame) {
        let in_world = |own: Vector3<f32>| {
            Some(frame.pose.rotation * Vec3::from(own)).filter(|world| world.is_finite())
        };
        frame.belt = in_world(*self.belt_velocity).unwrap_or_default();
        frame.launch = in_world(*self.launch_velocity).unwrap_or_default();
        frame.carry = match *self.carrying {
            Carrying::Automatic => frame.carry,
            Carrying::Fully => Carry::Fully,
            Carrying::WithoutTurning => Carry::WithoutTurning,
            Carrying::Never => Carry::Never,
        };
    }
}

impl ScriptTrait for SurfaceMarker {}
