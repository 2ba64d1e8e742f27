//! A [`Controller`] on rapier 0.32.

use std::sync::Arc;

use float_core::FloatingCapsule;
use glam::Vec3;
use ledge_core::ColliderId;
use ledge_core::rapier::rapier3d::prelude::*;
use ledge_core::rapier::{Labels, QueryCache, RapierWorld, collider_of, sleep_only_at_rest};

use crate::command::Command;
use crate::controller::Controller;
use crate::input::Input;
use crate::settings::Tuning;

/// How physics treats the body that follows a controller.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ProxyKind {
    /// Physics pushes it, and rapier's own sensors and contact events see it.
    #[default]
    Dynamic,
    /// Physics never moves it, and works out no contacts between it and the level.
    Kinematic,
}

/// The rigid body and the collider that follow a character's commands.
#[derive(Clone, Copy, Debug)]
pub struct Proxy {
    body: RigidBodyHandle,
    collider: ColliderHandle,
    /// The capsule and the up that the collider was last fitted to.
    fitted: Option<(FloatingCapsule, Vec3)>,
}

impl Proxy {
    /// Adds a body with its origin at the soles, `feet`. It never turns, and has no gravity or friction.
    pub fn new(
        kind: ProxyKind,
        feet: Vec3,
        tuning: &Tuning,
        bodies: &mut RigidBodySet,
        colliders: &mut ColliderSet,
    ) -> Self {
        let body = match kind {
            ProxyKind::Dynamic => RigidBodyBuilder::dynamic(),
            ProxyKind::Kinematic => RigidBodyBuilder::kinematic_velocity_based(),
        };
        let mut body = body.translation(feet).lock_rotations().gravity_scale(0.0).build();
        sleep_only_at_rest(&mut body);
        let [low, high] = tuning.capsule().spine(Vec3::ZERO, Vec3::Y);
        let collider = ColliderBuilder::capsule_from_endpoints(low, high, tuning.capsule().radius)
            .mass_properties(point_mass(tuning.mass()))
            .friction(0.0)
            .friction_combine_rule(CoefficientCombineRule::Min);
        let body = bodies.insert(body);
        Self::adopt(body, colliders.insert_with_parent(collider, body, bodies))
    }

    /// One for a `body` and a `collider` of your own, which are set up as [`Proxy::new`] describes. The first command
    /// makes that body [sleep only at rest](sleep_only_at_rest).
    pub fn adopt(body: RigidBodyHandle, collider: ColliderHandle) -> Self {
        Self { body, collider, fitted: None }
    }

    /// The rigid body.
    pub fn body(&self) -> RigidBodyHandle {
        self.body
    }

    /// Its capsule.
    pub fn collider(&self) -> ColliderHandle {
        self.collider
    }

    /// Carries out a `command`: it moves the body, fits the capsule, pushes loose bodies and moves a load.
    /// Whatever has been removed from the sets is passed over.
    #[inline]
    pub fn apply(
        &mut self,
        command: &Command,
        bodies: &mut RigidBodySet,
        colliders: &mut ColliderSet,
    ) {
        // A body that is woken on every step never sleeps, and is costly beside a mesh.
        let is_idle = |body: &RigidBody| command.velocity == Vec3::ZERO && !body.is_moving();
        if (command.relocate || !bodies.get(self.body).is_some_and(is_idle))
            && let Some(body) = bodies.get_mut(self.body)
        {
            body.set_linvel(command.velocity, true);
            if command.relocate {
                body.set_translation(command.feet, true);
            }
        }
        if self.fitted.is_none()
            && let Some(body) = bodies.get_mut(self.body)
        {
            sleep_only_at_rest(body);
        }
        let wanted = (command.capsule, command.up);
        if self.fitted.replace(wanted) != Some(wanted)
            && let Some(collider) = colliders.get_mut(self.collider)
        {
            let [low, high] = command.capsule.spine(Vec3::ZERO, command.up);
            collider.set_shape(SharedShape::capsule(low, high, command.capsule.radius));
        }

        if let Some(load) = command.load
            && let Some(body) = body_of(load.collider, bodies, colliders)
        {
            body.set_linvel(load.velocity, true);
            body.set_angvel(load.angular_velocity, true);
            body.enable_ccd(load.hands.is_none());
        }
        for push in command.pushes() {
            if let Some(body) = body_of(push.collider, bodies, colliders) {
                body.apply_impulse_at_point(push.impulse, push.point, true);
            }
        }
    }

