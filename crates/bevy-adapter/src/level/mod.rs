//! Avian's colliders behind the cores' query trait. It only lists those near a character, and the cores' narrow phase does the rest.

mod line;
mod marker;
mod outline;
mod turns;
mod volume;

use avian3d::collider_tree::ColliderTrees;
use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use ledge_core::collision::{
    Geometry, QueryCache, Scene, SceneCollider, SceneWorld, Shape, bulk_of,
};
use ledge_core::{BodyKind, Bounds, Bulk, Carry, ColliderId, ColliderState, Surface};
pub(crate) use line::{Line, fit_lines};
pub use line::{Rail, Rope};
pub use marker::{Carrying, Climbing, SurfaceMarker};
pub(crate) use outline::{Outline, outline};
pub(crate) use turns::take_small_turns;
pub use volume::{Pull, Volume};

use crate::prelude::*;

/// It is on the body of each character.
#[derive(Component, Default)]
pub(crate) struct CharacterBody;

/// The colliders as the latest physics step left them, for the cores' queries. A collider's layers are the memberships of its `CollisionLayers`.
#[derive(SystemParam)]
pub struct Level<'w, 's> {
    trees: Res<'w, ColliderTrees>,
    colliders: Query<'w, 's, ColliderParts, Without<ColliderDisabled>>,
    pub(crate) bodies: Query<'w, 's, BodyParts>,
    markers: Query<'w, 's, &'static SurfaceMarker>,
    volumes: Query<'w, 's, &'static Volume>,
    lines: Query<'w, 's, &'static Line>,
}

#[derive(QueryData)]
struct ColliderParts {
    outline: &'static Outline,
    position: &'static Position,
    rotation: &'static Rotation,
    layers: &'static CollisionLayers,
    on_body: Option<(&'static ColliderOf, &'static ColliderTransform)>,
    is_sensor: Has<Sensor>,
    is_marked: Has<SurfaceMarker>,
}

#[derive(QueryData)]
pub(crate) struct BodyParts {
    pub kind: &'static RigidBody,
    pub position: &'static Position,
    pub rotation: &'static Rotation,
    pub velocity: &'static LinearVelocity,
    pub spin: &'static AngularVelocity,
    pub mass: &'static ComputedMass,
    pub centre: &'static ComputedCenterOfMass,
    colliders: Option<&'static RigidBodyColliders>,
    is_character: Has<CharacterBody>,
    is_marked: Has<SurfaceMarker>,
}

/// A [`Level`] as one character sees it.
#[derive(Clone, Copy)]
pub struct AvianScene<'a, 'w, 's> {
    level: &'a Level<'w, 's>,
    own: Option<(Entity, CollisionLayers)>,
    sees_characters: bool,
}

/// A collider of an [`AvianScene`].
#[derive(Clone, Copy)]
pub struct Nearby<'a> {
    pub(crate) entity: Entity,
    /// One that has no body is its own.
    pub(crate) body: Entity,
    pub(crate) pose: Pose,
    pub(crate) kind: BodyKind,
    pub(crate) is_sensor: bool,
    shape: &'a Shape,
    layers: CollisionLayers,
    /// Itself or else its body, if that has a marker.
    marked: Option<Entity>,
}

impl<'w, 's> Level<'w, 's> {
    /// The world of the character on an entity: all but its `own` colliders and those that its layers keep it from touching.
    pub fn world(&self, own: Entity) -> SceneWorld<'_, AvianScene<'_, 'w, 's>> {
        SceneWorld::over(self.scene(own, true), None)
    }

