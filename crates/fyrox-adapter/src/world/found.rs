//! A collider node, as the probes see it.

use fyrox::scene::collider::ColliderShape;
use fyrox::scene::rigidbody::RigidBodyType;
use glam::Mat3A;
use ledge_core::rapier::Solid;
use ledge_core::rapier::rapier3d::parry::shape::{self, Shape};
use ledge_core::{Bounds, Capsule, Carry, Filter, Frame, Hit, Mobility, Pose, Surface};

use super::baked::Baked;
use super::{body_id, collider_of, frame_id};
use crate::prelude::*;
use crate::{Character, FloatingBody, SurfaceMarker};

/// The slack in a box's bounds, in metres, so that a query that only touches it still asks it.
const ROUNDING: f32 = 0.005;

#[derive(Clone, Copy)]
pub(super) struct Found<'a> {
    graph: &'a Graph,
    collider: &'a Collider,
    body: &'a RigidBody,
    marker: Option<&'a SurfaceMarker>,
    pose: Pose,
    /// Boxes are most of most levels, so they are readied once, with the bounds that hold them.
    block: Option<(Bounds, Solid<'static>)>,
    pub surface: Surface,
    pub is_sensor: bool,
}

impl<'a> Found<'a> {
    pub(super) fn new(graph: &'a Graph, handle: Handle<Collider>, pose: Pose) -> Option<Self> {
        let collider = graph.try_get_of_type::<Collider>(handle.to_base()).ok()?;
        let body = graph.try_get_of_type::<RigidBody>(collider.parent()).ok()?;
        let marker = SurfaceMarker::on(collider, Some(body));
        let mut surface = Surface::new(frame_id(handle), body_id(collider.parent().transmute()));
        surface.layers = collider.collision_groups().memberships.0;
        surface.round =
            matches!(collider.shape(), ColliderShape::Ball(_) | ColliderShape::Capsule(_));
        surface.marks = marker.map(SurfaceMarker::marks).unwrap_or_default();
        surface.mobility = match body.body_type() {
            RigidBodyType::Static => Mobility::Fixed,
            RigidBodyType::Dynamic
                if body.has_script::<Character>() || body.has_script::<FloatingBody>() =>
            {
                Mobility::Character
            }
            RigidBodyType::Dynamic => Mobility::Loose,
            RigidBodyType::KinematicPositionBased | RigidBodyType::KinematicVelocityBased => {
                Mobility::Driven
            }
        };
        let block = match collider.shape() {
            ColliderShape::Cuboid(it) => Some(block(it.half_extents.into(), &pose, surface)),
            _ => None,
        };
        let is_sensor = collider.is_sensor();
        Some(Self { graph, collider, body, marker, pose, block, surface, is_sensor })
    }

    /// The box around it, where that is known.
    #[inline]
    pub(super) fn bounds(&self) -> Option<&Bounds> {
        self.block.as_ref().map(|(bounds, _)| bounds)
    }

    /// Whether a query within `bounds` can hit it.
    #[inline]
    pub(super) fn may_block(&self, bounds: &Bounds, filter: &Filter) -> bool {
        self.bounds().is_none_or(|own| own.meets(bounds))
            && !self.is_sensor
            && filter.accepts(&self.surface)
    }

    pub(super) fn frame(&self) -> Frame {
        let mut frame = Frame::new(self.pose);
        // A body that was made static keeps its last velocity on its node.
        if self.surface.mobility != Mobility::Fixed {
            let offset = self.pose.position
                - crate::engine::world_pose(self.graph, self.collider.parent()).position;
            frame.angular_velocity = self.body.ang_vel().into();
            frame.velocity = Vec3::from(self.body.lin_vel()) + frame.angular_velocity.cross(offset);
        }
        if self.surface.mobility == Mobility::Loose {
            // The total mass cannot be read: it is the body's own plus its colliders'.
            let density = self.collider.density().unwrap_or(1.0);
            let own = self.with_primitive(|shape| shape.mass_properties(density).mass());
            (frame.mass, frame.carry) =
                (self.body.mass() + own.unwrap_or(0.0), Carry::WithoutTurning);
        }
        if let Some(marker) = self.marker {
            marker.amend(&mut frame);
        }
        frame
    }