    /// The same for a kinematic body whose controller does not observe it, as in a game over a network. The body gets to the command's `feet`
    /// in the step of `dt`, wherever it was.
    pub fn follow(
        &mut self,
        command: &Command,
        bodies: &mut RigidBodySet,
        colliders: &mut ColliderSet,
        dt: f32,
    ) {
        self.apply(command, bodies, colliders);
        if let Some(body) = bodies.get_mut(self.body).filter(|_| !command.relocate) {
            if let Some(start) = command.fresh_start(body.translation(), dt) {
                body.set_translation(start, true);
            }
            body.set_linvel(command.velocity_from(body.translation(), dt), true);
        }
    }
}

/// The body never turns, and with no inertia each physics step has less to work out.
fn point_mass(mass: f32) -> MassProperties {
    MassProperties::new(Vec3::ZERO, mass, Vec3::ZERO)
}

fn body_of<'a>(
    collider: ColliderId,
    bodies: &'a mut RigidBodySet,
    colliders: &ColliderSet,
) -> Option<&'a mut RigidBody> {
    bodies.get_mut(colliders.get(collider_of(collider))?.parent()?)
}

/// A controller with its body in a rapier scene. Before each physics step, call [`step`](Self::step) and then
/// [`apply`](Self::apply).
#[derive(Clone, Debug)]
pub struct RapierCharacter {
    /// The character.
    pub controller: Controller,
    proxy: Proxy,
    cache: Arc<QueryCache>,
    /// The mass that its collider was last given.
    mass: f32,
    /// The latest command has yet to be carried out.
    is_pending: bool,
}

impl RapierCharacter {
    /// Adds a body of this `kind` for the `controller`.
    pub fn new(
        controller: Controller,
        kind: ProxyKind,
        bodies: &mut RigidBodySet,
        colliders: &mut ColliderSet,
    ) -> Self {
        let proxy = Proxy::new(kind, controller.feet(), controller.tuning(), bodies, colliders);
        let mass = controller.tuning().mass();
        Self { controller, proxy, cache: Arc::default(), mass, is_pending: false }
    }

    /// Its body and its collider.
    pub fn proxy(&self) -> Proxy {
        self.proxy
    }

    /// The scene without its own body, as a camera or a pose needs it.
    pub fn world<'a>(
        &self,
        queries: &QueryPipeline<'a>,
        labels: &'a dyn Labels,
    ) -> RapierWorld<'a> {
        RapierWorld::new(queries, Some(self.proxy.body), labels)
    }

    /// Advances the controller by `dt` seconds. It only reads the scene, so a crowd can be stepped on many threads.
    /// Rapier's `queries` see a collider only after a physics step, so take one of those first.
    #[inline]
    pub fn step(
        &mut self,
        input: &Input,
        queries: &QueryPipeline,
        labels: &dyn Labels,
        dt: f32,
    ) -> &Command {
        if let Some(body) = queries.bodies.get(self.proxy.body) {
            self.controller.observe(body.translation(), body.linvel());
        }
        self.is_pending = true;
        let mut world =
            RapierWorld::with_cache(queries, Some(self.proxy.body), labels, &self.cache);
        self.controller.step(input, &mut world, dt)
    }

    /// Carries out the latest step's command, once.
    #[inline]
    pub fn apply(&mut self, bodies: &mut RigidBodySet, colliders: &mut ColliderSet) {
        if let Some(command) = self.controller.command().filter(|_| self.is_pending) {
            self.proxy.apply(command, bodies, colliders);
        }
        let mass = self.controller.tuning().mass();
        if std::mem::replace(&mut self.mass, mass) != mass
            && let Some(collider) = colliders.get_mut(self.proxy.collider)
        {
            collider.set_mass_properties(point_mass(mass));
        }
        self.is_pending = false;
    }
}
