//! A model as a level.

use bevy::math::Affine3A;
use bevy::platform::collections::HashSet;
use bevy::world_serialization::{WorldInstance, WorldInstanceReady, WorldInstanceSpawner};
use gameplay_core::Collision;

use crate::character::Loading;
use crate::prelude::*;

/// Makes all the meshes on and under its entity solid, as one collider, once they have loaded and whenever their scene is reloaded. New characters wait for that.
///
/// A node whose name ends in `-nocol` is left out, and one that ends in `-colonly` or begins with `UCX_` is solid and hidden. Whatever has a
/// `RigidBody` or a `Collider` of its own is left to that. A part that moves needs a `Solid` and a kinematic body of its own.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default)]
#[require(RigidBody::Static, Loading)]
pub struct Solid;

/// It is on the collider that a [`Solid`] has made.
#[derive(Component)]
struct Baked;

pub(crate) fn add(app: &mut App) {
    app.add_systems(PostUpdate, bake.before(TransformSystems::Propagate))
        .add_systems(FixedFirst, await_constructors)
        .add_observer(bake_again);
}

/// New characters wait for the colliders that Avian makes of a scene, too, unless that has failed to load.
fn await_constructors(
    (mut commands, server): (Commands, Res<AssetServer>),
    scenes: Query<
        (Entity, &WorldAssetRoot, Has<ColliderConstructorHierarchy>),
        (Or<(With<ColliderConstructorHierarchy>, With<Loading>)>, Without<Solid>),
    >,
) {
    for (entity, scene, is_unmade) in &scenes {
        if is_unmade && !server.load_state(&scene.0).is_failed() {
            commands.entity(entity).try_insert(Loading);
        } else {
            commands.entity(entity).try_remove::<Loading>();
        }
    }
}

fn bake_again(
    ready: On<WorldInstanceReady>,
    mut commands: Commands,
    solids: Query<(), With<Solid>>,
) {
    if solids.contains(ready.entity) {
        commands.entity(ready.entity).try_insert(Loading);
    }
}

type Node<'a> = (
    &'a Transform,
    Option<&'a Name>,
    Option<&'a Children>,
    Option<&'a Mesh3d>,
    Option<&'a Visibility>,
    Has<RigidBody>,
    Has<Collider>,
    Has<Baked>,
);

fn bake(
    (mut commands, server, meshes): (Commands, Res<AssetServer>, Res<Assets<Mesh>>),
    solids: Query<
        (NameOrEntity, Option<&WorldAssetRoot>, Option<&WorldInstance>),
        (With<Solid>, With<Loading>),
    >,
    spawner: Option<Res<WorldInstanceSpawner>>,
    nodes: Query<Node>,
    tree: Query<&Children>,
) {
    for (solid, scene, instance) in &solids {
        let names = tree
            .iter_descendants(solid.entity)
            .filter_map(|it| Collision::stands_in_for(nodes.get(it).ok()?.1?));
        let replaced = HashSet::<&str>::from_iter(names.flatten());
        let (mut found, mut open) = (Vec::new(), vec![(solid.entity, Affine3A::IDENTITY, None)]);
        while let Some((entity, to_solid, said)) = open.pop() {
            let Ok((_, _, children, mesh, ..)) = nodes.get(entity) else { continue };
            found.extend(mesh.filter(|_| said != Some(Collision::None)).map(|it| (it, to_solid)));
            for &child in children.into_iter().flatten() {
                let Ok((transform, name, _, _, visibility, has_body, has_collider, is_baked)) =
                    nodes.get(child)
                else {
                    continue;
                };
                let own = name.and_then(|it| Collision::said_by(it));
                match (is_baked, own) {
                    (true, _) => commands.entity(child).try_despawn(),
                    (_, Some(Collision::Only)) => {
                        _ = commands.entity(child).try_insert(Visibility::Hidden)
                    }
                    _ => {}
                }
                let is_unseen = visibility == Some(&Visibility::Hidden)
                    || name.is_some_and(|it| replaced.contains(it.as_str()));
                let said = own.or(said).or(is_unseen.then_some(Collision::None));
                if !has_body && !has_collider {
                    open.push((child, to_solid * transform.compute_affine(), said));
                }
            }
        }
        let has_failed = scene.is_some_and(|it| server.load_state(&it.0).is_failed());
        let is_spawned =
            instance.zip(spawner.as_ref()).is_some_and(|(it, all)| all.instance_is_ready(**it));
        let awaits_scene = scene.is_some() && !is_spawned;
        if !has_failed
            && (awaits_scene || found.iter().any(|it| server.load_state(&it.0.0).is_loading()))
        {
            continue;
        }
        let (mut points, mut solid_entity) = (Vec::new(), commands.entity(solid.entity));
        for (mesh, to_solid) in found {
            let triangles = meshes
                .get(mesh)
                .into_iter()
                .flat_map(triangles_of)
                .map(|it| it.map(|it| to_solid.transform_point3(it)));
            points.extend(triangles.filter(|it| it.iter().all(|it| it.is_finite())).flatten());
        }
        let corners = (0..points.len() as u32 / 3)
            .map(|it| [0, 1, 2].map(|corner| 3 * it + corner))
            .collect();
        match Collider::try_trimesh_with_config(
            points,
            corners,
            TrimeshFlags::MERGE_DUPLICATE_VERTICES,
        ) {
            Ok(collider) => _ = solid_entity.with_child((Baked, collider)),
            Err(_) if has_failed => {}
            Err(_) => warn!(
                "{solid} has no triangles to make solid. A mesh must be kept in the main world for that."
            ),
        }
        solid_entity.try_remove::<Loading>();
    }
}

/// Bevy lists the triangles of a mesh only if that has indices.
fn triangles_of(mesh: &Mesh) -> Vec<[Vec3; 3]> {
    let points = mesh
        .try_attribute(Mesh::ATTRIBUTE_POSITION)
        .ok()
        .and_then(|it| it.as_float3())
        .unwrap_or_default();
    match mesh.try_indices_option() {
        Ok(Some(_)) => mesh.triangles().into_iter().flatten().map(|it| it.vertices).collect(),
        Ok(None) if mesh.primitive_topology() == default() => {
            points.as_chunks().0.iter().map(|it| it.map(Vec3::from)).collect()
        }
        _ => Vec::new(),
    }
}