    #[inline]
    pub(super) fn cast_ray(&self, origin: Vec3, direction: Vec3, range: f32) -> Option<Hit> {
        match &self.block {
            Some((_, block)) => block.cast_ray(origin, direction, range),
            None => self.ask_shape(
                move |solid| solid.cast_ray(origin, direction, range),
                move |baked| baked.cast_ray(origin, direction, range),
            ),
        }
    }

    #[inline]
    pub(super) fn cast_capsule(
        &self,
        capsule: Capsule,
        direction: Vec3,
        range: f32,
    ) -> Option<Hit> {
        match &self.block {
            Some((_, block)) => block.cast_capsule(capsule, direction, range),
            None => self.ask_shape(
                move |solid| solid.cast_capsule(capsule, direction, range),
                move |baked| baked.cast_capsule(capsule, direction, range),
            ),
        }
    }

    /// Out of line, so that the path for boxes stays small.
    #[inline(never)]
    fn ask_shape<T>(
        &self,
        exactly: impl FnOnce(&Solid) -> T,
        roughly: impl FnOnce(Baked) -> T,
    ) -> T {
        self.with_solid(exactly).unwrap_or_else(|| roughly(self.baked()))
    }

    pub(super) fn contacts(&self, capsule: Capsule, margin: f32, visit: &mut dyn FnMut(Hit)) {
        if self.with_solid(|solid| solid.contacts(capsule, margin, visit)).is_none() {
            self.baked().contacts(capsule, margin, visit);
        }
    }

    pub(super) fn contains(&self, point: Vec3) -> bool {
        // A ray that starts inside a polyhedron hits it at once. A mesh has no inside.
        self.ask_shape(
            |solid| solid.contains(point),
            |baked| baked.cast_ray(point, Vec3::Y, 1e-6).is_some(),
        )
    }

    fn baked(&self) -> Baked<'a> {
        Baked {
            graph: self.graph,
            collider: collider_of(self.surface.frame).to_base(),
            surface: self.surface,
        }
    }

    #[inline]
    fn with_solid<T>(&self, ask: impl FnOnce(&Solid) -> T) -> Option<T> {
        match &self.block {
            Some((_, solid)) => Some(ask(solid)),
            None => self.with_primitive(|shape| ask(&Solid::new(shape, &self.pose, self.surface))),
        }
    }

    /// A primitive's numbers are on its node, so it can be queried exactly, without Fyrox.
    #[inline(never)]
    fn with_primitive<T>(&self, ask: impl FnOnce(&dyn Shape) -> T) -> Option<T> {
        Some(match self.collider.shape() {
            ColliderShape::Cuboid(it) => ask(&shape::Cuboid::new(it.half_extents.into())),
            ColliderShape::Ball(it) => ask(&shape::Ball::new(it.radius)),
            ColliderShape::Cylinder(it) => {
                ask(&shape::Cylinder { half_height: it.half_height, radius: it.radius })
            }
            ColliderShape::Cone(it) => {
                ask(&shape::Cone { half_height: it.half_height, radius: it.radius })
            }
            ColliderShape::Capsule(it) => {
                ask(&shape::Capsule::new(it.begin.into(), it.end.into(), it.radius))
            }
            ColliderShape::Segment(it) => ask(&shape::Segment::new(it.begin.into(), it.end.into())),
            ColliderShape::Triangle(it) => {
                ask(&shape::Triangle::new(it.a.into(), it.b.into(), it.c.into()))
            }
            ColliderShape::Trimesh(_)
            | ColliderShape::Heightfield(_)
            | ColliderShape::Polyhedron(_) => return None,
        })
    }
}

fn block(half_extents: Vec3, pose: &Pose, surface: Surface) -> (Bounds, Solid<'static>) {
    let half = Mat3A::from_quat(pose.rotation).abs() * half_extents;
    let bounds = Bounds::between(pose.position - half, pose.position + half).inflated(ROUNDING);
    (bounds, Solid::block(half_extents, pose, surface))
}
