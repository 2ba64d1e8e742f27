//! Following a checked route, and checking it still on the way.

use float_core::math;
use glam::Vec3;
use ledge_core::{ClimbPath, Hold, LadderTop, Ledge, Refusal};

use super::context::{Motor, Request};
use super::outcome::Outcome;
use super::posture;
use super::start::Start;

/// The fastest turn on a ledge, in radians per second.
const FASTEST_TURN: f32 = 12.0;
/// A body that something holds this many radii off its route gives up.
const BLOCKED_RADII: f32 = 0.4;
/// The share of a move's time that a step out takes.
const LEAD_IN_SHARE: f32 = 0.12;
/// No climb over a plain lip is longer than this, for the default body.
const USUAL_LENGTH: f32 = 3.0;

/// A route that starts or ends in a hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Path {
    pub route: ClimbPath,
    pub hold: Hold,
    pub progress: f32,
    /// From the route's start to where the body began, if it must step out to that start first.
    pub lead_in: Vec3,
    /// How far the capsule rises above the level leg, to pass over the side rails of a ladder.
    pub hurdle: Vec3,
}

impl Path {
    /// Makes the ledge the parent, and keeps the route in its space.
    pub(crate) fn start(motor: &Motor, route: &ClimbPath, ledge: &Ledge) -> Start<Self> {
        let to_local = motor.space_of(&ledge.surface);
        let path = Self {
            route: route.transformed(&to_local),
            hold: ledge.hold.transformed(&to_local),
            progress: 0.0,
            lead_in: to_local.rotation * (motor.feet - route.start),
            hurdle: Vec3::ZERO,
        };
        Start::new(path).holding(&ledge.surface)
    }

    /// Starts on the way between a ladder and its roof. The body has room to stand up for it.
    pub(crate) fn by_ladder(motor: &Motor, top: &LadderTop) -> Start<Self> {
        let mut start = Self::start(motor, &top.route, &top.ledge).crouched(false);
        start.memory.hurdle = motor.space_of(&top.ledge.surface).rotation * motor.up * top.hurdle;
        start
    }

    /// Starts the climb from where the body is onto `ledge`, crouched if it must be, unless that is refused or vetoed.
    pub(crate) fn onto(motor: &Motor, ledge: &Ledge) -> Option<Start<Self>> {
        let (route, crawls) = motor.accept(posture::way_up(motor, ledge))?;
        motor
            .allows(Request::Climb(ledge))
            .then(|| Self::start(motor, &route, ledge).crouched(crawls))
    }

    /// Starts to lower over the edge toward `way`, crouched if it must be, unless that is refused or vetoed.
    pub(crate) fn down(motor: &Motor, way: Vec3) -> Option<Start<Self>> {
        let (upright, reach) = (motor.probes.shaped(motor.tuning.body()), &motor.tuning.reach);
        let standing = posture::upright(motor)
            .map(|it| it.lower(motor.feet, way, reach).map(|found| (found, false)));
        let crawling = || {
            let found = upright.lower_as(motor.tuning.crawling_body()?, motor.feet, way, reach);
            Some(found.map(|found| (found, true)))
        };
        let found = standing.filter(Result::is_ok).or_else(crawling).or(standing)?;
        let ((route, ledge), crawls) = motor.accept(found)?;
        motor
            .allows(Request::Grab(&ledge))
            .then(|| Self::start(motor, &route, &ledge).crouched(crawls))
    }

    /// The time for a climb or a lowering of `seconds` that may have far more to cross, at a ladder that leans.
    pub(crate) fn stretched(&self, seconds: f32, scale: f32) -> f32 {
        let ClimbPath { start, bend, end } = self.route;
        let length = start.distance(bend) + bend.distance(end) + 2.0 * self.hurdle.length();
        seconds * (length / (USUAL_LENGTH * scale)).max(1.0)
    }

