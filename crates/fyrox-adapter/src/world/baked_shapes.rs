//! Keeping each baked shape for as long as physics keeps its own.
//!
//! Fyrox bakes a collider's shape once, and again only when the shape is set, which no script can
//! see. So a shape is made again when its sources' content changes. When they have only moved or
//! gone, a few rays ask physics whether it has followed. A graph has nowhere to keep the shapes, so
//! the thread does.

use std::cell::RefCell;
use std::sync::{Arc, LazyLock};

use fyrox::core::math::aabb::AxisAlignedBoundingBox;
use fyrox::fxhash::FxHashMap;
use fyrox::scene::base::SceneNodeId;
use fyrox::scene::collider::InteractionGroups;
use fyrox::scene::graph::physics::RayCastOptions;
use ledge_core::collision::{Geometry, Solid};
use ledge_core::rapier::rapier3d::prelude::{MassProperties, SharedShape};
use ledge_core::{Pose, Surface};

use super::bake::Ingredients;
use super::sources::{Glance, Source};
use crate::engine;
use crate::prelude::*;

/// Each use of a shape looks at this many of its sources, in turn, so that a level of a thousand
/// meshes costs no more than one of a few.
const SOURCES_PER_USE: usize = 2;
/// How many rays ask physics about a source.
const RAYS: u8 = 16;
/// Rays that end further apart than this, in metres, disagree. Fyrox's are not exact on hulls.
const SAME_HIT: f32 = 0.005;

/// A collider's shape.
#[derive(Clone)]
pub(super) struct Baked {
    pub shape: SharedShape,
    pub mass_at_unit_density: MassProperties,
}

/// Whichever thread first needs a shape bakes it, and any other waits for that.
type Baking = Arc<LazyLock<Option<Baked>, Box<dyn FnOnce() -> Option<Baked> + Send>>>;

struct Entry {
    baked: Baking,
    handle: Handle<Node>,
    sources: Vec<Option<Source>>,
    next_source: usize,
    is_in_use: bool,
}

/// Two copies of a scene share their ids, and a new node may have an old one's address.
type Key = (SceneNodeId, *const Collider);

#[derive(Default)]
struct Shapes {
    entries: FxHashMap<Key, Entry>,
    /// How many entries were left by the last clear-out.
    kept: usize,
}

thread_local! {
    static SHAPES: RefCell<Shapes> = RefCell::default();
}

fn key(collider: &Collider) -> Key {
    (collider.instance_id(), collider)
}

/// The shape of a collider that physics has at `pose`.
pub(super) fn get(graph: &Graph, collider: &Collider, pose: &Pose) -> Option<Baked> {
    SHAPES.with_borrow_mut(|shapes| {
        if let Some(entry) = shapes.entries.get_mut(&key(collider))
            && entry.is_current(graph, collider, pose)
        {
            entry.is_in_use = true;
            return (**entry.baked).clone();
        }
        (**shapes.insert(graph, collider, Ingredients::of(graph, collider))).clone()
    })
}

/// Begins to bake `colliders`, which physics is about to bake too, so that none costs a long tick when
/// it is first touched. The long ones are baked on another thread meanwhile.
pub(crate) fn bake_ahead(graph: &Graph, colliders: &[Handle<Collider>]) {
    let mut long = Vec::new();
    for collider in colliders.iter().filter_map(|&it| graph.try_get(it).ok()) {
        let ingredients = Ingredients::of(graph, collider);
        let is_quick = ingredients.is_quick();
        let baking = SHAPES.with_borrow_mut(|shapes| shapes.insert(graph, collider, ingredients));
        if is_quick { _ = LazyLock::force(&baking) } else { long.push(baking) }
    }
    if !long.is_empty() {
        let bake_all = move || long.iter().for_each(|it| _ = LazyLock::force(it));
        // A browser has no threads.
        if std::thread::Builder::new().spawn(bake_all.clone()).is_err() {
            bake_all();
        }
    }
}

/// Makes physics and Clamber take a mesh, polyhedron or terrain collider from its sources again.
/// Physics has the new shape after its next step. A running game does this itself, so it is for tools.
pub fn bake_again(graph: &mut Graph, collider: Handle<Collider>) {
    if let Ok(collider) = graph.try_get_mut(collider) {
        SHAPES.with_borrow_mut(|shapes| shapes.entries.remove(&key(collider)));
        engine::resend_shape(collider);
    }
}

