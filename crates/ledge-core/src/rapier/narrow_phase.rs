//! Every query of a [`World`](crate::World), for a back end that only names the shapes in a box.

use std::cell::OnceCell;
use std::ops::Range;

use arrayvec::ArrayVec;
use glam::Vec3;

use super::Solid;
use super::parts::{Corners, Geometry, Kind};
use super::placement::Placement;
use crate::{Bounds, Capsule, Filter, FrameId, Hit, Marks, Pose, Rail, Surface, Volume};

/// With more colliders than this near a character, each query lists its own.
const MOST_COLLIDERS: usize = 16;
/// With more triangles than this near it, each query of a further mesh walks that mesh's tree.
const MOST_TRIANGLES: usize = 192;

/// The part of a back end that knows where its colliders are.
pub trait BroadPhase {
    /// One of its colliders.
    type Collider: NearbyCollider;

    /// Visits each collider and sensor that the character can meet and that may reach into
    /// `bounds`. The order is the same whatever the bounds, since it settles ties.
    fn colliders_in(&self, bounds: &Bounds, visit: impl FnMut(Self::Collider));

    /// What hits on a collider carry. It is asked only of those that a query comes near.
    fn surface(&self, collider: &Self::Collider) -> Surface;

    /// What a sensor is filled with.
    fn volume(&self, sensor: FrameId) -> Option<Volume>;

    /// The rail that a sensor holds.
    fn rail(&self, sensor: FrameId) -> Option<Rail<'_>>;
}

/// A collider as a [`BroadPhase`] lists it.
pub trait NearbyCollider {
    /// A box that holds it.
    fn bounds(&self) -> &Bounds;

    /// Whether it only senses.
    fn is_sensor(&self) -> bool;

    /// Its shape.
    fn geometry(&self) -> Geometry<'_>;

    /// Where that is.
    fn pose(&self) -> Pose;
}

/// Answers queries from the shapes that `broad_phase` names.
pub struct NarrowPhase<B: BroadPhase> {
    /// The back end.
    pub broad_phase: B,
    /// The bounds within which `nearby` is complete.
    focus: Option<Bounds>,
    nearby: ArrayVec<Listed<B::Collider>, MOST_COLLIDERS>,
    /// Those of the nearby meshes that are in the focus, gathered once for all of its queries.
    triangles: ArrayVec<Corners, MOST_TRIANGLES>,
}

struct Listed<C> {
    collider: C,
    /// Which of the gathered triangles are its own.
    triangles: Option<Range<u16>>,
    /// About half are never asked anything.
    placed: OnceCell<(Placement, Surface)>,
}

impl<C> Listed<C> {
    #[inline]
    fn new(collider: C) -> Self {
        Self { collider, triangles: None, placed: OnceCell::new() }
    }
}

impl<B: BroadPhase> NarrowPhase<B> {
    /// One with no focus.
    #[inline(always)]
    pub fn new(broad_phase: B) -> Self {
        Self { broad_phase, focus: None, nearby: ArrayVec::new(), triangles: ArrayVec::new() }
    }

    /// The colliders in the focus, or some of them.
    pub fn nearby(&self) -> impl Iterator<Item = &B::Collider> {
        self.nearby.iter().map(|listed| &listed.collider)
    }

    /// See [`World::cast_ray`](crate::World::cast_ray).
    #[inline]
    pub fn cast_ray(
        &self,
        origin: Vec3,
        direction: Vec3,
        range: f32,
        filter: &Filter,
    ) -> Option<Hit> {
        let bounds = Bounds::between(origin, origin + direction * range);
        self.first(bounds, range, filter, move |solid, range| {
            solid.cast_ray(origin, direction, range)
        })
    }

    /// See [`World::cast_capsule`](crate::World::cast_capsule).
    #[inline]
    pub fn cast_capsule(
        &self,
        capsule: Capsule,
        direction: Vec3,
        range: f32,
        filter: &Filter,
    ) -> Option<Hit> {
        let bounds = capsule.bounds().swept(direction * range);
        self.first(bounds, range, filter, move |solid, range| {
            solid.cast_capsule(capsule, direction, range)
        })
    }

