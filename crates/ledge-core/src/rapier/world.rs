//! Scene queries on rapier's sets.

use arrayvec::ArrayVec;
use glam::Vec3;
use rapier3d::parry::partitioning::{Bvh, TraversalAction};
use rapier3d::prelude::{
    Collider, ColliderHandle, ColliderSet, QueryPipeline, RigidBodyHandle, RigidBodySet,
    RigidBodyType, ShapeType,
};

use super::Solid;
use crate::{
    BodyId, Bounds, Capsule, Carry, Filter, Frame, FrameId, Hit, Marks, Mobility, Pose, Surface,
    World,
};

/// With more colliders than this near a character, each query walks the tree on its own.
const MOST_NEARBY: usize = 16;

/// The id by which hits name a collider.
pub fn frame_id(collider: ColliderHandle) -> FrameId {
    let (index, generation) = collider.into_raw_parts();
    FrameId(u64::from(generation) << 32 | u64::from(index))
}

/// The collider that a hit names.
pub fn collider_handle(id: FrameId) -> ColliderHandle {
    ColliderHandle::from_raw_parts(id.0 as u32, (id.0 >> 32) as u32)
}

/// The id by which hits name a body.
pub fn body_id(body: RigidBodyHandle) -> BodyId {
    let (index, generation) = body.into_raw_parts();
    BodyId(u64::from(generation) << 32 | u64::from(index))
}

/// What a game knows about its colliders and rapier does not. `()` knows nothing.
pub trait Labels {
    /// Amends how a collider appears in hits: its marks, or that it is a character. A sensor's
    /// marks apply to the ledges inside it.
    fn surface(&self, _collider: &Collider, _surface: &mut Surface) {}

    /// Amends how a collider carries: a conveyor, a launch pad, a platform that does not turn.
    fn frame(&self, _id: FrameId, _frame: &mut Frame) {}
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
    solid: Solid<'a>,
    sensor: bool,
}

/// Leaves of the tree, with their bounds.
type Leaves = ArrayVec<(u32, Bounds), MOST_NEARBY>;

