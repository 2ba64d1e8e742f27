//! All that a platform will do, for as long as its fields stay as they are.

use ledge_core::Pose;

use super::timetable::Timetable;
use super::{PlatformMover, turn_at};
use crate::engine;
use crate::prelude::*;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Round {
    /// How long it takes to go along its path and to turn once, whichever is longer.
    pub seconds: f32,
    timetable: Timetable,
    spin: Vec3,
    start: Pose,
}

impl Round {
    /// The body's pose when its clock shows `seconds`.
    pub(crate) fn pose_at(&self, seconds: f64) -> Pose {
        Pose {
            position: self.start.position + Vec3::from(self.timetable.place_at(seconds).offset),
            rotation: turn_at(self.spin, seconds) * self.start.rotation,
        }
    }
}

impl PlatformMover {
    /// What it does over and over on `body`. It is `None` for one that stands, or goes its way only once.
    pub(crate) fn round(&self, graph: &Graph, body: Handle<Node>) -> Option<Round> {
        let (timetable, spin) = (self.timetable(), Vec3::from(*self.spin));
        let (path, turn) = (
            timetable.round().filter(|_| timetable.stops.iter().any(|&it| it != Vec3::ZERO)),
            Some(360.0 / spin.length()).filter(|it| it.is_normal()),
        );
        let seconds = path.into_iter().chain(turn).reduce(f32::max)?;
        let start = self.start.as_ref().map_or_else(
            || engine::world_pose(graph, body),
            |it| Pose { position: it.position.into(), rotation: it.rotation.into() },
        );
        (*self.running && (timetable.repeats || path.is_none())).then_some(Round {
            seconds,
            timetable,
            spin,
            start,
        })
    }

    pub(crate) fn clock(&self) -> f64 {
        self.clock
    }
}
