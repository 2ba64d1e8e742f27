//! Listing the colliders in a box, with their poses as queries see them.
//!
//! Fyrox has no overlap query and hides its physics sets, and a node's transform may be a step
//! ahead of physics, a step behind it, or garbled. But a shape cast offers every candidate to its
//! predicate, and then asks the cast shape a question in that candidate's own space. A shape that
//! notes the question and hits nothing learns both the list and the exact poses.
//!
//! Only the list rests on documented behaviour. Should parry stop asking that question, a pose is
//! taken from the nodes instead.

use std::cell::{Cell, RefCell};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use fyrox::core::algebra::Isometry3;
use fyrox::scene::collider::InteractionGroups;
use fyrox::scene::graph::physics::QueryFilter;
use ledge_core::collision::parry3d::bounding_volume::{Aabb, BoundingSphere};
use ledge_core::collision::parry3d::mass_properties::MassProperties;
use ledge_core::collision::parry3d::math::Pose as ParryPose;
use ledge_core::collision::parry3d::query::{
    PointProjection, PointQuery, Ray, RayCast, RayIntersection,
};
use ledge_core::collision::parry3d::shape::{FeatureId, Shape, ShapeType, SupportMap, TypedShape};
use ledge_core::{Bounds, Pose};

use crate::engine::collider_pose;
use crate::prelude::*;

/// Far from every collider, so that the cast reports no hit.
const FAR_AWAY: Vec3 = Vec3::new(0.0, 0.0, 1e9);

/// Visits each collider whose box meets `bounds`, that `groups` can meet and that `wanted` accepts.
pub(super) fn overlap_query(
    graph: &Graph,
    bounds: &Bounds,
    groups: Option<InteractionGroups>,
    wanted: impl Fn(Handle<Collider>, &Collider) -> bool,
    visit: impl FnMut(Handle<Collider>, Pose),
) {
    if (bounds.min() + bounds.max()).is_finite() {
        let cast = |shape: &dyn Shape, predicate: Predicate| {
            let filter =
                QueryFilter { groups, predicate: Some(predicate), ..QueryFilter::default() };
            let (origin, way) = (Isometry3::identity(), Vector3::z());
            graph.physics.cast_shape(graph, shape, &origin, &way, 1e-6, true, filter);
        };
        listen_to(cast, graph, bounds, wanted, visit);
    }
}

type Predicate<'a> = &'a dyn Fn(Handle<Node>, &Collider) -> bool;

fn listen_to(
    cast: impl FnOnce(&dyn Shape, Predicate),
    graph: &Graph,
    bounds: &Bounds,
    wanted: impl Fn(Handle<Collider>, &Collider) -> bool,
    visit: impl FnMut(Handle<Collider>, Pose),
) {
    let listener = Listener::new(Aabb::new(bounds.min(), bounds.max()));
    let (candidate, visit) = (Cell::new(None), RefCell::new(visit));
    let move_on_to = |next: Option<Handle<Collider>>| {
        let noted = listener.take_pose();
        if let Some(done) = candidate.replace(next) {
            visit.borrow_mut()(done, noted.unwrap_or_else(|| collider_pose(graph, done)));
        }
    };
    cast(&listener, &|handle, collider| {
        let is_wanted = wanted(handle.transmute(), collider);
        move_on_to(is_wanted.then_some(handle.transmute()));
        is_wanted
    });
    move_on_to(None);
}

/// The shape that is cast. Shapes must be `Sync`, so its cells are atomic, though only one thread sees them.
struct Listener {
    bounds: Aabb,
    /// Until there is one, questions are the broad phase's, in world space.
    has_candidate: AtomicBool,
    has_pose: AtomicBool,
    /// The bits of the world's position and rotation in the candidate's space.
    pose: [AtomicU32; 7],
}

impl Listener {
    fn new(bounds: Aabb) -> Self {
        Self { bounds, has_candidate: false.into(), has_pose: false.into(), pose: <_>::default() }
    }

    /// Notes the space that a question was asked in. Returns whether it was a candidate's.
    fn note(&self, &ParryPose { translation: at, rotation: turn, .. }: &ParryPose) -> bool {
        let numbers = [at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w];
        if !self.has_pose.load(Relaxed) {
            self.has_pose.store(true, Relaxed);
            self.pose.iter().zip(numbers).for_each(|(cell, it)| cell.store(it.to_bits(), Relaxed));
        }
        self.has_candidate.load(Relaxed)
    }

