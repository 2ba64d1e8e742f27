//! A body's whole mass, its centre and the motion about that, which Fyrox does not tell.

use fyrox::scene::rigidbody::{RigidBodyMassPropertiesType, RigidBodyType};

use super::{baked_shapes, shapes};
use crate::engine::{collider_offset, collider_pose, world_pose};
use crate::prelude::*;

/// The velocity of a `point` that is fixed to a `body`, and that body's angular velocity.
pub(super) fn motion_at(graph: &Graph, body: &RigidBody, point: Vec3) -> [Vec3; 2] {
    // A body that was made static keeps its last velocity on its node.
    if body.body_type() == RigidBodyType::Static {
        return [Vec3::ZERO; 2];
    }
    let [mut velocity, spin] = [body.lin_vel(), body.ang_vel()].map(Vec3::from);
    if spin != Vec3::ZERO {
        // A body's velocity is that of its centre of mass.
        let centre = world_pose(graph, body.handle()).to_world(Mass::of(graph, body).centre);
        velocity += spin.cross(point - centre);
    }
    [velocity, spin]
}

pub(super) struct Mass {
    pub total: f32,
    /// In the body's own space.
    pub centre: Vec3,
}

impl Mass {
    /// The colliders' mass, sensors' too, with the body's own on top.
    pub(super) fn of(graph: &Graph, body: &RigidBody) -> Self {
        let children = body.children().iter();
        let colliders = children.filter_map(|&child| graph.try_get_of_type::<Collider>(child).ok());
        let parts = colliders.filter(|it| it.is_enabled()).filter_map(|it| of_collider(graph, it));
        let (mut weighed, mut moment) = parts.fold((0.0, Vec3::ZERO), |(total, moment), part| {
            (total + part.total, moment + part.centre * part.total)
        });
        let total = weighed + body.mass();
        // The body's own mass leaves the centre where it is, unless it is given a place.
        if let RigidBodyMassPropertiesType::Additional { center_of_mass, .. } =
            body.mass_properties_type()
        {
            (weighed, moment) = (total, moment + Vec3::from(center_of_mass) * body.mass());
        }
        Self { total, centre: if weighed > 0.0 { moment / weighed } else { Vec3::ZERO } }
    }
}

fn of_collider(graph: &Graph, collider: &Collider) -> Option<Mass> {
    let unit = match shapes::primitive(collider.shape()) {
        Some(shape) => shape.mass_properties(1.0),
        None => {
            let pose = collider_pose(graph, collider.handle().transmute());
            baked_shapes::get(graph, collider, &pose)?.mass_at_unit_density
        }
    };
    let centre = collider_offset(collider).to_world(unit.local_com);
    let total = unit.mass() * collider.density().unwrap_or(1.0);
    (centre * total).is_finite().then_some(Mass { total, centre })
}
