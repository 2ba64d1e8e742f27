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
pub use ids::{body_id, collider_id, collider_of};
use ledge_core::collision::{QueryCache, Scene, SceneWorld};
use ledge_core::{BodyKind, Bounds, Bulk, ColliderId, ColliderState, Surface};
use nearby::Nearby;
use overlap_query::overlap_query;
pub use shapes::shape_of;
pub(crate) use shapes::{bounds_at, is_baked, primitive};
pub(crate) use sources::{Glance, Source};
pub use triangles::{Triangles, triangles_of};

use crate::prelude::*;
use crate::{Rail, Rope, Volume, engine, legs, rig};

/// Holds every level. Looking for one collider in all of it is slow, and rare.
const EVERYWHERE: f32 = 1e8;

/// A Fyrox scene as one character sees it. Make one for each batch of queries, with [`world_of`] or [`scenery_of`].
///
/// A collider's layers are the memberships of its collision groups. What the groups of the
/// character's own collider keep it from touching, it does not see.
pub type FyroxWorld<'a> = SceneWorld<'a, FyroxScene<'a>>;

/// A graph's colliders, as a [`FyroxWorld`] reads them.
#[derive(Clone, Copy)]
pub struct FyroxScene<'a> {
    graph: &'a Graph,
    own: Handle<Node>,
    capsule: Option<&'a Collider>,
    scenery_only: bool,
}

/// The world without the colliders of the `own` body, which may be no node.
#[inline]
pub fn world_of(graph: &Graph, own: Handle<Node>) -> FyroxWorld<'_> {
    SceneWorld::over(FyroxScene::new(graph, own), None)
}

/// The same world without any character, as a camera or a level tool wants it.
#[inline]
pub fn scenery_of(graph: &Graph, own: Handle<Node>) -> FyroxWorld<'_> {
    // A tool tries move after move in one place, as one character would.
    static CACHE: LazyLock<QueryCache> = LazyLock::new(QueryCache::default);
    SceneWorld::over(FyroxScene { scenery_only: true, ..FyroxScene::new(graph, own) }, Some(&CACHE))
}

/// The world of a body whose `capsule` is known.
#[inline(always)]
pub(crate) fn world_seen_by<'a>(
    graph: &'a Graph,
    own: Handle<Node>,
    capsule: Handle<Collider>,
    cache: Option<&'a QueryCache>,
) -> FyroxWorld<'a> {
    SceneWorld::over(scene_seen_by(graph, own, capsule), cache)
}

#[inline(always)]
pub(crate) fn scene_seen_by(
    graph: &Graph,
    own: Handle<Node>,
    capsule: Handle<Collider>,
) -> FyroxScene<'_> {
    FyroxScene { graph, own, capsule: graph.try_get(capsule).ok(), scenery_only: false }
}

impl<'a> FyroxScene<'a> {
    fn new(graph: &'a Graph, own: Handle<Node>) -> Self {
        scene_seen_by(graph, own, rig::capsule_of(graph, own).unwrap_or_default())
    }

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
            |nearby: &Nearby| !(self.scenery_only && nearby.body_kind() == BodyKind::Character);
        overlap_query(self.graph, bounds, None, wanted, |handle, pose| {
            Nearby::new(self.graph, handle, pose).filter(is_seen).into_iter().for_each(&mut visit);
        });
    }
}

impl<'a> Scene for FyroxScene<'a> {
    type Collider = Nearby<'a>;

    fn colliders_in(&self, bounds: &Bounds, visit: impl FnMut(Nearby<'a>)) {
        self.list(bounds, None, visit);
    }

    fn surface(&self, nearby: &Nearby) -> Surface {
        nearby.surface()
    }

    fn volume(&self, sensor: ColliderId) -> Option<ledge_core::Volume> {
        let sensor = collider_of(sensor);
        let (script, pose) =
            (Volume::of(self.graph, sensor)?, engine::collider_pose(self.graph, sensor));
        let body = self.graph.try_get_of_type(self.graph[sensor].parent()).ok()?;
        let mut volume = script.filling(&pose);
        [volume.velocity, volume.angular_velocity] =
            mass::motion_at(self.graph, body, pose.position);
        Some(volume)
    }

    fn rail(&self, sensor: ColliderId) -> Option<ledge_core::Rail<'_>> {
        let sensor = self.graph.try_get(collider_of(sensor)).ok()?;
        sensor.try_get_script().map(Rail::path).or_else(|| sensor.try_get_script().map(Rope::path))
    }

    fn collider(&self, id: ColliderId) -> Option<Nearby<'a>> {
        let collider = collider_of(id);
        self.graph.try_get(collider).ok()?;
        let origin = engine::collider_pose(self.graph, collider).position;
        let within = |margin| {
            let mut found = None;
            self.list(&Bounds::at(origin).inflated(margin), Some(collider), |nearby| {
                found = Some(nearby)
            });
            found
        };
        within(1.0).or_else(|| within(EVERYWHERE))
    }

    fn state(&self, nearby: &Nearby) -> Option<ColliderState> {
        nearby.collider_state(self.graph)
    }

    fn bulk(&self, id: ColliderId) -> Option<Bulk> {
        bulk::of(self.graph, collider_of(id))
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

impl std::fmt::Debug for FyroxScene<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("FyroxScene").field("own", &self.own).finish_non_exhaustive()
    }
}