    /// See [`World::contacts`](crate::World::contacts).
    #[inline]
    pub fn contacts(
        &self,
        capsule: Capsule,
        margin: f32,
        filter: &Filter,
        visit: &mut dyn FnMut(Hit),
    ) {
        self.each(capsule.inflated(margin).bounds(), false, |solid| {
            if filter.accepts(solid.surface()) {
                solid.contacts(capsule, margin, visit);
            }
        });
    }

    /// See [`World::sensors`](crate::World::sensors).
    #[inline]
    pub fn sensors(&self, capsule: Capsule, margin: f32, visit: &mut dyn FnMut(Hit)) {
        self.each(capsule.inflated(margin).bounds(), true, |sensor| {
            sensor.contacts(capsule, margin, visit)
        });
    }

    /// See [`World::volume_marks`](crate::World::volume_marks).
    #[inline]
    pub fn volume_marks(&self, point: Vec3) -> Marks {
        let mut marks = Marks::default();
        self.each(Bounds::at(point), true, |sensor| {
            if sensor.surface().marks != Marks::default() && sensor.contains(point) {
                marks = marks.or(sensor.surface().marks);
            }
        });
        marks
    }

    /// See [`World::volumes`](crate::World::volumes).
    #[inline]
    pub fn volumes(
        &self,
        origin: Vec3,
        direction: Vec3,
        length: f32,
        visit: &mut dyn FnMut(&Volume, [f32; 2]),
    ) {
        let end = origin + direction * length;
        self.each(Bounds::between(origin, end), true, |sensor| {
            if let Some(volume) = self.broad_phase.volume(sensor.surface().frame)
                && let Some(entry) = sensor.cast_ray(origin, direction, length)
                && let Some(exit) = sensor.cast_ray(end, -direction, length)
            {
                visit(&volume, [entry.distance, length - exit.distance]);
            }
        });
    }

    /// See [`World::rails`](crate::World::rails).
    #[inline]
    pub fn rails(&self, bounds: Bounds, visit: &mut dyn FnMut(&Rail, &Surface)) {
        self.each(bounds, true, |sensor| {
            if let Some(rail) = self.broad_phase.rail(sensor.surface().frame) {
                visit(&rail, sensor.surface());
            }
        });
    }

    /// See [`World::focus`](crate::World::focus).
    #[inline]
    pub fn focus(&mut self, bounds: Bounds) {
        self.nearby.clear();
        self.triangles.clear();
        let mut is_complete = true;
        self.broad_phase.colliders_in(&bounds, |collider| {
            is_complete &= self.nearby.try_push(Listed::new(collider)).is_ok();
        });
        self.focus = is_complete.then_some(bounds);
        for listed in &mut self.nearby {
            if matches!(listed.collider.geometry().0, Kind::Other(_)) {
                listed.triangles = gather(&listed.collider, &bounds, &mut self.triangles);
            }
        }
    }

    /// See [`World::open_space`](crate::World::open_space).
    #[inline]
    pub fn open_space(&self, core: Bounds) -> Option<Bounds> {
        let is_in_focus =
            |listed: &&Listed<_>| listed.triangles.as_ref().is_none_or(|own| !own.is_empty());
        let colliders = self.nearby.iter().filter(is_in_focus).map(|listed| &listed.collider);
        let mut solids = colliders.filter(|collider: &&B::Collider| !collider.is_sensor());
        solids.try_fold(self.focus?, |open, solid| open.short_of(solid.bounds(), &core))
    }

    #[inline(always)]
    fn solid<'s>(&'s self, listed: &'s Listed<B::Collider>) -> Solid<'s> {
        let Listed { collider, triangles, placed } = listed;
        let &(placement, surface) = placed
            .get_or_init(|| (Placement::new(&collider.pose()), self.broad_phase.surface(collider)));
        let geometry = match triangles {
            Some(own) => {
                Geometry(Kind::Triangles(&self.triangles[own.start.into()..own.end.into()]))
            }
            None => collider.geometry(),
        };
        Solid { geometry, placement, surface }
    }

    /// Visits the sensors, or else the solids, whose boxes meet `bounds`.
    #[inline(always)]
    fn each(&self, bounds: Bounds, sensors: bool, mut visit: impl FnMut(&Solid)) {
        if !self.focus.as_ref().is_some_and(|focus| focus.contains(&bounds)) {
            return self.each_afar(bounds, sensors, &mut visit);
        }
        for listed in &self.nearby {
            if listed.collider.is_sensor() == sensors && listed.collider.bounds().meets(&bounds) {
                visit(&self.solid(listed));
            }
        }
    }