    /// The pose of the candidate before, as the next one is offered.
    fn take_pose(&self) -> Option<Pose> {
        let has_pose = self.has_pose.load(Relaxed);
        self.has_pose.store(false, Relaxed);
        self.has_candidate.store(true, Relaxed);
        let numbers = self.pose.each_ref().map(|it| f32::from_bits(it.load(Relaxed)));
        let (position, rotation) = (Vec3::from_slice(&numbers), Quat::from_slice(&numbers[3..]));
        has_pose.then(|| Pose { position, rotation }.inverse())
    }
}

/// Convex candidates ask this.
impl SupportMap for Listener {
    fn local_support_point(&self, _: Vec3) -> Vec3 {
        FAR_AWAY
    }

    fn support_point(&self, pose: &ParryPose, _: Vec3) -> Vec3 {
        self.note(pose);
        pose * FAR_AWAY
    }
}

impl Shape for Listener {
    /// Meshes, height fields and compounds ask this.
    fn compute_aabb(&self, pose: &ParryPose) -> Aabb {
        if self.note(pose) { Aabb::new(pose * FAR_AWAY, pose * FAR_AWAY) } else { self.bounds }
    }

    fn as_support_map(&self) -> Option<&dyn SupportMap> {
        Some(self)
    }

    fn compute_local_aabb(&self) -> Aabb {
        self.bounds
    }

    fn compute_local_bounding_sphere(&self) -> BoundingSphere {
        self.bounds.bounding_sphere()
    }

    fn clone_dyn(&self) -> Box<dyn Shape> {
        Box::new(Self::new(self.bounds))
    }

    fn scale_dyn(&self, _: Vec3, _: u32) -> Option<Box<dyn Shape>> {
        None
    }

    fn mass_properties(&self, _: f32) -> MassProperties {
        MassProperties::default()
    }

    fn shape_type(&self) -> ShapeType {
        ShapeType::Custom
    }

    fn as_typed_shape(&self) -> TypedShape<'_> {
        TypedShape::Custom(self)
    }

    fn ccd_thickness(&self) -> f32 {
        0.0
    }

    fn ccd_angular_thickness(&self) -> f32 {
        0.0
    }
}

impl RayCast for Listener {
    fn cast_local_ray_and_get_normal(&self, _: &Ray, _: f32, _: bool) -> Option<RayIntersection> {
        None
    }
}

impl PointQuery for Listener {
    fn project_local_point(&self, _: Vec3, _: bool) -> PointProjection {
        PointProjection::new(false, FAR_AWAY)
    }

    fn project_local_point_and_get_feature(&self, point: Vec3) -> (PointProjection, FeatureId) {
        (self.project_local_point(point, true), FeatureId::Unknown)
    }
}

#[cfg(test)]
mod tests {
    use fyrox::scene::base::BaseBuilder;
    use fyrox::scene::collider::ColliderBuilder;

    use super::*;

    #[test]
    fn a_cast_that_asks_in_another_order_still_lists_every_collider() {
        let mut graph = Graph::new();
        let colliders = [1.0, 2.0].map(|x| {
            let collider = ColliderBuilder::new(BaseBuilder::new()).build(&mut graph);
            graph[collider].set_position_xyz(x, 0.0, 0.0);
            collider
        });
        let bounds = Bounds::between(Vec3::ZERO, Vec3::ONE);
        // It asks for the box twice, and then nothing of any candidate.
        let cast = |shape: &dyn Shape, predicate: Predicate| {
            for _ in 0..2 {
                assert_eq!(shape.compute_aabb(&ParryPose::IDENTITY).maxs, Vec3::ONE);
            }
            assert!(colliders.iter().all(|&it| predicate(it.to_base(), &graph[it])));
        };
        let mut listed = Vec::new();
        listen_to(
            cast,
            &graph,
            &bounds,
            |_, _| true,
            |it, pose| listed.push((it, pose.position.x)),
        );
        assert_eq!(listed, [(colliders[0], 1.0), (colliders[1], 2.0)]);
    }
}