    /// Advances a move of `seconds`, facing the wall. The ledge is lost if it is no more, or the way is blocked.
    pub(crate) fn advance(
        &mut self,
        motor: &mut Motor,
        seconds: f32,
        place: fn(&ClimbPath, f32) -> Vec3,
    ) -> Outcome {
        if !self.has_ledge(motor) {
            return Outcome::LostLedge;
        }
        self.progress = advanced(self.progress, motor.dt, seconds);
        face_wall(motor, motor.parent_pose().rotation * self.hold.normal, 1.0);
        let is_on_route = follow(motor, self.place_at(self.progress, place));
        if is_on_route { Outcome::Continued } else { Outcome::LostLedge }
    }

    /// The same for a path that ends in its hold.
    pub(crate) fn advance_to_hold(
        &mut self,
        motor: &mut Motor,
        seconds: f32,
        place: fn(&ClimbPath, f32) -> Vec3,
    ) -> Outcome {
        match self.advance(motor, seconds, place) {
            Outcome::Continued if self.progress == 1.0 => Outcome::Caught(self.hold),
            outcome => outcome,
        }
    }

    /// A collider may change its shape, or become a sensor, and keep its id.
    fn has_ledge(&self, motor: &Motor) -> bool {
        let pose = motor.parent_pose();
        // The hands of one that comes from a ladder may be over a gap.
        let has_ground = || {
            let ClimbPath { start, end, .. } = self.route.transformed(&pose);
            let top = if (end - start).dot(motor.up) > 0.0 { end } else { start };
            motor.probes.ground(top, motor.probes.body().step_height).walkable().is_some()
        };
        match motor.probes.top_under(&self.hold.transformed(&pose)) {
            Err(_) if motor.parent_is_glitching() || has_ground() => true,
            top => motor.accept(top).is_some(),
        }
    }

    /// A step out takes its time from the first half, so that the second keeps its pace.
    fn place_at(&self, progress: f32, place: fn(&ClimbPath, f32) -> Vec3) -> Vec3 {
        if self.hurdle != Vec3::ZERO {
            return self.route.along_legs_over(self.hurdle, progress);
        }
        if self.lead_in == Vec3::ZERO || progress >= 0.5 {
            return place(&self.route, progress);
        }
        let on_route = (progress - LEAD_IN_SHARE).max(0.0) / (1.0 - 2.0 * LEAD_IN_SHARE);
        place(&self.route, on_route) + self.lead_in * (1.0 - progress / LEAD_IN_SHARE).max(0.0)
    }
}

/// `progress` after `dt` more of `seconds`. It ends at exactly 1, on the nearest step.
pub(crate) fn advanced(progress: f32, dt: f32, seconds: f32) -> f32 {
    let progress = progress + dt / seconds;
    if progress + dt / seconds / 2.0 < 1.0 { progress } else { 1.0 }
}

/// Moves to a place in the parent's space. Returns `false` if something keeps the body from it.
pub(crate) fn follow(motor: &mut Motor, local: Vec3) -> bool {
    let (before, target) = (motor.feet, motor.parent_pose().to_world(local));
    motor.probes.slide(&mut motor.feet, target - before);
    motor.memory.velocity = (motor.feet - before) / motor.dt;
    let (allowed, short) = (before.distance(target), motor.feet.distance(target));
    let is_on_route = short <= BLOCKED_RADII * motor.probes.body().radius;
    if !is_on_route {
        motor.refuse(Refusal::PathBlocked { measured: (allowed - short).max(0.0), allowed });
    }
    is_on_route
}

/// Turns by `share` of the way to face against `normal`, but never with a snap.
pub(crate) fn face_wall(motor: &mut Motor, normal: Vec3, share: f32) {
    let facing = motor.probes.horizontal(-normal).normalize_or(motor.memory.heading);
    let angle =
        math::atan2(motor.memory.heading.cross(facing).length(), motor.memory.heading.dot(facing));
    motor.turn_toward(facing, (angle * share).min(FASTEST_TURN * motor.dt));
}