    /// Serves the few queries that miss the focus.
    #[cold]
    fn each_afar(&self, bounds: Bounds, sensors: bool, visit: &mut dyn FnMut(&Solid)) {
        self.broad_phase.colliders_in(&bounds, |collider| {
            if collider.is_sensor() == sensors && collider.bounds().meets(&bounds) {
                visit(&self.solid(&Listed::new(collider)));
            }
        });
    }

    /// The nearest of the hits that `cast` finds within a distance.
    #[inline(always)]
    fn first(
        &self,
        bounds: Bounds,
        mut range: f32,
        filter: &Filter,
        cast: impl Fn(&Solid, f32) -> Option<Hit>,
    ) -> Option<Hit> {
        let mut first = None;
        self.each(
            bounds,
            false,
            #[inline(always)]
            |solid| {
                if filter.accepts(solid.surface())
                    && let Some(hit) = cast(solid, range)
                {
                    (range, first) = (hit.distance, Some(hit));
                }
            },
        );
        first
    }
}

/// Adds a mesh's triangles in `bounds` to `all`, and returns where. `None` if they do not fit.
#[inline(never)]
fn gather(
    collider: &impl NearbyCollider,
    bounds: &Bounds,
    all: &mut ArrayVec<Corners, MOST_TRIANGLES>,
) -> Option<Range<u16>> {
    let (start, mut fits) = (all.len(), true);
    let bounds = Placement::new(&collider.pose()).bounds(bounds);
    let is_mesh = collider.geometry().triangles_in(&bounds, |corners| {
        fits &= all.try_push(corners).is_ok();
        fits
    });
    if !fits {
        all.truncate(start);
    }
    (is_mesh && fits).then_some(start as u16..all.len() as u16)
}

impl<B: BroadPhase> std::fmt::Debug for NarrowPhase<B> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("NarrowPhase").field("focus", &self.focus).finish_non_exhaustive()
    }
}

/// Writes the methods of a `World` that its [`NarrowPhase`], in the field named, answers. That
/// leaves `frame` and `bulk`.
#[doc(hidden)]
#[macro_export]
macro_rules! narrow_phase_queries {
    ($field:tt) => {
        fn cast_ray(
            &self,
            origin: $crate::glam::Vec3,
            direction: $crate::glam::Vec3,
            range: f32,
            filter: &$crate::Filter,
        ) -> Option<$crate::Hit> {
            self.$field.cast_ray(origin, direction, range, filter)
        }

        fn cast_capsule(
            &self,
            capsule: $crate::Capsule,
            direction: $crate::glam::Vec3,
            range: f32,
            filter: &$crate::Filter,
        ) -> Option<$crate::Hit> {
            self.$field.cast_capsule(capsule, direction, range, filter)
        }

        fn contacts(
            &self,
            capsule: $crate::Capsule,
            margin: f32,
            filter: &$crate::Filter,
            visit: &mut dyn FnMut($crate::Hit),
        ) {
            self.$field.contacts(capsule, margin, filter, visit);
        }

        fn sensors(
            &self,
            capsule: $crate::Capsule,
            margin: f32,
            visit: &mut dyn FnMut($crate::Hit),
        ) {
            self.$field.sensors(capsule, margin, visit);
        }

        fn volume_marks(&self, point: $crate::glam::Vec3) -> $crate::Marks {
            self.$field.volume_marks(point)
        }

        fn volumes(
            &self,
            origin: $crate::glam::Vec3,
            direction: $crate::glam::Vec3,
            length: f32,
            visit: &mut dyn FnMut(&$crate::Volume, [f32; 2]),
        ) {
            self.$field.volumes(origin, direction, length, visit);
        }

        fn rails(
            &self,
            bounds: $crate::Bounds,
            visit: &mut dyn FnMut(&$crate::Rail, &$crate::Surface),
        ) {
            self.$field.rails(bounds, visit);
        }

        fn focus(&mut self, bounds: $crate::Bounds) {
            self.$field.focus(bounds);
        }

        fn open_space(&self, core: $crate::Bounds) -> Option<$crate::Bounds> {
            self.$field.open_space(core)
        }
    };
}
