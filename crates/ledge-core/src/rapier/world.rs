//! Scene queries on rapier's sets.

use glam::Vec3;
use rapier3d::parry::partitioning::{Bvh, BvhNode, TraversalAction};
use rapier3d::prelude::{
    Collider, ColliderHandle, ColliderSet, QueryPipeline, RigidBodyHandle, RigidBodySet,
};

use super::ids::{bodiless_id, body_id, collider_id, collider_of};
use super::sleep::is_a_characters;
use crate::collision::{Geometry, QueryCache, Scene, SceneCollider, SceneWorld, bulk_of};
use crate::{
    BodyKind, Bounds, Bulk, Carry, ColliderId, ColliderState, Pose, Rail, Surface, Volume,
};

/// What a game knows about its colliders and rapier does not. `()` knows nothing.
pub trait Labels {
    /// Amends how a collider appears in hits: its marks, or that it is a
    /// [`BodyKind::Character`] though Clamber did not make its body. A sensor's marks apply to the
    /// ledges inside it.
    fn surface(&self, _handle: ColliderHandle, _collider: &Collider, _surface: &mut Surface) {}

    /// Amends how a collider carries: a conveyor, a launch pad, ice, a material.
    fn collider_state(
        &self,
        _handle: ColliderHandle,
        _collider: &Collider,
        _state: &mut ColliderState,
    ) {
    }

    /// What a sensor is filled with. Its [motion](Volume::velocity) is then taken from its body.
    fn volume(&self, _handle: ColliderHandle, _sensor: &Collider) -> Option<Volume> {
        None
    }

    /// The rail that a sensor holds. A character takes hold from inside the sensor, so make that
    /// reach 2 m beyond the path on every side.
    fn rail(&self, _handle: ColliderHandle, _sensor: &Collider) -> Option<Rail<'_>> {
        None
    }
}

impl Labels for () {}

/// A rapier scene as one character sees it. Make one for each character on each tick.
///
/// A collider's layers are the memberships of its collision groups. What the groups of the
/// character's own collider keep it from touching, it does not see.
pub type RapierWorld<'a> = SceneWorld<'a, RapierScene<'a>>;

/// Rapier's sets, as a [`RapierWorld`] reads them.
pub struct RapierScene<'a> {
    tree: &'a Bvh,
    bodies: &'a RigidBodySet,
    colliders: &'a ColliderSet,
    labels: &'a dyn Labels,
    own: Option<RigidBodyHandle>,
    /// The first solid collider of the `own` body.
    capsule: Option<&'a Collider>,
}

/// A collider of a [`RapierScene`].
#[derive(Debug)]
pub struct Leaf<'a> {
    bounds: Bounds,
    handle: ColliderHandle,
    collider: &'a Collider,
    /// Reading a shape misses the cache. During the walk, that wait overlaps with others.
    geometry: Geometry<'a>,
}

impl SceneCollider for Leaf<'_> {
    #[inline]
    fn id(&self) -> ColliderId {
        collider_id(self.handle)
    }

    #[inline]
    fn bounds(&self) -> Bounds {
        self.bounds
    }

    #[inline]
    fn is_sensor(&self) -> bool {
        self.collider.is_sensor()
    }

    #[inline]
    fn geometry(&self) -> Geometry<'_> {
        self.geometry
    }

    #[inline]
    fn pose(&self) -> Pose {
        pose_of(self.collider)
    }
}

impl<'a> RapierScene<'a> {
    /// Visits the collider of a leaf of the tree, if the character can meet it. Out of line, so that
    /// the walk stays a small loop.
    #[inline(never)]
    fn visit_leaf(&self, leaf: u32, node: &BvhNode, visit: &mut impl FnMut(Leaf<'a>)) {
        let Some((collider, handle)) = self.colliders.get_unknown_gen(leaf) else { return };
        let is_own = self.own.is_some() && collider.parent() == self.own;
        if !is_own
            && collider.is_enabled()
            && self.capsule.is_none_or(|own| interact(own, collider))
        {
            let geometry = Geometry::of(collider.shared_shape());
            visit(Leaf { bounds: bounds_of(node), handle, collider, geometry });
        }
    }
}

#[inline]
fn bounds_of(node: &BvhNode) -> Bounds {
    Bounds::from_corners(node.mins(), node.maxs())
}

/// Whether physics lets two colliders meet. A sensor needs no solver.
#[inline]
fn interact(own: &Collider, other: &Collider) -> bool {
    own.collision_groups().test(other.collision_groups())
        && (own.solver_groups().test(other.solver_groups()) || other.is_sensor())
}

impl<'a> Scene for RapierScene<'a> {
    type Collider = Leaf<'a>;

