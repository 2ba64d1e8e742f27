//! Scene queries on rapier's sets.

use std::cell::OnceCell;

use arrayvec::ArrayVec;
use glam::Vec3;
use rapier3d::parry::partitioning::{Bvh, TraversalAction};
use rapier3d::prelude::{
    Collider, ColliderHandle, ColliderSet, QueryPipeline, RigidBodyHandle, RigidBodySet,
    RigidBodyType,
};

use super::ids::{bodiless_id, body_id, collider_of, frame_id};
use super::solid::{Geometry, Solid};
use crate::{
    Bounds, Capsule, Carry, Filter, Frame, FrameId, Hit, Marks, Mobility, Pose, Surface, World,
};

/// With more colliders than this near a character, each query walks the tree on its own.
const MOST_NEARBY: usize = 16;

/// What a game knows about its colliders and rapier does not. `()` knows nothing.
pub trait Labels {
    /// Amends how a collider appears in hits: its marks, or that it is a
    /// [`Mobility::Character`] rather than a loose body. A sensor's marks apply to the ledges
    /// inside it.
    fn surface(&self, _handle: ColliderHandle, _collider: &Collider, _surface: &mut Surface) {}

    /// Amends how a collider carries: a conveyor, a launch pad, a platform that does not turn.
    fn frame(&self, _handle: ColliderHandle, _collider: &Collider, _frame: &mut Frame) {}
}

impl Labels for () {}

/// A rapier scene as one character sees it. Make one for each character on each tick.
///
/// A collider's layers are the memberships of its collision groups.
pub struct RapierWorld<'a> {
    scene: Scene<'a>,
    /// The bounds within which `nearby` is complete.
    focus: Option<Bounds>,
    nearby: ArrayVec<Nearby<'a>, MOST_NEARBY>,
}

struct Scene<'a> {
    tree: &'a Bvh,
    bodies: &'a RigidBodySet,
    colliders: &'a ColliderSet,
    labels: &'a dyn Labels,
    own: Option<RigidBodyHandle>,
}

struct Nearby<'a> {
    bounds: Bounds,
    handle: ColliderHandle,
    collider: &'a Collider,
    /// Reading a shape misses the cache. During the walk, that wait overlaps with others.
    geometry: Geometry<'a>,
    /// About half are never asked anything.
    solid: OnceCell<Solid<'a>>,
}

impl<'a> Scene<'a> {
    #[inline]
    fn walk(&self, bounds: &Bounds, mut visit: impl FnMut(Nearby<'a>)) {
        self.tree.traverse(|node| {
            let within = Bounds::from_corners(node.mins(), node.maxs());
            if !within.meets(bounds) {
                return TraversalAction::Prune;
            }
            if let Some(nearby) = node.leaf_data().and_then(|leaf| self.leaf(leaf, within)) {
                visit(nearby);
            }
            TraversalAction::Continue
        });
    }

    /// The collider of a leaf of the tree, unless it is disabled or the character's own.
    #[inline]
    fn leaf(&self, leaf: u32, bounds: Bounds) -> Option<Nearby<'a>> {
        let (collider, handle) = self.colliders.get_unknown_gen(leaf)?;
        let is_own = self.own.is_some() && collider.parent() == self.own;
        (!is_own && collider.is_enabled()).then(|| {
            let geometry = Geometry::of(collider.shape());
            Nearby { bounds, handle, collider, geometry, solid: OnceCell::new() }
        })
    }

    /// Serves the few queries that miss the focus. It visits in the same order, so ties fall alike.
    #[cold]
    fn each_afar(&self, bounds: Bounds, sensors: bool, visit: &mut dyn FnMut(&Solid<'a>)) {
        self.walk(&bounds, |nearby| {
            if nearby.collider.is_sensor() == sensors {
                visit(self.solid(&nearby));
            }
        });
    }

    #[inline]
    fn solid<'n>(&self, nearby: &'n Nearby<'a>) -> &'n Solid<'a> {
        nearby.solid.get_or_init(|| {
            Solid::placed(nearby.geometry, &pose_of(nearby.collider), self.surface(nearby))
        })
    }

    #[inline]
    fn surface(&self, nearby: &Nearby) -> Surface {
        let Nearby { handle, collider, .. } = *nearby;
        let parent = collider.parent();
        let mut surface =
            Surface::new(frame_id(handle), parent.map_or(bodiless_id(handle), body_id));
        surface.layers = collider.collision_groups().memberships.bits();
        surface.round = nearby.geometry.is_round();
        surface.mobility =
            match parent.and_then(|body| self.bodies.get(body)).map(|body| body.body_type()) {
                None | Some(RigidBodyType::Fixed) => Mobility::Fixed,
                Some(RigidBodyType::Dynamic) => Mobility::Loose,
                Some(_) => Mobility::Driven,
            };
        self.labels.surface(handle, collider, &mut surface);
        surface
    }
}

