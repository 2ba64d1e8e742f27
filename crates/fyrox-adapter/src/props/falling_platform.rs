//! A platform or a ledge that gives way.

use fyrox::scene::rigidbody::RigidBodyType;
use fyrox::script::{ScriptMessageContext, ScriptMessagePayload};
use gameplay_core::props::{Collapse, CollapsePhase};
use ledge_core::Pose;

use crate::engine::WarmUp;
use crate::prelude::*;
use crate::report::Once;
use crate::saved::Seat;
use crate::{Encounter, Missing, SetupError, engine};

/// Shakes once a character stands on it or hangs from it, then falls along gravity, and later
/// comes back. Put it on a rigid body, which it makes kinematic when it first falls.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "58fac74e-33fb-474f-9ee1-3681684a502b")]
#[visit(optional)]
#[non_exhaustive]
pub struct FallingPlatform {
    /// How long it holds (s).
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.1)]
    pub hold_seconds: InheritableVariable<f32>,
    /// How long it falls before it is gone (s).
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.1)]
    pub fall_seconds: InheritableVariable<f32>,
    /// How long it stays gone (s). At 0 that is for good.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.1)]
    pub gone_seconds: InheritableVariable<f32>,
    /// How fast its fall speeds up (m/s²).
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub acceleration: InheritableVariable<f32>,
    /// It crumbles: once it falls it is not solid, and takes nobody with it.
    pub crumbles: InheritableVariable<bool>,
    /// A child node that shakes as a warning.
    pub model: InheritableVariable<Handle<Node>>,
    #[reflect(hidden)]
    touched: Option<Touched>,
    #[reflect(hidden)]
    seat: Seat,
    #[reflect(hidden)]
    #[visit(skip)]
    warm_up: WarmUp,
    #[reflect(hidden)]
    #[visit(skip)]
    fault: Once,
}

#[derive(Clone, Debug, Default, Visit)]
struct Touched {
    seconds: f32,
    /// Where the body belongs in the world, and the model under its parent.
    home: Vector3<f32>,
    model_home: Vector3<f32>,
    /// The colliders that it has switched off.
    disabled: Vec<Handle<Node>>,
}

impl Touched {
    fn switch_on(&mut self, graph: &mut Graph, own: Handle<Node>) {
        for collider in self.disabled.drain(..) {
            if let Ok(it) = graph.try_get_node_mut(collider) {
                it.set_enabled(true);
            }
        }
        graph[own].set_visibility(true);
    }
}

impl Default for FallingPlatform {
    fn default() -> Self {
        let collapse = Collapse::default();
        Self {
            hold_seconds: collapse.hold_seconds.into(),
            fall_seconds: collapse.fall_seconds.into(),
            gone_seconds: collapse.gone_seconds.into(),
            acceleration: collapse.acceleration.into(),
            crumbles: false.into(),
            model: Handle::NONE.into(),
            touched: None,
            seat: Seat::default(),
            warm_up: WarmUp::default(),
            fault: Once::default(),
        }
    }
}

impl FallingPlatform {
    fn collapse(&self) -> Collapse {
        Collapse {
            hold_seconds: *self.hold_seconds,
            fall_seconds: *self.fall_seconds,
            gone_seconds: *self.gone_seconds,
            acceleration: *self.acceleration,
        }
    }

    fn touch(&mut self, graph: &Graph, own: Handle<Node>) -> &mut Touched {
        let model_home = graph
            .try_get_node(*self.model)
            .map(|it| **it.local_transform().position())
            .unwrap_or_default();
        self.touched.get_or_insert_with(|| Touched {
            home: engine::world_position(graph, own).into(),
            model_home,
            ..Touched::default()
        })
    }

    /// How long ago it was touched, unless it is whole.
    #[cfg(feature = "net")]
    pub(crate) fn seconds(&self) -> Option<f32> {
        self.touched.as_ref().map(|it| it.seconds)
    }

