//! A platform that follows a path and turns.

use fyrox::core::algebra::UnitQuaternion;
use fyrox::scene::rigidbody::RigidBodyType;
use gameplay_core::{PathEnd, Platform, Timetable};
use ledge_core::Pose;
use strum_macros::{AsRefStr, EnumString, VariantNames};

use crate::engine::{self, WarmUp};
use crate::prelude::*;
use crate::report::Once;
use crate::saved::Seat;
use crate::{Missing, SetupError};

/// What a platform does at its last waypoint.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Reflect,
    Visit,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "59c3a8e4-d716-4f2b-8b90-1e6d4c7fa316")]
#[non_exhaustive]
pub enum PathMode {
    /// It goes back the way it came.
    #[default]
    BackAndForth,
    /// It goes straight back to its start.
    Loop,
    /// It stays there.
    Once,
}

/// Moves a rigid body along waypoints, and turns it. The body is made kinematic.
///
/// Characters ride any moving body; this is only a convenient way to move one. Any field may change
/// while it runs: it goes on from where it is, by the shortest way onto its new path.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "90b6d2c8-3e7f-4a85-b1c4-78f2e5a3d603")]
#[visit(optional)]
pub struct PlatformMover {
    /// The places that it visits, as offsets from its start along the world's axes (m).
    pub waypoints: InheritableVariable<Vec<Vector3<f32>>>,
    /// Its mean speed between waypoints (m/s).
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
    pub speed: InheritableVariable<f32>,
    /// How long it waits at its start and at each waypoint (s).
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.1)]
    pub wait_seconds: InheritableVariable<f32>,
    /// Starts and stops gently, rather than at a constant speed.
    pub eased: InheritableVariable<bool>,
    /// What it does at the last waypoint.
    pub mode: InheritableVariable<PathMode>,
    /// How fast it turns about each of the world's axes (°/s).
    pub spin: InheritableVariable<Vector3<f32>>,
    /// Whether it moves. Game code can switch this, as for a lift with a lever.
    pub running: InheritableVariable<bool>,
    #[reflect(hidden)]
    start: Option<Start>,

    #[reflect(hidden)]
    clock: f64,
    #[reflect(hidden)]
    reached: Option<Reached>,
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
struct Start {
    position: Vector3<f32>,
    rotation: UnitQuaternion<f32>,
}

/// Where the last update took it, from its start.
#[derive(Clone, Copy, Debug, Default, Visit)]
struct Reached {
    place: Place,
    /// The spin's quaternion, bit for bit.
    turn: [f32; 4],
}

#[derive(Clone, Copy, Debug, Default, Visit)]
struct Place {
    offset: Vector3<f32>,
    leg: u32,
    waited: f32,
}

impl Default for PlatformMover {
    fn default() -> Self {
        Self {
            waypoints: Vec::new().into(),
            speed: Timetable::USUAL_SPEED.into(),
            wait_seconds: Timetable::USUAL_WAIT.into(),
            eased: true.into(),
            mode: PathMode::default().into(),
            spin: Vector3::zeros().into(),
            running: true.into(),
            start: None,
            clock: 0.0,
            reached: None,
            seat: Seat::default(),
            warm_up: WarmUp::default(),
            fault: Once::default(),
        }
    }
}

impl PlatformMover {
    /// A platform that goes back and forth through `waypoints`.
    pub fn through(waypoints: impl IntoIterator<Item = Vec3>, speed: f32) -> Self {
        let waypoints: Vec<Vector3<f32>> = waypoints.into_iter().map(Vector3::from).collect();
        Self { waypoints: waypoints.into(), speed: speed.into(), ..Self::default() }
    }

    /// A platform that stays in place and turns about +Y.
    pub fn turning(degrees_per_second: f32) -> Self {
        Self { spin: (Vector3::y() * degrees_per_second).into(), ..Self::default() }
    }

