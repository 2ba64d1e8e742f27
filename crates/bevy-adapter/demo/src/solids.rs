//! A course's solids as entities, moved and removed on time.

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_adapter::ledge_core::{Gravity, Handholds, Pose};
use bevy_adapter::{
    Climbing, Pull, Rail, Rope, SurfaceMarker, ToBevy, ToCore, Volume, velocities_to,
};
use course_core::{Course, Drive, Form, Solid};

pub(crate) fn spawn(world: &mut World, solid: &Solid) -> Entity {
    let kind = match (solid.drive(), solid.mass) {
        (Some(_), _) => RigidBody::Kinematic,
        (_, Some(_)) => RigidBody::Dynamic,
        _ => RigidBody::Static,
    };
    let mut entity = world.spawn((
        kind,
        transform_at(solid, 0.0),
        Friction::new(solid.friction()),
        marker(solid),
    ));
    let points = |points: &[[f32; 3]]| Vec::from_iter(points.iter().map(|&it| Vec3::from(it)));
    match solid.form() {
        Form::Box(half) => {
            entity.insert(Collider::cuboid(2.0 * half.x, 2.0 * half.y, 2.0 * half.z))
        }
        Form::Sphere(radius) => entity.insert(Collider::sphere(radius)),
        Form::Cylinder(half, radius) => entity.insert(Collider::cylinder(radius, 2.0 * half)),
        Form::Capsule(half, radius) => entity.insert(Collider::capsule(radius, 2.0 * half)),
        Form::Mesh(corners, triangles) => {
            entity.insert(Collider::trimesh(points(&corners), triangles.into()))
        }
        Form::Rail(path) => entity.insert(Rail { points: points(path), ..default() }),
        Form::ZipLine(path) => {
            entity.insert(Rail { points: points(path), by_hands: true, ..default() })
        }
        Form::Rope(anchor, length) => {
            entity.with_child((Rope(length), Transform::from_translation(anchor.to_bevy())))
        }
    };
    if solid.is_sensor() {
        entity.insert(Sensor);
    }
    if solid.drive().is_some() {
        entity.insert(SleepingDisabled);
    }
    if let Some((mass, collider)) = solid.mass.zip(entity.get::<Collider>()) {
        entity.insert(ColliderDensity(mass / collider.mass(1.0)));
    }
    if let Some(volume) = solid.volume() {
        let gravity = volume.gravity.map(|it| {
            if matches!(it, Gravity::Along(_)) { Pull::Down } else { Pull::TowardCentre }
        });
        let (is_water, flow, gravity_factor, speed_factor) =
            (volume.is_water, volume.flow.to_bevy(), volume.gravity_factor, volume.speed_factor);
        entity.insert(Volume {
            is_water,
            flow,
            gravity,
            gravity_factor,
            speed_factor,
            ..default()
        });
    }
    entity.id()
}

fn marker(solid: &Solid) -> SurfaceMarker {
    let (marks, [grip, speed_factor]) = (solid.marks(), solid.footing());
    let climbing = marks.handholds.map(|it| match it {
        Handholds::Ladder => Climbing::Ladder,
        Handholds::Pole => Climbing::Pole,
        _ => Climbing::Wall,
    });
    let (bounces, tag) = (marks.bounce.is_some(), solid.tag().unwrap_or_default().into());
    SurfaceMarker {
        can_hang: marks.hang,
        can_climb: marks.climb,
        climbing,
        bounces,
        grip,
        speed_factor,
        tag,
        ..default()
    }
}

fn transform_at(solid: &Solid, time: f64) -> Transform {
    let travel = solid.travel(time);
    Transform::from_translation(travel.position.to_bevy())
        .with_rotation((travel.rotation * solid.turn()).to_bevy())
}

/// Removes a `solid` if its time has come at the start of a `tick`, or else moves it to where it is at the end.
pub(crate) fn advance(mut entity: EntityWorldMut, solid: &Solid, course: &Course, tick: u64) {
    if solid.until.is_some_and(|it| course.has_come(it, tick as f64)) {
        return entity.despawn();
    }
    let end = transform_at(solid, (tick + 1) as f64 / course.hz);
    match solid.drive() {
        Some(Drive::Transform) => _ = entity.insert(end),
        Some(Drive::Velocity) => {
            let target =
                Pose { position: end.translation.to_core(), rotation: end.rotation.to_core() };
            let velocities = velocities_to(
                entity.components::<(&Position, &Rotation, &ComputedCenterOfMass)>(),
                &target,
                course.hz.recip() as f32,
            );
            entity.insert(velocities);
        }
        None => {}
    }
}
