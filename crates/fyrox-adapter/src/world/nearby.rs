//! A collider node, as the probes see it.

use fyrox::scene::collider::ColliderShape;
use fyrox::scene::rigidbody::RigidBodyType;
use glam::Mat3A;
use ledge_core::rapier::rapier3d::prelude::{Pose as ParryPose, SharedShape};
use ledge_core::rapier::{Geometry, NearbyCollider};
use ledge_core::{Bounds, Carry, Frame, Mobility, Pose, Surface};

use super::mass::Mass;
use super::{baked_shapes, body_id, frame_id, shapes};
use crate::piece::Piece;
use crate::prelude::*;
use crate::{Rail, SurfaceMarker, engine, rig};

/// The slack in a collider's bounds, in metres, so that a query that only touches it still asks it.
const ROUNDING: f32 = 0.005;

pub(super) struct Nearby<'a> {
    pub handle: Handle<Collider>,
    collider: &'a Collider,
    /// The collider whose marker applies, which is another for a piece of a mesh collider.
    owner: &'a Collider,
    /// The node that it follows, if it is a piece that moves on its body.
    leader: Option<Handle<Node>>,
    body: &'a RigidBody,
    pose: Pose,
    bounds: Bounds,
    form: Form,
}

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
        let (bounds, form) = if let ColliderShape::Cuboid(cuboid) = collider.shape() {
            let half_extents = Vec3::from(cuboid.half_extents);
            let half = Mat3A::from_quat(pose.rotation).abs() * half_extents;
            (Bounds::between(pose.position - half, pose.position + half), Form::Block(half_extents))
        } else {
            let shape = shapes::primitive(collider.shape())
                .or_else(|| Some(baked_shapes::get(graph, collider, &pose)?.shape))?;
            let aabb = shape.compute_aabb(&ParryPose::from_parts(pose.position, pose.rotation));
            (Bounds::between(aabb.mins, aabb.maxs), Form::Shape(shape))
        };
        let piece = collider.try_get_script::<Piece>();
        let owner = piece.and_then(|it| graph.try_get(it.owner).ok()).unwrap_or(collider);
        let leader = piece.and_then(Piece::leader);
        Some(Self {
            handle,
            collider,
            owner,
            leader,
            body,
            pose,
            bounds: bounds.inflated(ROUNDING),
            form,
        })
    }

    pub(super) fn mobility(&self) -> Mobility {
        match self.body.body_type() {
            _ if rig::is_a_character(self.body) => Mobility::Character,
            RigidBodyType::Static if self.leader.is_some() => Mobility::Driven,
            RigidBodyType::Static => Mobility::Fixed,

            RigidBodyType::Dynamic => Mobility::Loose,
            RigidBodyType::KinematicPositionBased | RigidBodyType::KinematicVelocityBased => {
                Mobility::Driven
            }
        }
    }

    pub(super) fn surface(&self) -> Surface {
        let body = body_id(self.leader.unwrap_or(self.collider.parent()).transmute());
        let mut surface = Surface::new(frame_id(self.handle), body);
        surface.layers = self.collider.collision_groups().memberships.0;
        surface.round = self.geometry().is_round();
        surface.marks = self.marker().map(SurfaceMarker::marks).unwrap_or_default();
        surface.mobility = self.mobility();
        surface
    }

    /// How it moves and carries. A sensor does neither, unless it holds a rail.
    pub(super) fn frame(&self, graph: &Graph) -> Option<Frame> {
        let (mut frame, mobility) = (Frame::new(self.pose), self.mobility());
        // A body that was made static keeps its last velocity on its node.
        if self.body.body_type() != RigidBodyType::Static {
            frame.velocity = self.body.lin_vel().into();
            frame.angular_velocity = self.body.ang_vel().into();
        }
        if mobility == Mobility::Loose || frame.angular_velocity != Vec3::ZERO {
            // A body's velocity is that of its centre of mass.
            let mass = Mass::of(graph, self.body);
            let centre = engine::world_pose(graph, self.collider.parent()).to_world(mass.centre);
            frame.velocity += frame.angular_velocity.cross(self.pose.position - centre);
            if mobility == Mobility::Loose {
                (frame.mass, frame.carry) = (mass.total, Carry::WithoutTurning);
            }
        }
        if let Some(marker) = self.marker() {
            marker.amend(&mut frame);
        }
        (!self.is_sensor() || self.collider.has_script::<Rail>()).then_some(frame)
    }

    fn marker(&self) -> Option<&SurfaceMarker> {
        rig::script_on(self.owner, Some(self.body))
    }
}

impl NearbyCollider for Nearby<'_> {
    #[inline]
    fn bounds(&self) -> &Bounds {
        &self.bounds
    }

    #[inline]
    fn is_sensor(&self) -> bool {
        self.collider.is_sensor()
    }

    #[inline]
    fn geometry(&self) -> Geometry<'_> {
        match &self.form {
            Form::Block(half_extents) => Geometry::block(*half_extents),
            Form::Shape(shape) => Geometry::of(&*shape.0),
        }
    }

    #[inline]
    fn shared_shape(&self) -> Option<&SharedShape> {
        if let Form::Shape(shape) = &self.form { Some(shape) } else { None }
    }

    #[inline]
    fn pose(&self) -> Pose {
        self.pose
    }
}