    /// The offsets that one round visits, from its start to its end.
    pub fn stops(&self) -> Vec<Vec3> {
        self.timetable().stops().to_vec()
    }

    /// The offset from its start after running for `seconds`.
    pub fn offset_at(&self, seconds: f64) -> Vec3 {
        self.timetable().place_at(seconds).offset
    }

    pub(crate) fn timetable(&self) -> Timetable {
        let end = match *self.mode {
            PathMode::BackAndForth => PathEnd::Return,
            PathMode::Loop => PathEnd::Loop,
            PathMode::Once => PathEnd::Stop,
        };
        let mut timetable = Timetable::new(
            self.waypoints.iter().map(|&it| it.into()),
            end,
            *self.speed,
            *self.wait_seconds,
        );
        (timetable.is_eased, timetable.spin) = (*self.eased, (*self.spin).into());
        timetable
    }

    /// How far it has got on `body`.
    pub(crate) fn platform(&self, graph: &Graph, body: Handle<Node>) -> Platform {
        let reached = self.reached.map(|Reached { place: Place { offset, leg, waited }, turn }| {
            (gameplay_core::Place { offset: offset.into(), leg, waited }, Quat::from_array(turn))
        });
        let mut platform = Platform { clock: self.clock, reached, ..Platform::default() };
        match &self.start {
            Some(start) => {
                platform.start =
                    Pose { position: start.position.into(), rotation: start.rotation.into() }
            }
            None => platform.put_at(&engine::world_pose(graph, body)),
        }
        platform
    }

    /// Has it go straight to where it would be after running for some `seconds`.
    #[cfg(feature = "net")]
    pub(crate) fn set_clock(&mut self, seconds: f64) {
        (self.clock, self.reached) = (seconds.max(0.0), None);
    }

    #[cfg(feature = "net")]
    pub(crate) fn clock(&self) -> f64 {
        self.clock
    }

    fn keep(&mut self, Platform { start, clock, reached }: Platform) {
        // The rotation is kept bit for bit.
        let rotation = UnitQuaternion::new_unchecked(start.rotation.to_array().into());
        (self.start, self.clock) =
            (Some(Start { position: start.position.into(), rotation }), clock);
        self.reached = reached.map(|(gameplay_core::Place { offset, leg, waited }, turn)| {
            Reached { place: Place { offset: offset.into(), leg, waited }, turn: turn.to_array() }
        });
    }
}

impl ScriptTrait for PlatformMover {
    fn on_init(&mut self, _: &mut ScriptContext) -> GameResult {
        self.warm_up = WarmUp::default();
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let (graph, handle) = (&mut context.scene.graph, context.handle);
        let is_body = graph
            .try_get_of_type::<RigidBody>(handle)
            .map_err(|_| SetupError::new(graph, handle, Missing::Body));
        let dt = engine::step_seconds(graph, context.dt);
        if self.fault.check(is_body).is_none() || dt == 0.0 {
            return Ok(());
        }
        // It waits as long as characters do, so a loaded game resumes with both in step.
        let is_waiting = self.warm_up.sit_out();
        // A copy goes on from wherever it is put.
        if self.seat.is_new(handle) {
            self.start = None;
        }
        let mut platform = self.platform(graph, handle);
        let pose = platform
            .advance(&self.timetable(), if *self.running && !is_waiting { dt } else { 0.0 });
        self.keep(platform);
        if is_waiting {
            engine::set_world_pose(
                graph,
                handle,
                &Pose { rotation: engine::ungarbled(pose.rotation), ..pose },
            );
        }
        let body = graph.try_get_mut_of_type::<RigidBody>(handle)?;
        if body.body_type() != RigidBodyType::KinematicPositionBased || body.is_can_sleep() {
            body.set_body_type(RigidBodyType::KinematicPositionBased);
            body.set_can_sleep(false);
        }
        engine::move_kinematic(graph, handle.transmute(), &pose);
        Ok(())
    }
}
