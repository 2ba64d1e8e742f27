//! What volumes and a side-scroller's lane do to loose bodies.

use avian3d::dynamics::solver::joint_graph::JointGraph;
use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use ledge_core::collision::{Scene, SceneCollider};
use ledge_core::{BodyKind, LooseBody};
use player_fsm::Groove;

use crate::prelude::*;
use crate::{Character, Level, Volume};

/// A body, a force for it, and its new velocity and spin.
type Change = (Entity, Vec3, [Vec3; 2]);

pub(crate) fn sense(
    (level, clock, gravity, joints): (Level, Clock, Res<Gravity>, Res<JointGraph>),
    volumes: Query<Entity, With<Volume>>,
    characters: Query<&Character>,
    bodies: Query<(Entity, &RigidBody, Option<&GravityScale>), Without<Character>>,
    sizes: Query<&Collider>,
    mut grooves: Local<EntityHashMap<Groove>>,
) -> Vec<Change> {
    let (walker, dt) = (characters.iter().find_map(|it| Some((it, it.lane()?))), clock.dt());
    let mut found = EntityHashSet::from_iter(
        walker.iter().flat_map(|_| bodies.iter().filter(|it| it.1.is_dynamic()).map(|it| it.0)),
    );
    for sensor in
        volumes.iter().flat_map(|it| level.collider(it).into_iter().chain(level.parts(it)))
    {
        level.scene(sensor.entity, false).colliders_in(&sensor.bounds(), |it| {
            if it.kind == BodyKind::Dynamic {
                found.insert(it.body);
            }
        });
    }
    grooves.retain(|it, _| found.contains(it));
    let loads = characters
        .iter()
        .filter(|_| !found.is_empty())
        .filter_map(|it| level.collider(entity_of(it.character().load()?)));
    let loads = EntityHashSet::from_iter(loads.map(|it| it.body));
    let change = |&entity: &Entity| {
        if loads.contains(&entity) {
            if let Some(groove) = grooves.get_mut(&entity) {
                groove.carry();
            }
            return None;
        }
        let (body, solids) =
            (level.bodies.get(entity).ok()?, level.parts(entity).filter(|it| !it.is_sensor));
        let volume = solids
            .filter_map(|it| sizes.get(it.entity).ok())
            .map(|it| it.shape_scaled().mass_properties(1.0).mass())
            .sum();
        let mut loose = LooseBody::new(level.bulk(entity)?, body.mass.value(), volume);
        loose.centre = pose_of(body.position, body.rotation).to_world(body.centre.0.to_core());
        (loose.velocity, loose.angular_velocity) =
            (body.velocity.0.to_core(), body.spin.0.to_core());
        loose.gravity = gravity.0.to_core() * bodies.get(entity).ok()?.2.map_or(1.0, |it| it.0);
        // A door or a pendulum goes where its joint lets it.
        let held =
            walker.filter(|_| joints.joints_of(entity).next().is_none()).and_then(|(it, lane)| {
                grooves.entry(entity).or_default().hold(
                    &loose,
                    &lane,
                    it.body_up(),
                    it.tuning().body().radius,
                    dt,
                )
            });
        [loose.velocity, loose.angular_velocity] =
            held.unwrap_or([loose.velocity, loose.angular_velocity]);
        let influence = loose.influence(&level.world(entity), dt);
        let (force, spin) = influence.map_or((Vec3::ZERO, loose.angular_velocity), |it| {
            (it.force.to_bevy(), it.angular_velocity)
        });
        (held.is_some() || influence.is_some())
            .then(|| (entity, force, [loose.velocity.to_bevy(), spin.to_bevy()]))
    };
    found.iter().filter_map(change).collect()
}

pub(crate) fn apply(In(changes): In<Vec<Change>>, mut bodies: Query<Forces>) {
    for (entity, force, [velocity, spin]) in changes {
        if let Ok(mut body) = bodies.get_mut(entity) {
            (*body.linear_velocity_mut(), *body.angular_velocity_mut()) = (velocity, spin);
            body.apply_force(force);
        }
    }
}
