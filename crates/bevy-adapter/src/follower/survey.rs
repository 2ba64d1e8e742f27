//! The entities as a map's lookout sees them.

use bevy::ecs::entity::{Entities, EntityIndex};
use bevy::ecs::system::SystemParam;
use gameplay_core::Timetable;
use gameplay_core::lookout::{self, Part, Sight};
use ledge_core::collision::SceneCollider;
use ledge_core::{BodyId, BodyKind, Bounds, ColliderId};
use nav_core::{Mark, PlacedLink};
use player_fsm::{CustomState, Tuning};

use crate::prelude::*;
use crate::{FallingPlatform, Hazard, Level, PlatformMover, RouteLink, Spring, Teleporter};

#[derive(SystemParam)]
pub(crate) struct Survey<'w, 's> {
    pub level: Level<'w, 's>,
    pub places: Query<'w, 's, &'static GlobalTransform>,
    entities: &'w Entities,
    props: Query<
        'w,
        's,
        AnyOf<(&'static Hazard, &'static Teleporter, &'static Spring, &'static FallingPlatform)>,
    >,
    movers: Query<'w, 's, &'static PlatformMover>,
    links: Query<'w, 's, &'static RouteLink>,
}

impl Survey<'_, '_> {
    fn entity(&self, slot: u32) -> Entity {
        EntityIndex::from_raw_u32(slot)
            .map_or(Entity::PLACEHOLDER, |it| self.entities.resolve_from_index(it))
    }

    fn mark_of(&self, entity: Entity, tuning: &Tuning) -> Option<Mark> {
        let (hazard, teleporter, spring, platform) = self.props.get(entity).ok()?;
        Mark::of(
            hazard.is_some() || teleporter.is_some(),
            spring.and_then(|it| Some(it.velocity(self.places.get(entity).ok()?, tuning))),
            platform.map(|it| it.hold_seconds),
        )
    }

    fn mover(&self, body: BodyId) -> Option<(&PlatformMover, gameplay_core::Platform)> {
        let mover = self.movers.get(body_of(body)).ok().filter(|it| it.is_running)?;
        Some((mover, mover.core.filter(|it| it.reached.is_some())?))
    }
}

impl lookout::Level for Survey<'_, '_> {
    fn slots(&self) -> u32 {
        self.entities.len()
    }

    fn sight(&self, slot: u32, tuning: &Tuning) -> Option<Sight> {
        let own =
            self.level.collider(self.entity(slot)).filter(|it| it.kind != BodyKind::Character)?;
        Some(Sight {
            collider: own.id(),
            body: body_id(own.body),
            mark: self.mark_of(own.entity, tuning).or_else(|| self.mark_of(own.body, tuning)),
            bounds: own.bounds(),
            rotation: own.pose.rotation,
            is_placed: !own.is_sensor && own.kind != BodyKind::Dynamic,
        })
    }

    fn link(&self, slot: u32) -> Option<PlacedLink> {
        let link = self.links.get(self.entity(slot)).ok()?;
        let [from, to] = self
            .places
            .get_many([self.entity(slot), link.to])
            .ok()?
            .map(|it| it.translation().to_core());
        Some(PlacedLink { from, to, by: link.by.as_deref().map(CustomState::named) })
    }

    fn body(&self, slot: u32) -> BodyId {
        body_id(self.entity(slot))
    }

    fn clock(&self, body: BodyId) -> Option<f64> {
        self.mover(body).map(|it| it.1.clock)
    }

    fn timetable(&self, body: BodyId) -> Option<(Timetable, Pose)> {
        self.mover(body).map(|(mover, core)| (mover.timetable(), core.start))
    }

    fn free_solid(&self, body: BodyId) -> Option<(ColliderId, Pose)> {
        let solid = self.level.parts(body_of(body)).find(|it| !it.is_sensor)?;
        (solid.kind == BodyKind::Kinematic && !self.movers.contains(solid.body))
            .then(|| (solid.id(), solid.pose))
    }

    fn parts(&self, body: BodyId) -> (Pose, Vec<Part>) {
        let parts = self.level.parts(body_of(body)).map(|it| Part {
            slot: it.entity.index_u32(),
            collider: it.id(),
            pose: it.pose,
            is_sensor: it.is_sensor,
        });
        (
            self.level
                .bodies
                .get(body_of(body))
                .map(|it| pose_of(it.position, it.rotation))
                .unwrap_or_default(),
            parts.collect(),
        )
    }

    fn bounds_at(&self, collider: ColliderId, pose: &Pose) -> Option<Bounds> {
        Some(self.level.collider(entity_of(collider))?.geometry().bounds_at(pose))
    }
}
