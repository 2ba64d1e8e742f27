//! The lift alone.

use fyrox::scene::rigidbody::RigidBodyType;
use ledge_core::{Ground, Probes};
use player_fsm::{Hover, Profile, Settings, Tuning};

use crate::engine::{self, WarmUp};
use crate::prelude::*;
use crate::report::Once;
use crate::settings::{BodySettings, LiftSettings, Mask};

use crate::{SetupError, legs, profiles, rig, upkeep};

/// Floats a body over steps and slopes, for a game with movement code of its own.
///
/// Put it on a rigid body whose origin is at the soles, with a collider as its child. On the ground
/// it owns the vertical velocity and nothing else. Add upward velocity to jump: the lift lets go,
/// and the body's own gravity acts until it lands. Up is against the scene's gravity.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "27e9f5b3-8c60-4d1a-93f2-b4a7d0c68e02")]
#[visit(optional)]
pub struct FloatingBody {
    /// The collider to size. If unset, it is the body's first solid one.
    #[component(include)]
    pub collider: InheritableVariable<Handle<Collider>>,
    /// The size of the body.
    pub body: BodySettings,
    /// How it floats.
    pub lift: LiftSettings,
    /// The collision layers that it stands on.
    pub ground_layers: InheritableVariable<Mask>,
    /// The steepest ground that holds it up (°).
    #[reflect(min_value = 0.0, max_value = 80.0)]
    pub max_slope: InheritableVariable<f32>,
    /// The body's own gravity scale, which is switched off while the lift holds it.
    #[reflect(hidden)]
    held_gravity: Option<f32>,
    #[reflect(hidden)]
    #[visit(skip)]
    live: Live,
    #[component(include)]
    #[reflect(hidden)]
    #[visit(skip)]
    controlled: rig::Controlled,
}

#[derive(Clone, Debug, Default)]
struct Live {
    profile: Profile,
    warm_up: WarmUp,
    fault: Once,
    hover: Hover,
}

impl Default for FloatingBody {
    fn default() -> Self {
        Self {
            collider: Handle::NONE.into(),
            body: BodySettings::default(),
            lift: LiftSettings::default(),
            ground_layers: Mask::all().into(),
            max_slope: Settings::default().walk.max_slope.into(),
            held_gravity: None,
            live: Live::default(),
            controlled: rig::Controlled,
        }
    }
}

impl FloatingBody {
    /// The ground that holds it up.
    pub fn ground(&self) -> Option<Ground> {
        self.live.hover.ground()
    }

    /// Its settings, as those of a character.
    pub fn effective_settings(&self) -> Settings {
        let mut settings = Settings::default();
        (settings.body, settings.lift) = ((&self.body).into(), (&self.lift).into());
        (settings.layers.ground, settings.walk.max_slope) = (self.ground_layers.0, *self.max_slope);
        settings
    }

    /// The tuning that it has on `body`, with that node's scale. This works without ticking.
    pub fn tuning(&self, graph: &Graph, body: Handle<Node>) -> Tuning {
        Tuning::scaled(&self.effective_settings(), engine::world_scale(graph, body).y.abs())
    }

    /// The collider that it sizes on `body`.
    ///
    /// # Errors
    /// If `body` is no rigid body, or has no collider.
    pub fn find_collider(
        &self,
        graph: &Graph,
        body: Handle<Node>,
    ) -> Result<Handle<Collider>, SetupError> {
        rig::find_collider(graph, body, *self.collider)
    }
}

impl ScriptTrait for FloatingBody {
    /// Queries see a copy, or a scene's clone, no sooner than a new one.
    fn on_init(&mut self, _: &mut ScriptContext) -> GameResult {
        self.live = Live::default();
        Ok(())
    }

    fn on_deinit(&mut self, context: &mut fyrox::script::ScriptDeinitContext) -> GameResult {
        if let Some(gravity) = self.held_gravity.take()
            && let Ok(body) =
                context.scene.graph.try_get_mut_of_type::<RigidBody>(context.node_handle)
        {
            body.set_gravity_scale(gravity);
        }
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let (graph, handle) = (&mut context.scene.graph, context.handle);
        let found = self.find_collider(graph, handle);
        let Some(collider) = self.live.fault.check(found) else { return Ok(()) };
        let scale = engine::world_scale(graph, handle).y.abs();
        if let Some(profile) = profiles::renewed(
            &self.live.profile,
            self.effective_settings(),
            scale,
            graph[handle].name(),
        ) {
            self.live.profile = profile;
        }
        rig::fit_collider(&mut graph[collider], self.live.profile.tuning().capsule());
        let dt = engine::step_seconds(graph, context.dt);
        if dt == 0.0 {
            return Ok(());
        }

        let up = (-Vec3::from(*graph.physics.gravity)).normalize_or(Vec3::Y);
        let velocity = Vec3::from(graph.try_get_of_type::<RigidBody>(handle)?.lin_vel());
        let is_waiting = self.live.warm_up.sit_out();
        let (held, needs_legs) = {
            let world = crate::world::world_seen_by(graph, handle, collider, None);
            let feet = engine::world_position(graph, handle);
            let probes = Probes::new(&world, self.live.profile.tuning().body(), up);
            (
                self.live.hover.step(&probes, self.live.profile.tuning(), feet, velocity, dt),
                legs::are_needed(&world, &probes, feet),
            )
        };
        legs::fit(graph, collider, u32::MAX, needs_legs);
        if is_waiting {
            upkeep::attach(graph);
        }

        let body = graph.try_get_mut_of_type::<RigidBody>(handle)?;
        if is_waiting {
            rig::prepare_body(body, RigidBodyType::Dynamic);
        }
        if let Some(velocity) = held {
            body.set_lin_vel(velocity.into());
        }
        if held.is_some() || is_waiting {
            self.held_gravity.get_or_insert_with(|| body.set_gravity_scale(0.0));
        } else if let Some(gravity) = self.held_gravity.take() {
            body.set_gravity_scale(gravity);
        }
        Ok(())
    }
}
