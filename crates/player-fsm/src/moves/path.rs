//! Following a checked route, and checking it still on the way.

use glam::Vec3;
use ledge_core::{Hold, Ledge, Refusal, Route};
use serde::{Deserialize, Serialize};

use crate::tick::Tick;

/// The fastest turn on a ledge, in radians per second.
const FASTEST_TURN: f32 = 12.0;
/// A body that something holds this many radii off its route gives up.
const BLOCKED_RADII: f32 = 0.4;
/// The share of a move's time that a step out takes.
const LEAD_IN_SHARE: f32 = 0.12;

/// A route that starts or ends in a hold.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Path {
    pub route: Route,
    pub hold: Hold,
    pub progress: f32,
    /// From the route's start to where the body began, if it must step out to that start first.
    #[serde(default)]
    pub lead_in: Vec3,
}

impl Path {
    /// Makes the ledge the parent, and keeps the route in its frame.
    pub(super) fn begin(tick: &mut Tick, route: &Route, ledge: &Ledge) -> Self {
        let to_local = tick.attach(&ledge.surface).inverse();
        tick.me.refusal = None;
        Self {
            route: route.transformed(&to_local),
            hold: ledge.hold.transformed(&to_local),
            progress: 0.0,
            lead_in: to_local.rotation * (tick.feet - route.start),
        }
    }

    /// Advances a move of `seconds`, facing the wall. Returns `None` if the way is blocked.
    pub(super) fn advance(
        self,
        tick: &mut Tick,
        seconds: f32,
        place: fn(&Route, f32) -> Vec3,
    ) -> Option<Self> {
        let progress = advanced(self.progress, tick.dt, seconds);
        face_wall(tick, tick.parent_pose().rotation * self.hold.normal, 1.0);
        follow(tick, self.place_at(progress, place)).then_some(Self { progress, ..self })
    }

    /// A step out takes its time from the first half, so that the second keeps its pace.
    fn place_at(&self, progress: f32, place: fn(&Route, f32) -> Vec3) -> Vec3 {
        if self.lead_in == Vec3::ZERO || progress >= 0.5 {
            return place(&self.route, progress);
        }
        let on_route = (progress - LEAD_IN_SHARE).max(0.0) / (1.0 - 2.0 * LEAD_IN_SHARE);
        place(&self.route, on_route) + self.lead_in * (1.0 - progress / LEAD_IN_SHARE).max(0.0)
    }
}

/// `progress` after `dt` more of `seconds`. It ends at exactly 1, on the nearest step.
pub(super) fn advanced(progress: f32, dt: f32, seconds: f32) -> f32 {
    let progress = progress + dt / seconds;
    if progress + dt / seconds / 2.0 < 1.0 { progress } else { 1.0 }
}

/// Moves to a place in the parent's frame. Returns `false` if something keeps the body from it.
pub(super) fn follow(tick: &mut Tick, local: Vec3) -> bool {
    let (before, target) = (tick.feet, tick.parent_pose().to_world(local));
    tick.probes.slide(&mut tick.feet, target - before);
    tick.me.velocity = (tick.feet - before) / tick.dt;
    let (allowed, short) = (before.distance(target), tick.feet.distance(target));
    let is_on_route = short <= BLOCKED_RADII * tick.probes.body().radius;
    if !is_on_route {
        tick.refuse(Refusal::PathBlocked { measured: (allowed - short).max(0.0), allowed });
    }
    is_on_route
}

/// Turns by `share` of the way to face against `normal`, but never with a snap.
pub(super) fn face_wall(tick: &mut Tick, normal: Vec3, share: f32) {
    let facing = tick.probes.level(-normal).normalize_or(tick.me.heading);
    let angle = tick.me.heading.cross(facing).length().atan2(tick.me.heading.dot(facing));
    tick.turn_toward(facing, (angle * share).min(FASTEST_TURN * tick.dt));
}
