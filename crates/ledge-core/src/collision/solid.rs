//! The three queries against one shape.

use glam::Vec3;

use super::convex::Probe;
use super::geometry::Geometry;
use super::placement::Placement;
use super::sweep::Sweep;
use super::target::Target;
use crate::{Capsule, Hit, Pose, Surface};

/// One shape in the world, with exact queries that never allocate.
#[derive(Clone, Copy)]
pub struct Solid<'a> {
    pub(super) geometry: Geometry<'a>,
    pub(super) placement: Placement,
    pub(super) surface: Surface,
}

impl<'a> Solid<'a> {
    /// `geometry` at `pose`. Its hits carry `surface`.
    #[inline]
    pub fn new(geometry: Geometry<'a>, pose: &Pose, surface: Surface) -> Self {
        Self { geometry, placement: Placement::new(pose), surface }
    }

    /// What its hits carry.
    pub fn surface(&self) -> &Surface {
        &self.surface
    }

    /// Whether `point` is inside. A triangle mesh has no inside.
    pub fn contains(&self, point: Vec3) -> bool {
        self.target().contains(point.into())
    }

    /// See [`crate::World::cast_ray`].
    pub fn cast_ray(&self, origin: Vec3, direction: Vec3, range: f32) -> Option<Hit> {
        let ray = Sweep::new(Probe::sphere(origin.into(), 0.0), direction, range);
        Some(self.target().cast::<true>(&ray)?.on(&self.surface))
    }

    /// See [`crate::World::cast_capsule`].
    pub fn cast_capsule(&self, capsule: Capsule, direction: Vec3, range: f32) -> Option<Hit> {
        let sweep = Sweep::new(Probe::of(&capsule), direction, range);
        Some(self.target().cast::<false>(&sweep)?.on(&self.surface))
    }

    /// See [`crate::World::contacts`].
    pub fn contacts(&self, capsule: Capsule, margin: f32, visit: &mut dyn FnMut(Hit)) {
        self.target()
            .contacts(&Probe::of(&capsule), margin, &mut |gap| visit(gap.on(&self.surface)));
    }

    fn target(&self) -> Target<'_> {
        Target { geometry: self.geometry, placement: &self.placement }
    }
}

impl std::fmt::Debug for Solid<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Solid").field("surface", &self.surface).finish_non_exhaustive()
    }
}
