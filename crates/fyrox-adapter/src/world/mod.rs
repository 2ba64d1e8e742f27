//! Fyrox's physics behind the cores' query trait.

mod baked;
mod found;
mod ids;
mod spy;

use std::borrow::Cow;

use found::Found;
pub use ids::{body_id, collider_of, frame_id};
use ledge_core::{Bounds, Capsule, Filter, Frame, FrameId, Hit, Marks, Mobility, World};

use crate::prelude::*;

/// Holds every level. Looking for one collider in all of it is slow, and rare.
const EVERYWHERE: f32 = 1e8;
const USUAL_NEARBY: usize = 4;

/// A Fyrox scene as one character sees it. Make one for each batch of queries.
///
/// A collider's layers are the memberships of its collision groups.
pub struct FyroxWorld<'a> {
    graph: &'a Graph,
    own: Handle<Node>,
    scenery_only: bool,
    /// The bounds within which `nearby` is complete.
    focus: Option<Bounds>,
    nearby: Vec<Found<'a>>,
}

impl<'a> FyroxWorld<'a> {
    /// The scene without the colliders of the `own` body, which may be no node.
    pub fn new(graph: &'a Graph, own: Handle<Node>) -> Self {
        Self { graph, own, scenery_only: false, focus: None, nearby: Vec::new() }
    }

    /// The same without any character, as a camera or a level tool wants it.
    #[must_use]
    pub fn without_characters(self) -> Self {
        Self { scenery_only: true, focus: None, ..self }
    }

    fn survey(&self, bounds: &Bounds, only: Option<Handle<Collider>>) -> Vec<Found<'a>> {
        let mut found = Vec::with_capacity(USUAL_NEARBY);
        let wanted = |handle, collider: &Collider| {
            collider.parent() != self.own && only.is_none_or(|only| only == handle)
        };
        let is_seen =
            |found: &Found| !(self.scenery_only && found.surface.mobility == Mobility::Character);
        if (bounds.min() + bounds.max()).is_finite() {
            spy::survey(self.graph, bounds, wanted, |handle, pose| {
                if let Some(one) = Found::new(self.graph, handle, pose).filter(is_seen) {
                    found.push(one);
                }
            });
        }
        found
    }

    /// The colliders that a query within `bounds` may find, and perhaps more.
    #[inline]
    fn around(&self, bounds: &Bounds) -> Cow<'_, [Found<'a>]> {
        if self.focus.as_ref().is_some_and(|focus| focus.contains(bounds)) {
            Cow::Borrowed(&self.nearby)
        } else {
            Cow::Owned(self.survey(bounds, None))
        }
    }

    #[inline]
    fn first(
        &self,
        bounds: Bounds,
        mut range: f32,
        filter: &Filter,
        cast: impl Fn(&Found, f32) -> Option<Hit>,
    ) -> Option<Hit> {
        let mut first = None;
        for found in self.around(&bounds).iter() {
            if range > 0.0
                && found.may_block(&bounds, filter)
                && let Some(hit) = cast(found, range)
            {
                (range, first) = (hit.distance, Some(hit));
            }
        }
        first
    }
}

impl World for FyroxWorld<'_> {
    fn cast_ray(&self, origin: Vec3, direction: Vec3, range: f32, filter: &Filter) -> Option<Hit> {
        let bounds = Bounds::between(origin, origin + direction * range);
        self.first(bounds, range, filter, |found, range| found.cast_ray(origin, direction, range))
    }

    fn cast_capsule(
        &self,
        capsule: Capsule,
        direction: Vec3,
        range: f32,
        filter: &Filter,
    ) -> Option<Hit> {
        let bounds = capsule.bounds().swept(direction * range);
        self.first(bounds, range, filter, |found, range| {
            found.cast_capsule(capsule, direction, range)
        })
    }

    fn contacts(&self, capsule: Capsule, margin: f32, filter: &Filter, visit: &mut dyn FnMut(Hit)) {
        let bounds = capsule.inflated(margin).bounds();
        for found in self.around(&bounds).iter().filter(|found| found.may_block(&bounds, filter)) {
            found.contacts(capsule, margin, visit);
        }
    }

    fn frame(&self, id: FrameId) -> Option<Frame> {
        if let Some(found) = self.nearby.iter().find(|found| found.surface.frame == id) {
            return (!found.is_sensor).then(|| found.frame());
        }
        let collider = collider_of(id);
        self.graph.try_get(collider).ok().filter(|collider| !collider.is_sensor())?;
        let origin = crate::engine::collider_pose(self.graph, collider).position;
        let around = |margin| {
            self.survey(&Bounds::between(origin, origin).inflated(margin), Some(collider)).pop()
        };
        around(1.0).or_else(|| around(EVERYWHERE)).map(|found| found.frame())
    }

    fn volume_marks(&self, point: Vec3) -> Marks {
        let around = self.around(&Bounds::between(point, point));
        let is_marked = |found: &&Found| found.is_sensor && found.surface.marks != Marks::default();
        let volumes = around.iter().filter(is_marked).filter(|volume| volume.contains(point));
        volumes.fold(Marks::default(), |marks, volume| marks.or(volume.surface.marks))
    }

    fn focus(&mut self, bounds: Bounds) {
        (self.nearby, self.focus) = (self.survey(&bounds, None), Some(bounds));
    }

    fn open_space(&self, core: Bounds) -> Option<Bounds> {
        let mut solids = self.nearby.iter().filter(|found| !found.is_sensor);
        solids.try_fold(self.focus?, |open, solid| open.short_of(solid.bounds()?, &core))
    }
}

impl std::fmt::Debug for FyroxWorld<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("FyroxWorld").field("own", &self.own).finish_non_exhaustive()
    }
}
