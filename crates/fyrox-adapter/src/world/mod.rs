//! Fyrox's physics behind the cores' query trait. It only names the shapes near a character, and
//! the cores' narrow phase does the rest.

mod bake;
mod baked_shapes;
mod bulk;
mod ids;
mod mass;
mod nearby;
mod overlap_query;
mod shapes;
mod sources;
mod triangles;

use std::sync::LazyLock;

pub(crate) use bake::mesh_triangles;
pub use bake::{mesh_to_collider, sources_of};
pub use baked_shapes::bake_again;
pub(crate) use baked_shapes::bake_ahead;
pub(crate) use bulk::loose_body;
use fyrox::scene::collider::{BitMask, InteractionGroups};
pub use ids::{body_id, collider_of, frame_id};
use ledge_core::rapier::{BroadPhase, NarrowPhase, QueryCache};
use ledge_core::{Bounds, Bulk, Frame, FrameId, Mobility, Surface, World};
use nearby::Nearby;
use overlap_query::overlap_query;
pub use shapes::shape_of;
pub(crate) use shapes::{bounds_at, primitive};
pub(crate) use sources::Source;
pub use triangles::{Triangles, triangles_of};

use crate::prelude::*;
use crate::{Character, Rail, Volume, engine, legs, rig};

/// Holds every level. Looking for one collider in all of it is slow, and rare.
const EVERYWHERE: f32 = 1e8;

/// A Fyrox scene as one character sees it. Make one for each batch of queries.
///
/// A collider's layers are the memberships of its collision groups. What the groups of the
/// character's own collider keep it from touching, it does not see.
pub struct FyroxWorld<'a>(NarrowPhase<'a, Scene<'a>>);

#[derive(Clone, Copy)]
struct Scene<'a> {
    graph: &'a Graph,
    own: Handle<Node>,
    capsule: Option<&'a Collider>,
    scenery_only: bool,
}

impl<'a> FyroxWorld<'a> {
    /// The scene without the colliders of the `own` body, which may be no node.
    #[inline]
    pub fn new(graph: &'a Graph, own: Handle<Node>) -> Self {
        let chosen = graph.try_get_script_of::<Character>(own).map(|character| *character.collider);
        let capsule = rig::solid_collider(graph, own, chosen.unwrap_or_default());
        Self::seen_by(graph, own, capsule.unwrap_or_default(), None)
    }

    /// The same, for a body whose collider is known.
    #[inline(always)]
    pub(crate) fn seen_by(
        graph: &'a Graph,
        own: Handle<Node>,
        capsule: Handle<Collider>,
        cache: Option<&'a QueryCache>,
    ) -> Self {
        let capsule = graph.try_get(capsule).ok();
        Self(NarrowPhase::new(Scene { graph, own, capsule, scenery_only: false }, cache))
    }

    /// The same without any character, as a camera or a level tool wants it.
    #[must_use]
    #[inline]
    pub fn without_characters(self) -> Self {
        // A tool tries move after move in one place, as one character would.
        static CACHE: LazyLock<QueryCache> = LazyLock::new(QueryCache::default);
        Self(NarrowPhase::new(Scene { scenery_only: true, ..self.0.broad_phase }, Some(&CACHE)))
    }
}

impl<'a> Scene<'a> {
    /// Whether physics lets the character meet `other`. A sensor needs no solver.
    fn interacts_with(&self, other: &Collider) -> bool {
        let meet = |a: InteractionGroups, b: InteractionGroups| {
            a.memberships.0 & b.filter.0 != 0 && b.memberships.0 & a.filter.0 != 0
        };
        self.capsule.is_none_or(|own| {
            meet(own.collision_groups(), other.collision_groups())
                && (meet(own.solver_groups(), other.solver_groups()) || other.is_sensor())
        })
    }

    fn list(
        &self,
        bounds: &Bounds,
        only: Option<Handle<Collider>>,
        mut visit: impl FnMut(Nearby<'a>),
    ) {
        let wanted = |handle, collider: &Collider| {
            collider.parent() != self.own
                && only.is_none_or(|only| only == handle)
                && self.interacts_with(collider)
                && !legs::are(collider)
        };
        let is_seen =
            |nearby: &Nearby| !(self.scenery_only && nearby.mobility() == Mobility::Character);
        overlap_query(self.graph, bounds, None, wanted, |handle, pose| {
            Nearby::new(self.graph, handle, pose).filter(is_seen).into_iter().for_each(&mut visit);
        });
    }
}

impl<'a> BroadPhase for Scene<'a> {
    type Collider = Nearby<'a>;

    fn colliders_in(&self, bounds: &Bounds, visit: impl FnMut(Nearby<'a>)) {
        self.list(bounds, None, visit);
    }

    fn surface(&self, nearby: &Nearby) -> Surface {
        nearby.surface()
    }

    fn volume(&self, sensor: FrameId) -> Option<ledge_core::Volume> {
        let sensor = collider_of(sensor);
        Volume::of(self.graph, sensor).map(|volume| volume.filling(self.graph, sensor))
    }

    fn rail(&self, sensor: FrameId) -> Option<ledge_core::Rail<'_>> {
        self.graph.try_get(collider_of(sensor)).ok()?.try_get_script().map(Rail::path)
    }
}

impl World for FyroxWorld<'_> {
    ledge_core::narrow_phase_queries!(0);

    fn frame(&self, id: FrameId) -> Option<Frame> {
        let (scene, collider) = (&self.0.broad_phase, collider_of(id));
        if let Some(nearby) = self.0.nearby().find(|nearby| nearby.handle == collider) {
            return nearby.frame(scene.graph);
        }
        scene.graph.try_get(collider).ok()?;
        let origin = engine::collider_pose(scene.graph, collider).position;
        let within = |margin| {
            let (bounds, mut frame) = (Bounds::at(origin).inflated(margin), None);
            scene.list(&bounds, Some(collider), |nearby| frame = nearby.frame(scene.graph));
            frame
        };
        within(1.0).or_else(|| within(EVERYWHERE))
    }

    fn bulk(&self, id: FrameId) -> Option<Bulk> {
        bulk::of(self.0.broad_phase.graph, collider_of(id))
    }
}

/// Visits the parent of each solid collider that may reach into `bounds`.
pub(crate) fn bodies_in(graph: &Graph, bounds: &Bounds, mut visit: impl FnMut(Handle<Node>)) {
    overlap_query(graph, bounds, None, |_, it| !it.is_sensor(), |it, _| visit(graph[it].parent()));
}

/// Whether physics lets `collider`, which is within `bounds`, meet any of `layers`.
pub(crate) fn physics_filter_meets(
    graph: &Graph,
    collider: Handle<Collider>,
    bounds: &Bounds,
    layers: u32,
) -> bool {
    let (groups, mut meets) = (InteractionGroups::new(BitMask(layers), BitMask(u32::MAX)), false);
    overlap_query(graph, bounds, Some(groups), |other, _| other == collider, |_, _| meets = true);
    meets
}

impl std::fmt::Debug for FyroxWorld<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let own = &self.0.broad_phase.own;
        formatter.debug_struct("FyroxWorld").field("own", own).finish_non_exhaustive()
    }
}
