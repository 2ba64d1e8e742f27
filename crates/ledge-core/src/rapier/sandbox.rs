//! Rapier's many sets in one value, for examples, tests and prototypes.

use glam::Vec3;
use rapier3d::prelude::*;

use super::ids::collider_id;
use super::sleep::sleep_only_at_rest;
use super::world::{Labels, RapierWorld};
use crate::collision::QueryCache;
use crate::{Capsule, LooseBody, World};

const GRAVITY: Vec3 = Vec3::new(0.0, -9.81, 0.0);

/// A whole rapier scene, with gravity along -Y.
#[derive(Default)]
pub struct Sandbox {
    /// The rigid bodies.
    pub bodies: RigidBodySet,
    /// The colliders.
    pub colliders: ColliderSet,
    /// The joints.
    pub joints: ImpulseJointSet,
    multibodies: MultibodyJointSet,
    islands: IslandManager,
    broad_phase: DefaultBroadPhase,
    narrow_phase: NarrowPhase,
    ccd: CCDSolver,
    pipeline: PhysicsPipeline,
    characters: Vec<RigidBodyHandle>,
    /// Each character's, by the index of its body.
    caches: Vec<Option<Box<QueryCache>>>,
    /// For a world that is no character's.
    spare_cache: QueryCache,
}

impl Sandbox {
    /// Adds a fixed box between two corners. Queries see it after the next step.
    pub fn add_block(&mut self, min: impl Into<Vec3>, max: impl Into<Vec3>) -> ColliderHandle {
        let (min, max) = (min.into(), max.into());
        let half = (max - min).abs() / 2.0;
        self.colliders
            .insert(ColliderBuilder::cuboid(half.x, half.y, half.z).translation((min + max) / 2.0))
    }

    /// Adds a body with one collider.
    pub fn add_body(
        &mut self,
        body: RigidBodyBuilder,
        collider: ColliderBuilder,
    ) -> (RigidBodyHandle, ColliderHandle) {
        let body = self.bodies.insert(body);
        (body, self.colliders.insert_with_parent(collider, body, &mut self.bodies))
    }

    /// Adds a body as a character needs it: dynamic, unrotated, weightless and frictionless. It
    /// [sleeps only at rest](sleep_only_at_rest), and needs no waking. `capsule` is relative to the
    /// soles.
    pub fn add_character(
        &mut self,
        feet: Vec3,
        capsule: Capsule,
    ) -> (RigidBodyHandle, ColliderHandle) {
        let body =
            RigidBodyBuilder::dynamic().translation(feet).lock_rotations().gravity_scale(0.0);
        let collider = ColliderBuilder::capsule_from_endpoints(
            capsule.spine[0],
            capsule.spine[1],
            capsule.radius,
        )
        .friction(0.0)
        .friction_combine_rule(CoefficientCombineRule::Min);
        let (body, collider) = self.add_body(body, collider);
        sleep_only_at_rest(&mut self.bodies[body]);
        self.characters.push(body);
        let index = body.into_raw_parts().0 as usize;
        self.caches.resize(self.caches.len().max(index + 1), None);
        self.caches[index].get_or_insert_default();
        (body, collider)
    }

    /// Removes a collider.
    pub fn remove(&mut self, collider: ColliderHandle) {
        self.colliders.remove(collider, &mut self.islands, &mut self.bodies, true);
    }

    /// Lets water, wind and local gravity act on a loose `body` in the coming step of `dt` seconds. It
    /// replaces any force that the body had.
    pub fn immerse(&mut self, body: RigidBodyHandle, labels: &dyn Labels, dt: f32) {
        let influence =
            self.loose_body(body).and_then(|it| it.influence(&self.world(Some(body), labels), dt));
        let Some(body) = self.bodies.get_mut(body) else { return };
        body.reset_forces(false);
        if let Some(influence) = influence {
            body.add_force(influence.force, true);
            body.set_angvel(influence.angular_velocity, true);
        }
    }

    /// A dynamic `body` as volumes and lanes need to know it.
    pub fn loose_body(&self, body: RigidBodyHandle) -> Option<LooseBody> {
        let body = self.bodies.get(body)?;
        let solids = body.colliders().iter().filter(|&&it| !self.colliders[it].is_sensor());
        let bulk = self.world(None, &()).bulk(collider_id(*solids.clone().next()?))?;
        let mut loose =
            LooseBody::new(bulk, body.mass(), solids.map(|&it| self.colliders[it].volume()).sum());
        (loose.centre, loose.gravity) = (body.center_of_mass(), GRAVITY * body.gravity_scale());
        (loose.velocity, loose.angular_velocity) = (body.linvel(), body.angvel());
        Some(loose)
    }

    /// Advances physics by `dt` seconds.
    pub fn step(&mut self, dt: f32) {
        self.wake_characters();
        self.pipeline.step(
            GRAVITY,
            &IntegrationParameters { dt, ..IntegrationParameters::default() },
            &mut self.islands,
            &mut self.broad_phase,
            &mut self.narrow_phase,
            &mut self.bodies,
            &mut self.colliders,
            &mut self.joints,
            &mut self.multibodies,
            &mut self.ccd,
            &(),
            &(),
        );
    }

    /// Wakes those that have been set moving with rapier's `wake_up` argument off.
    fn wake_characters(&mut self) {
        self.characters.retain(|&handle| {
            let Some(body) = self.bodies.get(handle) else { return false };
            let is_forced = body.user_force() != Vec3::ZERO || body.gravity_scale() != 0.0;
            if is_forced || (body.is_sleeping() && body.is_moving()) {
                self.bodies[handle].wake_up(true);
            }
            true
        });
    }

    /// Rapier's own queries.
    #[inline]
    pub fn queries(&self) -> QueryPipeline<'_> {
        let dispatcher = self.narrow_phase.query_dispatcher();
        self.broad_phase.as_query_pipeline(
            dispatcher,
            &self.bodies,
            &self.colliders,
            QueryFilter::default(),
        )
    }

    /// The scene as the character with the `own` body sees it.
    #[inline]
    pub fn world<'a>(
        &'a self,
        own: Option<RigidBodyHandle>,
        labels: &'a dyn Labels,
    ) -> RapierWorld<'a> {
        let cache =
            own.and_then(|own| self.caches.get(own.into_raw_parts().0 as usize)?.as_deref());
        RapierWorld::with_cache(&self.queries(), own, labels, cache.unwrap_or(&self.spare_cache))
    }
}

impl std::fmt::Debug for Sandbox {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter
            .debug_struct("Sandbox")
            .field("colliders", &self.colliders.len())
            .finish_non_exhaustive()
    }
}

/// A copy goes on just as the original does, as a rollback needs.
impl Clone for Sandbox {
    fn clone(&self) -> Self {
        Self {
            bodies: self.bodies.clone(),
            colliders: self.colliders.clone(),
            joints: self.joints.clone(),
            multibodies: self.multibodies.clone(),
            islands: self.islands.clone(),
            broad_phase: self.broad_phase.clone(),
            narrow_phase: self.narrow_phase.clone(),
            ccd: self.ccd.clone(),
            characters: self.characters.clone(),
            caches: self.caches.clone(),
            ..Self::default()
        }
    }
}
