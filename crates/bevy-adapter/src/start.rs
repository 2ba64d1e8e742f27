//! Finding where a character begins.

use ledge_core::BodyKind;
use ledge_core::collision::SceneCollider;
use nav_core::start;

use crate::prelude::*;
use crate::{Character, Level};

/// Puts its character at the level's node that is named `Start` or `Spawn`, or else at a place on its meshes that is open, low and near the middle.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default)]
#[require(Character)]
pub struct FindStart;

pub(crate) fn find(
    (mut commands, level): (Commands, Level),
    mut characters: Query<(NameOrEntity, &mut Character), With<FindStart>>,
    colliders: Query<(Entity, &Collider), Without<Sensor>>,
    nodes: Query<(&Name, &GlobalTransform)>,
) {
    for (own, mut character) in characters.iter_mut().filter(|it| it.1.is_about_to_start()) {
        commands.entity(own.entity).try_remove::<FindStart>();
        let solids = || {
            colliders.iter().filter_map(|(entity, it)| {
                Some((
                    level.collider(entity).filter(|it| it.kind == BodyKind::Fixed)?,
                    it.shape_scaled().as_trimesh(),
                ))
            })
        };
        let Some(bounds) = solids().map(|it| it.0.bounds()).reduce(|all, it| all.joined(&it))
        else {
            continue;
        };
        let (world, body) = (level.scenery(own.entity, None), *character.tuning().body());
        let triangles = || {
            solids().flat_map(|(solid, mesh)| {
                mesh.into_iter()
                    .flat_map(|it| it.triangles())
                    .map(move |it| [it.a, it.b, it.c].map(|it| solid.pose.to_world(it.to_core())))
            })
        };
        // A glTF node faces along its +Z.
        let marker = |place: &GlobalTransform| Pose {
            rotation: place.rotation().to_core(),
            ..outlook(place)
        };
        let marked = nodes
            .iter()
            .filter(|it| start::is_marker(it.0))
            .find_map(|it| start::under(&marker(it.1), &world, &body, &bounds));
        match marked.or_else(|| start::best(triangles, [].into_iter(), &world, &body, &bounds)) {
            Some(pose) => {
                _ = character.begin_at(pose.position.to_bevy(), pose.rotation.to_bevy() * Vec3::Z)
            }
            None => warn!(
                "The level measures {:.2} m, and has no place for {own} to stand.",
                bounds.max() - bounds.min()
            ),
        }
    }
}