    /// Makes it go on as if that were so many `seconds` ago.
    #[cfg(feature = "net")]
    pub(crate) fn set_seconds(
        &mut self,
        graph: &mut Graph,
        own: Handle<Node>,
        seconds: Option<f32>,
    ) {
        if let Some(mut touched) = self.touched.take() {
            self.shake(graph, &touched, Vec3::ZERO);
            touched.switch_on(graph, own);
            let home = Pose { position: touched.home.into(), ..engine::world_pose(graph, own) };
            engine::move_kinematic(graph, own.transmute(), &home);
            self.touched = seconds.map(|_| touched);
        }
        if let Some(it) = seconds {
            self.touch(graph, own).seconds = it;
        }
    }

    fn shake(&self, graph: &mut Graph, touched: &Touched, shake: Vec3) {
        if let Ok(model) = graph.try_get_node_mut(*self.model) {
            model.set_position(touched.model_home + Vector3::from(shake));
        }
    }

    /// Moves it down by `drop`, or takes it away.
    fn fall(
        &self,
        graph: &mut Graph,
        own: Handle<RigidBody>,
        touched: &mut Touched,
        drop: Option<f32>,
    ) {
        let is_gone = drop.is_none();
        if (is_gone || *self.crumbles) && touched.disabled.is_empty() {
            let is_on = |child: &Handle<Node>| {
                graph[*child].has_component::<Collider>() && graph[*child].is_enabled()
            };
            touched.disabled = graph[own].children().iter().copied().filter(is_on).collect();
            for &collider in &touched.disabled {
                graph[collider].set_enabled(false);
            }
        }
        graph[own].set_visibility(!is_gone);
        if graph[own].body_type() != RigidBodyType::KinematicPositionBased {
            graph[own].set_body_type(RigidBodyType::KinematicPositionBased);
            graph[own].set_can_sleep(false);
        }
        let down = Vec3::from(*graph.physics.gravity).normalize_or(Vec3::NEG_Y);
        let pose = Pose {
            position: Vec3::from(touched.home) + down * drop.unwrap_or(0.0),
            ..engine::world_pose(graph, own.to_base())
        };
        engine::move_kinematic(graph, own, &pose);
    }

    /// A copy begins whole, wherever it is put. The handles that it inherits are the original's.
    fn make_whole(&mut self, graph: &mut Graph, own: Handle<Node>) {
        let Some(touched) = self.touched.take() else { return };
        self.shake(graph, &touched, Vec3::ZERO);
        graph[own].set_visibility(true);
        for child in graph[own].children().to_vec() {
            if !touched.disabled.is_empty() && graph[child].has_component::<Collider>() {
                graph[child].set_enabled(true);
            }
        }
    }
}

impl ScriptTrait for FallingPlatform {
    fn on_init(&mut self, _: &mut ScriptContext) -> GameResult {
        self.warm_up = WarmUp::default();
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        Encounter::listen(context);
        let (graph, own) = (&mut context.scene.graph, context.handle);
        if self.seat.is_new(own) {
            self.make_whole(graph, own);
        }
        let dt = engine::step_seconds(graph, context.dt);
        // It waits as long as characters do, so a loaded game resumes with both in step.
        let dt = if dt > 0.0 && !self.warm_up.sit_out() { dt } else { 0.0 };
        let body = graph
            .try_get_of_type::<RigidBody>(own)
            .map_err(|_| SetupError::new(graph, own, Missing::Body));
        let Some(mut touched) = self.fault.check(body).and(self.touched.take()) else {
            return Ok(());
        };
        touched.seconds += dt;
        let phase = self.collapse().phase(touched.seconds, dt);
        self.shake(
            graph,
            &touched,
            if let CollapsePhase::Shaking(shake) = phase { shake } else { Vec3::ZERO },
        );
        match phase {
            CollapsePhase::Shaking(_) => {}
            CollapsePhase::Falling(drop) => {
                self.fall(graph, own.transmute(), &mut touched, Some(drop))
            }
            CollapsePhase::Gone => self.fall(graph, own.transmute(), &mut touched, None),
            CollapsePhase::Back => {
                touched.switch_on(graph, own);
                return Ok(());
            }
        }
        self.touched = Some(touched);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        context: &mut ScriptMessageContext,
    ) -> GameResult {
        if super::arrival(message).is_some() {
            self.touch(&context.scene.graph, context.handle);
        }
        Ok(())
    }
}
