//! A platform that follows a path and turns.

mod round;
mod timetable;

use fyrox::core::algebra::UnitQuaternion;
use fyrox::scene::rigidbody::RigidBodyType;
use ledge_core::Pose;
pub(crate) use round::Round;
use strum_macros::{AsRefStr, EnumString, VariantNames};
use timetable::{Place, Timetable};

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
    /// Kept in double precision, so that it runs as smoothly after days as at first.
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

impl Default for PlatformMover {
    fn default() -> Self {
        Self {
            waypoints: Vec::new().into(),
            speed: 1.5.into(),
            wait_seconds: 1.0.into(),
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
        let outward =
            self.waypoints.iter().map(|&point| Vec3::from(point)).filter(|point| point.is_finite());
        let mut stops: Vec<_> = std::iter::once(Vec3::ZERO).chain(outward).collect();
        match *self.mode {
            PathMode::BackAndForth => stops.extend(stops.clone().into_iter().rev().skip(1)),
            PathMode::Loop => stops.push(Vec3::ZERO),
            PathMode::Once => {}
        }
        stops
    }

    /// The offset from its start after running for `seconds`.
    pub fn offset_at(&self, seconds: f64) -> Vec3 {
        self.timetable().place_at(seconds).offset.into()
    }

    fn timetable(&self) -> Timetable {
        Timetable {
            stops: self.stops(),
            speed: self.speed.max(0.0),
            wait: self.wait_seconds.max(0.0),
            is_eased: *self.eased,
            repeats: *self.mode != PathMode::Once,
        }
    }

    /// Runs on for `dt`, and returns its pose. If a field has changed, the clock no longer gives the
    /// pose that was reached, so the clock and the start are set to agree with that again.
    fn advance(&mut self, start: &mut Start, dt: f32) -> Pose {
        let (timetable, mut detour) = (self.timetable(), None);
        if let Some(Reached { place, turn }) = self.reached {
            if timetable.place_at(self.clock).offset != place.offset {
                self.clock = timetable.time_nearest(&place).unwrap_or(self.clock);
                let [here, nearest] =
                    [place, timetable.place_at(self.clock)].map(|it| Vec3::from(it.offset));
                let stride = timetable.speed * dt;
                detour =
                    (here.distance(nearest) > stride).then(|| here.move_towards(nearest, stride));
            }
            let (reached, by_clock) = (Quat::from_array(turn), self.turn_at(self.clock));
            if by_clock != reached {
                let rotation = by_clock.conjugate() * reached * Quat::from(start.rotation);
                start.rotation = rotation.normalize().into();
            }
        }
        self.clock += f64::from(dt);
        let (mut place, turn) = (timetable.place_at(self.clock), self.turn_at(self.clock));
        place.offset = detour.map_or(place.offset, Vector3::from);
        self.reached = Some(Reached { place, turn: turn.to_array() });
        Pose {
            position: (start.position + place.offset).into(),
            rotation: turn * Quat::from(start.rotation),
        }
    }

    fn turn_at(&self, seconds: f64) -> Quat {
        turn_at((*self.spin).into(), seconds)
    }
}

/// How far a `spin` in degrees per second has turned it after some `seconds`.
fn turn_at(spin: Vec3, seconds: f64) -> Quat {
    let (axis, speed) = spin.normalize_and_length();
    let degrees = (f64::from(speed) * seconds % 360.0) as f32;
    if degrees.is_finite() {
        Quat::from_axis_angle(axis, degrees.to_radians())
    } else {
        Quat::IDENTITY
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
        let is_copy = self.seat.is_new(handle);
        let mut start = self.start.take().filter(|_| !is_copy).unwrap_or_else(|| {
            let pose = engine::world_pose(graph, handle);
            let (offset, turn) = self
                .reached
                .map_or_else(Default::default, |it| (it.place.offset, Quat::from_array(it.turn)));
            Start {
                position: Vector3::from(pose.position) - offset,
                rotation: (turn.conjugate() * pose.rotation).into(),
            }
        });
        let pose = self.advance(&mut start, if *self.running && !is_waiting { dt } else { 0.0 });
        self.start = Some(start);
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