impl<'a> Scene<'a> {
    #[inline]
    fn walk(&self, bounds: &Bounds, mut visit: impl FnMut(Nearby<'a>)) {
        let mut leaves = Leaves::new();
        self.tree.traverse(|node| {
            let within = Bounds { min: node.mins().into(), max: node.maxs().into() };
            if !within.meets(bounds) {
                return TraversalAction::Prune;
            }
            if let Some(leaf) = node.leaf_data() {
                leaves.push((leaf, within));
                if leaves.is_full() {
                    self.drain(&mut leaves, &mut visit);
                }
            }
            TraversalAction::Continue
        });
        self.drain(&mut leaves, &mut visit);
    }

    /// Most of the cost is cache misses on colliders and their shapes. Fetching a batch in a short
    /// loop lets those overlap, and staying out of line keeps the walk of the tree small.
    #[inline(never)]
    fn drain(&self, leaves: &mut Leaves, visit: &mut impl FnMut(Nearby<'a>)) {
        let mut fetched = ArrayVec::<_, MOST_NEARBY>::new();
        for (leaf, bounds) in leaves.iter() {
            if let Some((collider, handle)) = self.colliders.get_unknown_gen(*leaf)
                && (self.own.is_none() || collider.parent() != self.own)
                && collider.is_enabled()
            {
                fetched.push((collider, handle, bounds, collider.shape()));
            }
        }
        for &(collider, handle, &bounds, shape) in &fetched {
            let solid = Solid::new(shape, &pose_of(collider), self.surface(handle, collider));
            visit(Nearby { bounds, solid, sensor: collider.is_sensor() });
        }
        drop(fetched);
        leaves.clear();
    }

    #[inline]
    fn surface(&self, handle: ColliderHandle, collider: &Collider) -> Surface {
        let parent = collider.parent();
        let mut surface =
            Surface::new(frame_id(handle), body_id(parent.unwrap_or(RigidBodyHandle::invalid())));
        surface.layers = collider.collision_groups().memberships.bits();
        surface.round =
            matches!(collider.shape().shape_type(), ShapeType::Ball | ShapeType::Capsule);
        surface.mobility =
            match parent.and_then(|body| self.bodies.get(body)).map(|body| body.body_type()) {
                None | Some(RigidBodyType::Fixed) => Mobility::Fixed,
                Some(RigidBodyType::Dynamic) => Mobility::Loose,
                Some(_) => Mobility::Driven,
            };
        self.labels.surface(collider, &mut surface);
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

    #[inline]
    fn each(&self, bounds: Bounds, mut visit: impl FnMut(&Nearby<'a>)) {
        if self.focus.is_some_and(|focus| focus.contains(&bounds)) {
            self.nearby.iter().filter(|nearby| nearby.bounds.meets(&bounds)).for_each(visit);
        } else {
            self.scene.walk(&bounds, |nearby| visit(&nearby));
        }
    }

    /// The nearest of the hits that `cast` finds within a reach.
    #[inline]
    fn first(
        &self,
        bounds: Bounds,
        mut reach: f32,
        filter: &Filter,
        cast: impl Fn(&Solid, f32) -> Option<Hit>,
    ) -> Option<Hit> {
        let mut first = None;
        self.each(bounds, |nearby| {
            if !nearby.sensor
                && filter.accepts(nearby.solid.surface())
                && let Some(hit) = cast(&nearby.solid, reach)
            {
                (reach, first) = (hit.distance, Some(hit));
            }
        });
        first
    }
}

#[inline]
fn pose_of(collider: &Collider) -> Pose {
    Pose { position: collider.position().translation, rotation: collider.position().rotation }
}

impl World for RapierWorld<'_> {
    fn cast_ray(&self, origin: Vec3, direction: Vec3, reach: f32, filter: &Filter) -> Option<Hit> {
        let bounds = Bounds::between(origin, origin + direction * reach);
        self.first(bounds, reach, filter, |solid, reach| solid.cast_ray(origin, direction, reach))
    }

    fn cast_capsule(
        &self,
        capsule: Capsule,
        direction: Vec3,
        reach: f32,
        filter: &Filter,
    ) -> Option<Hit> {
        let bounds = capsule.bounds().swept(direction * reach);
        self.first(bounds, reach, filter, |solid, reach| {
            solid.cast_capsule(capsule, direction, reach)
        })
    }

    fn contacts(&self, capsule: Capsule, margin: f32, filter: &Filter, visit: &mut dyn FnMut(Hit)) {
        self.each(capsule.inflated(margin).bounds(), |nearby| {
            if !nearby.sensor && filter.accepts(nearby.solid.surface()) {
                nearby.solid.contacts(capsule, margin, visit);
            }
        });
    }

    fn frame(&self, id: FrameId) -> Option<Frame> {
        let Scene { bodies, colliders, labels, .. } = self.scene;
        let collider =
            colliders.get(collider_handle(id)).filter(|collider| collider.is_enabled())?;
        let mut frame = Frame::new(pose_of(collider));
        if let Some(body) =
            collider.parent().and_then(|body| bodies.get(body)).filter(|body| !body.is_fixed())
        {
            frame.velocity = body.velocity_at_point(frame.pose.position);
            frame.spin = body.angvel();
            if body.is_dynamic() {
                (frame.mass, frame.carry) = (body.mass(), Carry::WithoutTurning);
            }
        }
        labels.frame(id, &mut frame);
        Some(frame)
    }

    fn volume_marks(&self, point: Vec3) -> Marks {
        let mut marks = Marks::default();
        self.each(Bounds::between(point, point), |nearby| {
            if nearby.sensor && nearby.solid.contains(point) {
                marks = marks.or(nearby.solid.surface().marks);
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
}
