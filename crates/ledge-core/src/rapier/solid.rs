//! The three queries against one parry shape.

use glam::{Vec3, Vec3A};
use rapier3d::parry::shape::Shape;

use super::convex::{self, Block, Convex, LocalHit, Probe};
use super::geometry::{Geometry, Kind};
use super::parts::{Query, ask_parts};
use super::placement::Placement;
use super::sweep::Sweep;
use crate::{Capsule, Hit, Pose, Surface};

/// A hit that is met head on counts as this many metres nearer than one that is only grazed. So a
/// face wins over the edge of its neighbour, and the order of the triangles does not matter.
const TIE: f32 = 1e-4;

/// A parry shape in the world, with exact queries that never allocate.
///
/// It serves any back end that can name the shapes near a character.
#[derive(Clone, Copy)]
pub struct Solid<'a> {
    pub(super) geometry: Geometry<'a>,
    pub(super) placement: Placement,
    pub(super) surface: Surface,
}

impl<'a> Solid<'a> {
    /// `shape` at `pose`. Its hits carry `surface`.
    #[inline]
    pub fn new(shape: &'a dyn Shape, pose: &Pose, surface: Surface) -> Self {
        Self { geometry: Geometry::of(shape), placement: Placement::new(pose), surface }
    }

    /// A box at `pose`.
    #[inline]
    pub fn block(half_extents: Vec3, pose: &Pose, surface: Surface) -> Self {
        Self { geometry: Geometry::block(half_extents), placement: Placement::new(pose), surface }
    }

    /// What its hits carry.
    pub fn surface(&self) -> &Surface {
        &self.surface
    }

    /// Whether `point` is inside. A triangle mesh has no inside.
    pub fn contains(&self, point: Vec3) -> bool {
        struct Contains(bool);
        impl Query for Contains {
            fn ask(&mut self, part: &impl Convex, sweep: &mut Sweep, _: &Placement) {
                self.0 |= part.contains(sweep.probe.start);
            }
        }
        self.ask(Probe::sphere(self.placement.point(point), 0.0), Vec3A::Y, 0.0, Contains(false)).0
    }

    /// See [`crate::World::cast_ray`].
    #[inline(always)]
    pub fn cast_ray(&self, origin: Vec3, direction: Vec3, range: f32) -> Option<Hit> {
        let (origin, direction) = (self.placement.point(origin), self.placement.vector(direction));
        match self.geometry.0 {
            Kind::Block(half) => self.hit(Block(half.into()).cast_ray(origin, direction, range)),
            _ => self.first::<true>(Probe::sphere(origin, 0.0), direction, range),
        }
    }

    /// See [`crate::World::cast_capsule`].
    #[inline(always)]
    pub fn cast_capsule(&self, capsule: Capsule, direction: Vec3, range: f32) -> Option<Hit> {
        let (probe, direction) = (self.placement.probe(&capsule), self.placement.vector(direction));
        match self.geometry.0 {
            Kind::Block(half) => {
                self.hit(Block(half.into()).cast_capsule(&probe, direction, range))
            }
            _ => self.first::<false>(probe, direction, range),
        }
    }

    /// See [`crate::World::contacts`].
    #[inline]
    pub fn contacts(&self, capsule: Capsule, margin: f32, visit: &mut dyn FnMut(Hit)) {
        let probe = self.placement.probe(&capsule.inflated(margin));
        let query = Contacts { radius: capsule.radius, margin, surface: self.surface, visit };
        self.ask(probe, Vec3A::Y, 0.0, query);
    }

    /// Out of line, so that the path for boxes stays small.
    #[inline(never)]
    fn first<const RAY: bool>(&self, probe: Probe, direction: Vec3A, range: f32) -> Option<Hit> {
        let query = First::<RAY> { surface: self.surface, score: f32::INFINITY, hit: None };
        self.ask(probe, direction, range, query).hit
    }

    #[inline]
    fn ask<Q: Query>(&self, probe: Probe, direction: Vec3A, range: f32, mut query: Q) -> Q {
        let mut sweep = Sweep { probe, direction, range };
        ask_parts(self.geometry, &mut sweep, &self.placement, &mut query);
        query
    }

    #[inline(always)]
    fn hit(&self, hit: Option<LocalHit>) -> Option<Hit> {
        hit.map(|hit| self.placement.hit(hit, self.surface))
    }
}

/// The first hit of a ray, or else of a capsule.
struct First<const RAY: bool> {
    surface: Surface,
    /// How near the hit so far counts as.
    score: f32,
    hit: Option<Hit>,
}

impl<const RAY: bool> Query for First<RAY> {
    #[inline]
    fn ask(&mut self, part: &impl Convex, sweep: &mut Sweep, placement: &Placement) {
        let Sweep { probe, direction, range } = *sweep;
        let hit = if RAY {
            part.cast_ray(probe.start, direction, range)
        } else {
            part.cast_capsule(&probe, direction, range)
        };
        let Some(hit) = hit else { return };
        let score = hit.distance + TIE * (1.0 + hit.normal.dot(direction)).max(0.0);
        if score > self.score {
            return;
        }
        let hit = placement.hit(hit, self.surface);
        let order = |hit: &Hit| (hit.distance, hit.point.to_array(), hit.normal.to_array());
        if score < self.score || self.hit.is_some_and(|first| order(&hit) < order(&first)) {
            (self.hit, self.score, sweep.range) = (Some(hit), score, range.min(score));
        }
    }
}

/// The gap to each part within `margin`. The sweep's capsule includes that margin.
struct Contacts<'v> {
    radius: f32,
    margin: f32,
    surface: Surface,
    visit: &'v mut dyn FnMut(Hit),
}

impl Query for Contacts<'_> {
    #[inline]
    fn ask(&mut self, part: &impl Convex, sweep: &mut Sweep, placement: &Placement) {
        if !part.may_be_within(&sweep.probe) {
            return;
        }
        let hit = convex::gap(part, &Probe { radius: self.radius, ..sweep.probe });
        if hit.distance < self.margin {
            (self.visit)(placement.hit(hit, self.surface));
        }
    }
}

impl std::fmt::Debug for Solid<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Solid").field("surface", &self.surface).finish_non_exhaustive()
    }
}
