//! Listing the colliders in a box, with their poses as queries see them.
//!
//! Fyrox has no overlap query and hides its physics sets, and a node's transform may be a step
//! ahead of physics, a step behind it, or garbled. But a shape cast offers every candidate to its
//! predicate, and then asks the cast shape a question in that candidate's own space. A shape that
//! notes the question and hits nothing learns both the list and the exact poses.

use std::cell::{Cell, RefCell};
use std::sync::Mutex;

use fyrox::core::algebra::Isometry3;
use fyrox::scene::graph::physics::QueryFilter;
use ledge_core::rapier::rapier3d::parry::bounding_volume::{Aabb, BoundingSphere};
use ledge_core::rapier::rapier3d::parry::mass_properties::MassProperties;
use ledge_core::rapier::rapier3d::parry::math::Pose as ParryPose;
use ledge_core::rapier::rapier3d::parry::query::{
    PointProjection, PointQuery, Ray, RayCast, RayIntersection,
};
use ledge_core::rapier::rapier3d::parry::shape::{
    FeatureId, Shape, ShapeType, SupportMap, TypedShape,
};
use ledge_core::{Bounds, Pose};

use crate::prelude::*;

/// Further than any level reaches. The spy claims to be there, and leaving.
const FAR_AWAY: Vec3 = Vec3::new(0.0, 0.0, 1e9);

/// Visits each collider whose box meets `bounds` and that `wanted` accepts.
pub(super) fn survey(
    graph: &Graph,
    bounds: &Bounds,
    wanted: impl Fn(Handle<Collider>, &Collider) -> bool,
    visit: impl FnMut(Handle<Collider>, Pose),
) {
    let spy = Spy { bounds: Aabb::new(bounds.min(), bounds.max()), notes: Mutex::default() };
    let (candidate, visit) = (Cell::new(Handle::NONE), RefCell::new(visit));
    let finish_candidate = || {
        if let Some(pose) = spy.take_pose() {
            visit.borrow_mut()(candidate.get(), pose);
        }
    };
    let predicate = |handle: Handle<Node>, collider: &Collider| {
        finish_candidate();
        candidate.set(handle.transmute());
        wanted(candidate.get(), collider)
    };
    let filter = QueryFilter { predicate: Some(&predicate), ..QueryFilter::default() };
    graph.physics.cast_shape(
        graph,
        &spy,
        &Isometry3::identity(),
        &Vector3::z(),
        1e-6,
        true,
        filter,
    );
    finish_candidate();
}

struct Spy {
    bounds: Aabb,
    /// Shapes must be `Sync`, so this cannot be a `Cell`.
    notes: Mutex<Notes>,
}

#[derive(Default)]
struct Notes {
    /// The first question is the broad phase's, in world space. The rest are candidates'.
    has_shown_bounds: bool,
    world_in_candidate: Option<ParryPose>,
}

impl Spy {
    /// Notes the space that a question was asked in. Returns whether it was a candidate's.
    fn note(&self, pose: &ParryPose) -> bool {
        self.notes.lock().is_ok_and(|mut notes| {
            let is_candidate = std::mem::replace(&mut notes.has_shown_bounds, true);
            notes.world_in_candidate = is_candidate.then_some(*pose);
            is_candidate
        })
    }

    fn take_pose(&self) -> Option<Pose> {
        let pose = self.notes.lock().ok()?.world_in_candidate.take()?;
        Some(Pose { position: pose.translation, rotation: pose.rotation }.inverse())
    }
}

/// Convex candidates ask this.
impl SupportMap for Spy {
    fn local_support_point(&self, _: Vec3) -> Vec3 {
        FAR_AWAY
    }

    fn support_point(&self, pose: &ParryPose, _: Vec3) -> Vec3 {
        self.note(pose);
        pose * FAR_AWAY
    }
}

impl Shape for Spy {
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
        Box::new(Self { bounds: self.bounds, notes: Mutex::default() })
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

impl RayCast for Spy {
    fn cast_local_ray_and_get_normal(&self, _: &Ray, _: f32, _: bool) -> Option<RayIntersection> {
        None
    }
}

impl PointQuery for Spy {
    fn project_local_point(&self, _: Vec3, _: bool) -> PointProjection {
        PointProjection::new(false, FAR_AWAY)
    }

    fn project_local_point_and_get_feature(&self, point: Vec3) -> (PointProjection, FeatureId) {
        (self.project_local_point(point, true), FeatureId::Unknown)
    }
}