    /// The same without any character, as a camera or a route needs it. A `cache` makes it quicker on meshes.
    pub fn scenery<'a>(
        &'a self,
        own: Entity,
        cache: Option<&'a QueryCache>,
    ) -> SceneWorld<'a, AvianScene<'a, 'w, 's>> {
        SceneWorld::over(self.scene(own, false), cache)
    }

    pub(crate) fn scene(&self, own: Entity, sees_characters: bool) -> AvianScene<'_, 'w, 's> {
        let layers = self.colliders.get(own).map_or(CollisionLayers::ALL, |it| *it.layers);
        AvianScene {
            level: self,
            own: (own != Entity::PLACEHOLDER).then_some((own, layers)),
            sees_characters,
        }
    }

    /// Avian moves a child collider to its body only at the start of the next step.
    #[inline]
    pub(crate) fn collider(&self, entity: Entity) -> Option<Nearby<'_>> {
        let own = self.colliders.get(entity).ok()?;
        let (shape, layers, is_sensor) = (own.outline.shape()?, *own.layers, own.is_sensor);
        let (pose, marked) = (pose_of(own.position, own.rotation), own.is_marked.then_some(entity));
        let mut nearby = Nearby {
            entity,
            body: entity,
            pose,
            kind: BodyKind::Fixed,
            is_sensor,
            shape,
            layers,
            marked,
        };
        if let Some((&ColliderOf { body: owner }, offset)) = own.on_body
            && let Ok(body) = self.bodies.get(owner)
        {
            if owner != entity {
                nearby.pose = pose_of(body.position, body.rotation)
                    .place(&pose_of(&Position(offset.translation), &offset.rotation));
            }
            (nearby.body, nearby.marked) = (owner, marked.or(body.is_marked.then_some(owner)));
            nearby.kind = match body.kind {
                _ if body.is_character => BodyKind::Character,
                RigidBody::Static => BodyKind::Fixed,
                RigidBody::Kinematic => BodyKind::Kinematic,
                RigidBody::Dynamic => BodyKind::Dynamic,
            };
        }
        Some(nearby)
    }

    pub(crate) fn parts(&self, body: Entity) -> impl Iterator<Item = Nearby<'_>> + Clone {
        let colliders = self.bodies.get(body).ok().and_then(|it| it.colliders);
        colliders.map_or(&[][..], |it| it.collection()).iter().filter_map(|&it| self.collider(it))
    }

    fn marker(&self, nearby: &Nearby) -> Option<&SurfaceMarker> {
        self.markers.get(nearby.marked?).ok()
    }

    /// The box round a dynamic `body`.
    pub(crate) fn bulk(&self, body: Entity) -> Option<Bulk> {
        let own = self.bodies.get(body).ok().filter(|it| it.kind.is_dynamic())?;
        let pose = pose_of(own.position, own.rotation);
        let solids = self.parts(body).filter(|it| !it.is_sensor);
        bulk_of(
            body_id(body),
            &pose,
            solids.map(|it| (it.shape.geometry(), pose.inverse().place(&it.pose))),
        )
    }

    /// The velocity of a `point` of a `body`, and that body's spin.
    fn motion(&self, body: Entity, point: Vec3) -> [Vec3; 2] {
        self.bodies.get(body).ok().filter(|it| !it.kind.is_static()).map_or([Vec3::ZERO; 2], |it| {
            [
                it.velocity.0
                    + it.spin.0.cross(point - it.position.0 - it.rotation.0 * it.centre.0),
                it.spin.0,
            ]
        })
    }
}

impl SceneCollider for Nearby<'_> {
    #[inline]
    fn id(&self) -> ColliderId {
        collider_id(self.entity)
    }

    #[inline]
    fn geometry(&self) -> Geometry<'_> {
        self.shape.geometry()
    }

    #[inline]
    fn pose(&self) -> Pose {
        self.pose
    }

    #[inline]
    fn is_sensor(&self) -> bool {
        self.is_sensor
    }
}

impl<'a> Scene for AvianScene<'a, '_, '_> {
    type Collider = Nearby<'a>;

    fn colliders_in(&self, bounds: &Bounds, mut visit: impl FnMut(Nearby<'a>)) {
        let bounds = ColliderAabb { min: bounds.min().to_bevy(), max: bounds.max().to_bevy() };
        for tree in self.level.trees.iter_trees() {
            tree.aabb_traverse(bounds.into(), |id| {
                let proxy = tree
                    .get_proxy(id)
                    .filter(|it| self.own.is_none_or(|own| it.body != Some(own.0)));
                if let Some(nearby) = proxy.and_then(|it| self.collider(collider_id(it.collider))) {
                    visit(nearby);
                }
                true
            });
        }
    }

    #[inline]
    fn collider(&self, id: ColliderId) -> Option<Nearby<'a>> {
        self.level.collider(entity_of(id)).filter(|it| {
            self.own.is_none_or(|own| own.1.interacts_with(it.layers))
                && (self.sees_characters || it.kind != BodyKind::Character)
        })
    }

    fn surface(&self, nearby: &Nearby) -> Surface {
        let mut surface = Surface::new(nearby.id(), body_id(nearby.body));
        (surface.layers, surface.body_kind, surface.round) =
            (nearby.layers.memberships.0, nearby.kind, nearby.geometry().is_round());
        if let Some(marker) = self.level.marker(nearby) {
            marker.mark(&mut surface);
        }
        surface
    }

    fn state(&self, nearby: &Nearby) -> Option<ColliderState> {
        let mut state = ColliderState::new(nearby.pose);
        if nearby.kind != BodyKind::Fixed {
            [state.velocity, state.angular_velocity] =
                self.level.motion(nearby.body, nearby.pose.position.to_bevy()).map(Vec3::to_core);
        }
        if nearby.kind == BodyKind::Dynamic {
            (state.mass, state.carry) =
                (self.level.bodies.get(nearby.body).ok()?.mass.value(), Carry::WithoutTurning);
        }
        if let Some(marker) = self.level.marker(nearby) {
            marker.amend(&mut state);
        }
        Some(state)
    }

    fn bulk(&self, id: ColliderId) -> Option<Bulk> {
        self.level.bulk(self.collider(id)?.body)
    }

    fn volume(&self, id: ColliderId) -> Option<ledge_core::Volume> {
        let (sensor, volumes) = (self.collider(id)?, &self.level.volumes);
        let volume = volumes.get(sensor.entity).or(volumes.get(sensor.body)).ok()?;
        let motion = self.level.motion(sensor.body, sensor.pose.position.to_bevy());
        Some(volume.filling(&sensor.pose, motion))
    }

    fn rail(&self, id: ColliderId) -> Option<ledge_core::Rail<'_>> {
        self.level.lines.get(entity_of(id)).ok().map(Line::path)
    }
}