    #[inline]
    fn colliders_in(&self, bounds: &Bounds, mut visit: impl FnMut(Leaf<'a>)) {
        let bounds = *bounds;
        self.tree.traverse(move |node| {
            if !bounds_of(node).meets(&bounds) {
                return TraversalAction::Prune;
            }
            if let Some(leaf) = node.leaf_data() {
                self.visit_leaf(leaf, node, &mut visit);
            }
            TraversalAction::Continue
        });
    }

    #[inline]
    fn surface(&self, leaf: &Leaf) -> Surface {
        let Leaf { handle, collider, .. } = *leaf;
        let parent = collider.parent();
        let mut surface =
            Surface::new(collider_id(handle), parent.map_or(bodiless_id(handle), body_id));
        surface.layers = collider.collision_groups().memberships.bits();
        surface.round = leaf.geometry.is_round();
        let body = parent.and_then(|body| self.bodies.get(body));
        surface.body_kind = match body.filter(|body| !body.is_fixed()) {
            None => BodyKind::Fixed,
            Some(body) if is_a_characters(body) => BodyKind::Character,
            Some(body) if body.is_dynamic() => BodyKind::Dynamic,
            Some(_) => BodyKind::Kinematic,
        };
        self.labels.surface(handle, collider, &mut surface);
        surface
    }

    fn collider(&self, id: ColliderId) -> Option<Leaf<'a>> {
        let collider = self.colliders.get(collider_of(id)).filter(|it| it.is_enabled())?;
        let geometry = Geometry::of(collider.shared_shape());
        Some(Leaf {
            bounds: geometry.bounds_at(&pose_of(collider)),
            handle: collider_of(id),
            collider,
            geometry,
        })
    }

    fn state(&self, &Leaf { handle, collider, .. }: &Leaf) -> Option<ColliderState> {
        let mut state = ColliderState::new(pose_of(collider));
        if let Some(body) =
            collider.parent().and_then(|body| self.bodies.get(body)).filter(|body| !body.is_fixed())
        {
            state.velocity = body.velocity_at_point(state.pose.position);
            state.angular_velocity = body.angvel();
            if body.is_dynamic() {
                (state.mass, state.carry) = (body.mass(), Carry::WithoutTurning);
            }
        }
        self.labels.collider_state(handle, collider, &mut state);
        Some(state)
    }

    fn bulk(&self, id: ColliderId) -> Option<Bulk> {
        let Self { bodies, colliders, .. } = *self;
        let handle = colliders.get(collider_of(id)).filter(|it| it.is_enabled())?.parent()?;
        let body = bodies.get(handle).filter(|body| body.is_dynamic())?;
        let parts = body.colliders().iter().filter_map(|&part| colliders.get(part));
        let parts =
            parts.filter(|part| part.is_enabled() && !part.is_sensor()).filter_map(|part| {
                let on_body = part.position_wrt_parent()?;
                Some((
                    Geometry::of(part.shared_shape()),
                    Pose { position: on_body.translation, rotation: on_body.rotation },
                ))
            });
        let pose = Pose { position: body.translation(), rotation: *body.rotation() };
        bulk_of(body_id(handle), &pose, parts)
    }

    fn volume(&self, id: ColliderId) -> Option<Volume> {
        let sensor = self.colliders.get(collider_of(id))?;
        let volume = self.labels.volume(collider_of(id), sensor)?;
        let body = sensor.parent().and_then(|body| self.bodies.get(body));
        let [velocity, angular_velocity] =
            body.filter(|body| !body.is_fixed()).map_or([Vec3::ZERO; 2], |it| {
                [it.velocity_at_point(sensor.translation()), it.angvel()]
            });
        Some(Volume { velocity, angular_velocity, ..volume })
    }

    fn rail(&self, id: ColliderId) -> Option<Rail<'_>> {
        self.labels.rail(collider_of(id), self.colliders.get(collider_of(id))?)
    }
}

impl<'a> RapierWorld<'a> {
    /// The scene behind `queries`, less the character's `own` body. The pipeline's own filter is
    /// not used: groups and layers do that job.
    #[inline(always)]
    pub fn new(
        queries: &QueryPipeline<'a>,
        own: Option<RigidBodyHandle>,
        labels: &'a dyn Labels,
    ) -> Self {
        Self::build(queries, own, labels, None)
    }

    /// The same, and quicker on meshes if it is given the same character's `cache` on each tick.
    #[inline(always)]
    pub fn with_cache(
        queries: &QueryPipeline<'a>,
        own: Option<RigidBodyHandle>,
        labels: &'a dyn Labels,
        cache: &'a QueryCache,
    ) -> Self {
        Self::build(queries, own, labels, Some(cache))
    }

    #[inline(always)]
    fn build(
        queries: &QueryPipeline<'a>,
        own: Option<RigidBodyHandle>,
        labels: &'a dyn Labels,
        cache: Option<&'a QueryCache>,
    ) -> Self {
        let QueryPipeline { bvh: tree, bodies, colliders, .. } = *queries;
        let attached = own.and_then(|own| bodies.get(own)).map_or(&[][..], |own| own.colliders());
        let capsule = attached
            .iter()
            .filter_map(|&handle| colliders.get(handle))
            .find(|collider| collider.is_enabled() && !collider.is_sensor());
        Self::over(RapierScene { tree, bodies, colliders, labels, own, capsule }, cache)
    }
}

impl std::fmt::Debug for RapierScene<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("RapierScene").field("own", &self.own).finish_non_exhaustive()
    }
}

#[inline]
fn pose_of(collider: &Collider) -> Pose {
    Pose { position: collider.position().translation, rotation: collider.position().rotation }
}
