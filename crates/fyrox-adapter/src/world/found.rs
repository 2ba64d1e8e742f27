//! A collider node, as the probes see it.

use fyrox::scene::collider::ColliderShape;
use fyrox::scene::rigidbody::RigidBodyType;
use ledge_core::rapier::Solid;
use ledge_core::rapier::rapier3d::parry::shape::{self, Shape};
use ledge_core::{BodyId, Capsule, Carry, Frame, FrameId, Hit, Mobility, Pose, Surface};

use super::baked::Baked;
use crate::prelude::*;
use crate::{Character, FloatingBody, SurfaceMarker};

/// The collider node that a hit, an anchor or a push names.
pub fn collider_of(frame: FrameId) -> Handle<Node> {
    Handle::new(frame.0 as u32, (frame.0 >> 32) as u32)
}

fn id_of(node: Handle<Node>) -> u64 {
    u64::from(node.generation()) << 32 | u64::from(node.index())
}

#[derive(Clone, Copy)]
pub(super) struct Found<'a> {
    graph: &'a Graph,
    collider: &'a Collider,
    body: &'a RigidBody,
    marker: Option<&'a SurfaceMarker>,
    pose: Pose,
    pub surface: Surface,
}

impl<'a> Found<'a> {
    pub(super) fn new(graph: &'a Graph, handle: Handle<Node>, pose: Pose) -> Option<Self> {
        let collider = graph.try_get_of_type::<Collider>(handle).ok()?;
        let body = graph.try_get_of_type::<RigidBody>(collider.parent()).ok()?;
        let marker = SurfaceMarker::of(graph, handle);
        let mut surface = Surface::new(FrameId(id_of(handle)), BodyId(id_of(collider.parent())));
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
        Some(Self { graph, collider, body, marker, pose, surface })
    }

    pub(super) fn is_sensor(&self) -> bool {
        self.collider.is_sensor()
    }

    pub(super) fn frame(&self) -> Frame {
        let mut frame = Frame::new(self.pose);
        // A body that was made static keeps its last velocity on its node.
        if self.surface.mobility != Mobility::Fixed {
            let offset = self.pose.position
                - crate::engine::world_pose(self.graph, self.collider.parent()).position;
            frame.spin = self.body.ang_vel().into();
            frame.velocity = Vec3::from(self.body.lin_vel()) + frame.spin.cross(offset);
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

    pub(super) fn cast_ray(&self, origin: Vec3, direction: Vec3, reach: f32) -> Option<Hit> {
        self.with_solid(|solid| solid.cast_ray(origin, direction, reach))
            .unwrap_or_else(|| self.baked().cast_ray(origin, direction, reach))
    }

    pub(super) fn cast_capsule(
        &self,
        capsule: Capsule,
        direction: Vec3,
        reach: f32,
    ) -> Option<Hit> {
        self.with_solid(|solid| solid.cast_capsule(capsule, direction, reach))
            .unwrap_or_else(|| self.baked().cast_capsule(capsule, direction, reach))
    }

    pub(super) fn contacts(&self, capsule: Capsule, margin: f32, visit: &mut dyn FnMut(Hit)) {
        if self.with_solid(|solid| solid.contacts(capsule, margin, visit)).is_none() {
            self.baked().contacts(capsule, margin, visit);
        }
    }

    pub(super) fn contains(&self, point: Vec3) -> bool {
        // A ray that starts inside a polyhedron hits it at once. A mesh has no inside.
        self.with_solid(|solid| solid.contains(point))
            .unwrap_or_else(|| self.baked().cast_ray(point, Vec3::Y, 1e-6).is_some())
    }

    fn baked(&self) -> Baked<'a> {
        Baked {
            graph: self.graph,
            collider: collider_of(self.surface.frame),
            surface: self.surface,
        }
    }

    fn with_solid<T>(&self, ask: impl FnOnce(&Solid) -> T) -> Option<T> {
        self.with_primitive(|shape| ask(&Solid::new(shape, &self.pose, self.surface)))
    }

    /// A primitive's numbers are on its node, so it can be queried exactly, without Fyrox.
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
