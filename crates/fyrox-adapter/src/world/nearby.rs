//! A collider node, as the probes see it.

use fyrox::scene::collider::ColliderShape;
use fyrox::scene::rigidbody::RigidBodyType;
use ledge_core::collision::parry3d::shape::SharedShape;
use ledge_core::collision::{Geometry, SceneCollider};
use ledge_core::{BodyKind, Bounds, Carry, ColliderId, ColliderState, Pose, Surface};

use super::mass::{Mass, motion_at};
use super::{baked_shapes, body_id, collider_id, shapes};
use crate::piece::Piece;
use crate::prelude::*;
use crate::{Rail, Rope, SurfaceMarker, rig};

/// The slack in a collider's bounds, in metres, so that a query that only touches it still asks it.
const ROUNDING: f32 = 0.005;

/// A collider of a [`FyroxScene`](super::FyroxScene).
#[derive(Debug)]
pub struct Nearby<'a> {
    handle: Handle<Collider>,
    collider: &'a Collider,
    /// The collider whose marker applies, which is another for a piece of a mesh collider.
    owner: &'a Collider,
    /// The node that it follows, if it is a piece that moves on its body.
    leader: Option<Handle<Node>>,
    body: &'a RigidBody,
    pose: Pose,
    form: Form,
}

#[derive(Debug)]
enum Form {
    /// Boxes are most of most levels, so they are kept off the heap.
    Block(Vec3),
    Shape(SharedShape),
}

impl<'a> Nearby<'a> {
    /// The collider, where physics has it at `pose`.
    pub(super) fn new(graph: &'a Graph, handle: Handle<Collider>, pose: Pose) -> Option<Self> {
        let collider = graph.try_get_of_type::<Collider>(handle.to_base()).ok()?;
        let body = graph.try_get_of_type::<RigidBody>(collider.parent()).ok()?;
        let form = match collider.shape() {
            ColliderShape::Cuboid(cuboid) => Form::Block(cuboid.half_extents.into()),
            other => Form::Shape(
                shapes::primitive(other)
                    .or_else(|| Some(baked_shapes::get(graph, collider, &pose)?.shape))?,
            ),
        };
        let piece = collider.try_get_script::<Piece>();
        let owner = piece.and_then(|it| graph.try_get(it.owner).ok()).unwrap_or(collider);
        let leader = piece.and_then(Piece::leader);
        Some(Self { handle, collider, owner, leader, body, pose, form })
    }

    pub(super) fn body_kind(&self) -> BodyKind {
        match self.body.body_type() {
            _ if rig::is_a_character(self.body) => BodyKind::Character,
            RigidBodyType::Static if self.leader.is_some() => BodyKind::Kinematic,
            RigidBodyType::Static => BodyKind::Fixed,

            RigidBodyType::Dynamic => BodyKind::Dynamic,
            RigidBodyType::KinematicPositionBased | RigidBodyType::KinematicVelocityBased => {
                BodyKind::Kinematic
            }
        }
    }

    pub(super) fn surface(&self) -> Surface {
        let body = body_id(self.leader.unwrap_or(self.collider.parent()).transmute());
        let mut surface = Surface::new(collider_id(self.handle), body);
        surface.layers = self.collider.collision_groups().memberships.0;
        surface.round = self.geometry().is_round();
        if let Some(marker) = self.marker() {
            (surface.marks, surface.tag) = (marker.marks(), ledge_core::Tag::named(&marker.tag));
        }
        surface.body_kind = self.body_kind();
        surface
    }

    /// How it moves and carries. A sensor does neither, unless it holds a rail.
    pub(super) fn collider_state(&self, graph: &Graph) -> Option<ColliderState> {
        let (mut state, body_kind) = (ColliderState::new(self.pose), self.body_kind());
        [state.velocity, state.angular_velocity] = motion_at(graph, self.body, self.pose.position);
        if body_kind == BodyKind::Dynamic {
            (state.mass, state.carry) = (Mass::of(graph, self.body).total, Carry::WithoutTurning);
        }
        if let Some(marker) = self.marker() {
            marker.amend(&mut state);
        }
        (!self.is_sensor()
            || self.collider.has_script::<Rail>()
            || self.collider.has_script::<Rope>())
        .then_some(state)
    }

    fn marker(&self) -> Option<&SurfaceMarker> {
        rig::script_on(self.owner, Some(self.body))
    }
}

impl SceneCollider for Nearby<'_> {
    #[inline]
    fn id(&self) -> ColliderId {
        collider_id(self.handle)
    }

    #[inline]
    fn bounds(&self) -> Bounds {
        self.geometry().bounds_at(&self.pose).inflated(ROUNDING)
    }

    #[inline]
    fn is_sensor(&self) -> bool {
        self.collider.is_sensor()
    }

    #[inline]
    fn geometry(&self) -> Geometry<'_> {
        match &self.form {
            Form::Block(half_extents) => Geometry::block(*half_extents),
            Form::Shape(shape) => Geometry::of(shape),
        }
    }

    #[inline]
    fn pose(&self) -> Pose {
        self.pose
    }
}