impl<'a> RapierWorld<'a> {
    /// The scene behind `queries`, less the character's `own` body. The pipeline's own filter is
    /// not used: layers do that job.
    #[inline]
    pub fn new(
        queries: &QueryPipeline<'a>,
        own: Option<RigidBodyHandle>,
        labels: &'a dyn Labels,
    ) -> Self {
        let QueryPipeline { bvh: tree, bodies, colliders, .. } = *queries;
        let scene = Scene { tree, bodies, colliders, labels, own };
        Self { scene, focus: None, nearby: ArrayVec::new() }
    }

    /// The sensors, or else the solids, whose boxes meet `bounds`, if the focus holds them all.
    #[inline]
    fn near(&self, bounds: Bounds, sensors: bool) -> Option<impl Iterator<Item = &Solid<'a>>> {
        self.focus.as_ref().filter(|focus| focus.contains(&bounds))?;
        let is_met = move |nearby: &&Nearby| {
            nearby.bounds.meets(&bounds) && nearby.collider.is_sensor() == sensors
        };
        Some(self.nearby.iter().filter(is_met).map(|nearby| self.scene.solid(nearby)))
    }

    #[inline]
    fn each(&self, bounds: Bounds, sensors: bool, mut visit: impl FnMut(&Solid<'a>)) {
        match self.near(bounds, sensors) {
            Some(near) => near.for_each(visit),
            None => self.scene.each_afar(bounds, sensors, &mut visit),
        }
    }

    #[inline]
    fn first(
        &self,
        bounds: Bounds,
        range: f32,
        filter: &Filter,
        cast: impl Fn(&Solid, f32) -> Option<Hit>,
    ) -> Option<Hit> {
        if let Some(near) = self.near(bounds, false) {
            return first_of(near, range, filter, cast);
        }
        let mut first: Option<Hit> = None;
        self.scene.each_afar(bounds, false, &mut |solid| {
            let range = first.map_or(range, |hit| hit.distance);
            first = first_of([solid], range, filter, &cast).or(first);
        });
        first
    }
}

/// The nearest of the hits that `cast` finds within a distance.
#[inline]
fn first_of<'s, 'a: 's>(
    solids: impl IntoIterator<Item = &'s Solid<'a>>,
    mut range: f32,
    filter: &Filter,
    cast: impl Fn(&Solid, f32) -> Option<Hit>,
) -> Option<Hit> {
    let mut first = None;
    for solid in solids {
        if filter.accepts(solid.surface())
            && let Some(hit) = cast(solid, range)
        {
            (range, first) = (hit.distance, Some(hit));
        }
    }
    first
}

impl std::fmt::Debug for RapierWorld<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("RapierWorld").field("own", &self.scene.own).finish_non_exhaustive()
    }
}

#[inline]
fn pose_of(collider: &Collider) -> Pose {
    Pose { position: collider.position().translation, rotation: collider.position().rotation }
}

impl World for RapierWorld<'_> {
    fn cast_ray(&self, origin: Vec3, direction: Vec3, range: f32, filter: &Filter) -> Option<Hit> {
        let bounds = Bounds::between(origin, origin + direction * range);
        self.first(bounds, range, filter, move |solid, range| {
            solid.cast_ray(origin, direction, range)
        })
    }

    fn cast_capsule(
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

    fn contacts(&self, capsule: Capsule, margin: f32, filter: &Filter, visit: &mut dyn FnMut(Hit)) {
        self.each(capsule.inflated(margin).bounds(), false, |solid| {
            if filter.accepts(solid.surface()) {
                solid.contacts(capsule, margin, visit);
            }
        });
    }

    fn frame(&self, id: FrameId) -> Option<Frame> {
        let Scene { bodies, colliders, labels, .. } = self.scene;
        let collider = colliders.get(collider_of(id)).filter(|collider| collider.is_enabled())?;
        let mut frame = Frame::new(pose_of(collider));
        if let Some(body) =
            collider.parent().and_then(|body| bodies.get(body)).filter(|body| !body.is_fixed())
        {
            frame.velocity = body.velocity_at_point(frame.pose.position);
            frame.angular_velocity = body.angvel();
            if body.is_dynamic() {
                (frame.mass, frame.carry) = (body.mass(), Carry::WithoutTurning);
            }
        }
        labels.frame(collider_of(id), collider, &mut frame);
        Some(frame)
    }

    fn volume_marks(&self, point: Vec3) -> Marks {
        let mut marks = Marks::default();
        self.each(Bounds::between(point, point), true, |sensor| {
            if sensor.contains(point) {
                marks = marks.or(sensor.surface().marks);
            }
        });
        marks
    }

    fn focus(&mut self, bounds: Bounds) {
        self.nearby.clear();
        let mut complete = true;
        self.scene.walk(&bounds, |found| complete &= self.nearby.try_push(found).is_ok());
        self.focus = complete.then_some(bounds);
    }

    fn open_space(&self, core: Bounds) -> Option<Bounds> {
        let mut solids = self.nearby.iter().filter(|nearby| !nearby.collider.is_sensor());
        solids.try_fold(self.focus?, |open, solid| open.short_of(&solid.bounds, &core))
    }
}
