//! Noting the casts that a tick makes.

use std::cell::RefCell;

use crate::{
    Bounds, Bulk, Capsule, ColliderId, ColliderState, Filter, Hit, Marks, Rail, Surface, Volume,
    World,
};
use glam::Vec3;

/// One cast. A ray is a capsule of no size.
#[derive(Clone, Copy, Debug)]
pub struct Cast {
    /// What was cast, where it began.
    pub shape: Capsule,
    /// How far that went.
    pub motion: Vec3,
    /// What stopped it.
    pub hit: Option<Hit>,
}

/// A world that answers as another does, and keeps a list.
pub struct Recorder<'a> {
    world: &'a mut dyn World,
    casts: RefCell<&'a mut Vec<Cast>>,
}

impl<'a> Recorder<'a> {
    /// One that asks a `world`, and lists its `casts` in place of those that were there.
    pub fn new(world: &'a mut dyn World, casts: &'a mut Vec<Cast>) -> Self {
        casts.clear();
        Self { world, casts: RefCell::new(casts) }
    }

    fn note(&self, shape: Capsule, direction: Vec3, range: f32, hit: Option<Hit>) -> Option<Hit> {
        self.casts.borrow_mut().push(Cast {
            shape,
            motion: direction * hit.map_or(range, |hit| hit.distance),
            hit,
        });
        hit
    }
}

/// It tells of no open space, so that every sweep is made and can be drawn.
impl World for Recorder<'_> {
    fn cast_ray(&self, origin: Vec3, direction: Vec3, range: f32, filter: &Filter) -> Option<Hit> {
        self.note(
            Capsule::sphere(origin, 0.0),
            direction,
            range,
            self.world.cast_ray(origin, direction, range, filter),
        )
    }

    fn cast_capsule(
        &self,
        capsule: Capsule,
        direction: Vec3,
        range: f32,
        filter: &Filter,
    ) -> Option<Hit> {
        self.note(
            capsule,
            direction,
            range,
            self.world.cast_capsule(capsule, direction, range, filter),
        )
    }

    fn contacts(&self, capsule: Capsule, margin: f32, filter: &Filter, visit: &mut dyn FnMut(Hit)) {
        self.world.contacts(capsule, margin, filter, visit);
    }

    fn collider_state(&self, id: ColliderId) -> Option<ColliderState> {
        self.world.collider_state(id)
    }

    fn sensors(&self, capsule: Capsule, margin: f32, visit: &mut dyn FnMut(Hit)) {
        self.world.sensors(capsule, margin, visit);
    }

    fn volume_marks(&self, point: Vec3) -> Marks {
        self.world.volume_marks(point)
    }

    fn volumes(
        &self,
        origin: Vec3,
        direction: Vec3,
        length: f32,
        visit: &mut dyn FnMut(&Volume, [f32; 2]),
    ) {
        self.world.volumes(origin, direction, length, visit);
    }

    fn rails(&self, bounds: Bounds, visit: &mut dyn FnMut(&Rail, &Surface)) {
        self.world.rails(bounds, visit);
    }

    fn bulk(&self, id: ColliderId) -> Option<Bulk> {
        self.world.bulk(id)
    }

    fn focus(&mut self, bounds: Bounds) {
        self.world.focus(bounds);
    }
}

impl std::fmt::Debug for Recorder<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Recorder").field("casts", &self.casts).finish_non_exhaustive()
    }
}