impl Shapes {
    fn insert(&mut self, graph: &Graph, collider: &Collider, ingredients: Ingredients) -> Baking {
        if self.entries.len() >= 2 * self.kept {
            self.clear_out(graph);
        }
        let entry = Entry::new(graph, collider, ingredients);
        self.entries.entry(key(collider)).insert_entry(entry).get().baked.clone()
    }

    /// Drops the entries that are not of `graph`, and have not been used since the last time.
    fn clear_out(&mut self, graph: &Graph) {
        self.entries.retain(|&own, entry| {
            let is_here =
                graph.try_get_of_type(entry.handle).is_ok_and(|collider| key(collider) == own);
            std::mem::take(&mut entry.is_in_use) || is_here
        });
        self.kept = self.entries.len();
    }
}

impl Entry {
    fn new(graph: &Graph, collider: &Collider, ingredients: Ingredients) -> Self {
        let weighed =
            |shape: SharedShape| Baked { mass_at_unit_density: shape.mass_properties(1.0), shape };
        let baked: Baking =
            Arc::new(LazyLock::new(Box::new(move || ingredients.bake().map(weighed))));
        let sources =
            (0..Source::count(graph, collider)).map(|at| Source::read(graph, collider, at));
        let (handle, sources) = (collider.handle(), sources.collect());
        Self { baked, handle, sources, next_source: 0, is_in_use: true }
    }

    fn is_current(&mut self, graph: &Graph, collider: &Collider, pose: &Pose) -> bool {
        let count = self.sources.len();
        count == Source::count(graph, collider)
            && (0..count.min(SOURCES_PER_USE)).all(|_| {
                self.next_source = (self.next_source + 1) % count;
                let known = &mut self.sources[self.next_source];
                if known.map(|it| it.glance) == Glance::at(graph, collider, self.next_source) {
                    return true;
                }
                match (known, Source::read(graph, collider, self.next_source)) {
                    (None, now) => now.is_none(),
                    (Some(before), Some(now)) if now.glance.content != before.glance.content => {
                        false
                    }
                    (Some(before), Some(now)) if now.is_placed_as(before) => {
                        before.glance = now.glance;
                        true
                    }
                    (&mut Some(before), _) => self.agrees_with_physics(graph, pose, before.bounds),
                }
            })
    }

    /// Whether rays through `bounds`, or else all of the shape, end where they do in physics.
    fn agrees_with_physics(
        &self,
        graph: &Graph,
        pose: &Pose,
        bounds: Option<AxisAlignedBoundingBox>,
    ) -> bool {
        let Some(Baked { shape, .. }) = &**self.baked else { return false };
        let all = shape.compute_local_aabb();
        let (min, max) = bounds.map_or((all.mins, all.maxs), |it| (it.min.into(), it.max.into()));
        let (solid, reach) = (
            Solid::new(Geometry::of(shape), pose, Surface::new(<_>::default(), <_>::default())),
            min.distance(max),
        );
        let disagrees = |ray: &u8| {
            // Multiples of these irrational steps spread evenly.
            let spread = |steps: [f32; 3]| (Vec3::from(steps) * f32::from(*ray)).fract();
            let way = (spread([0.618, 0.414, 0.732]) - 0.5).normalize();
            let origin =
                pose.to_world(min + (max - min) * spread([0.819, 0.671, 0.550])) - way * reach;
            let own = solid.cast_ray(origin, way, 2.0 * reach).map(|hit| hit.distance);
            match (own, ray_in_physics(graph, self.handle, origin, way * 2.0 * reach)) {
                (Some(own), Some(theirs)) => (own - theirs).abs() > SAME_HIT,
                (own, theirs) => own != theirs,
            }
        };
        // One ray may graze an edge.
        (1..=RAYS).filter(disagrees).nth(1).is_none()
    }
}

/// How far along `motion` physics has `collider`.
fn ray_in_physics(
    graph: &Graph,
    collider: Handle<Node>,
    origin: Vec3,
    motion: Vec3,
) -> Option<f32> {
    let options = RayCastOptions {
        ray_origin: Vector3::from(origin).into(),
        ray_direction: motion.into(),
        max_len: motion.length(),
        groups: InteractionGroups::default(),
        sort_results: false,
    };
    let mut hits = Vec::new();
    graph.physics.cast_ray(options, &mut hits);
    hits.iter().find(|hit| hit.collider.to_base() == collider).map(|hit| hit.toi)
}
