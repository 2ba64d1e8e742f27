//! The cores' conformance suite, on Avian.

use bevy::ecs::system::RunSystemOnce;
use bevy_adapter::ledge_core::conformance::{self, Purpose, Shape};

use crate::stage::*;

fn collider(shape: &Shape) -> Collider {
    match shape {
        &Shape::Cuboid { half_extents } => Cuboid::from_size(2.0 * half_extents.to_bevy()).into(),
        &Shape::Sphere { radius } => Collider::sphere(radius),
        &Shape::Capsule { half_height, radius } => Collider::capsule(radius, 2.0 * half_height),
        &Shape::Cylinder { half_height, radius } => Collider::cylinder(radius, 2.0 * half_height),
        &Shape::Cone { half_height, radius } => Collider::cone(radius, 2.0 * half_height),
        Shape::Hull { points, .. } => {
            Collider::convex_hull(points.iter().map(|it| it.to_bevy()).collect()).unwrap()
        }
        Shape::Mesh { points, triangles } => {
            Collider::trimesh(points.iter().map(|it| it.to_bevy()).collect(), triangles.clone())
        }
        Shape::HeightField { side, heights } => {
            // Avian's outer index is along X.
            let columns = (0..heights.len()).map(|x| heights.iter().map(|row| row[x]).collect());
            Collider::heightfield(columns.collect(), vec3(*side, 1.0, *side))
        }
        other => panic!("{other:?} has no collider yet"),
    }
}

#[rstest]
fn avian_keeps_every_promise(#[values(false, true)] is_child: bool) {
    for case in conformance::cases() {
        let (mut app, mut own) = (headless::app(HZ.into()), Entity::PLACEHOLDER);
        for fixture in case.fixtures() {
            let place = Transform::from_translation(fixture.pose.position.to_bevy())
                .with_rotation(fixture.pose.rotation.to_bevy());
            let world = app.world_mut();
            let mut entity = world.spawn((
                collider(&fixture.shape),
                place,
                CollisionLayers::new(fixture.layers, LayerMask::ALL),
            ));
            if fixture.purpose == Purpose::Sensor {
                entity.insert(Sensor);
            }
            let id = entity.id();
            let body = if is_child {
                world.spawn(RigidBody::Static).add_child(id).id()
            } else {
                entity.insert(RigidBody::Static).id()
            };
            own = if fixture.purpose == Purpose::Own { body } else { own };
        }
        app.update();
        let outcome =
            app.world_mut().run_system_once(move |level: Level| case.check(&mut level.world(own)));
        outcome.unwrap().unwrap_or_else(|violation| panic!("{violation}"));
    }
}
