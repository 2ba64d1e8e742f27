//! A platform that keeps to a timetable, even as that changes.

use glam::Quat;
use player_fsm::ledge_core::Pose;

use crate::timetable::{Place, Timetable};

/// How far a moving platform has got. Save all of it with the game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Platform {
    /// Its pose at the start of its timetable.
    pub start: Pose,
    /// The seconds that it has run for, in double precision so that it is as smooth after days as at first.
    pub clock: f64,
    /// Where the last step took it from its start, and how far that had turned it.
    pub reached: Option<(Place, Quat)>,
}

impl Platform {
    /// Takes `pose` for where it now is, and goes on from there. This also sets a new one's start.
    pub fn put_at(&mut self, pose: &Pose) {
        let (place, turn) = self.reached.unwrap_or_default();
        self.start = Pose {
            position: pose.position - place.offset,
            rotation: turn.conjugate() * pose.rotation,
        };
    }

    /// Runs on for `dt` seconds, and returns the pose to move a kinematic body to. If the `timetable` has changed, it goes on
    /// from where it is, by the shortest way onto its new path.
    pub fn advance(&mut self, timetable: &Timetable, dt: f32) -> Pose {
        let mut detour = None;
        if let Some((place, turn)) = self.reached {
            if timetable.place_at(self.clock).offset != place.offset {
                self.clock = timetable.time_nearest(&place).unwrap_or(self.clock);
                let (nearest, stride) =
                    (timetable.place_at(self.clock).offset, timetable.speed() * dt);
                detour = (place.offset.distance(nearest) > stride)
                    .then(|| place.offset.move_towards(nearest, stride));
            }
            let by_clock = timetable.turn_at(self.clock);
            if by_clock != turn {
                self.start.rotation =
                    (by_clock.conjugate() * turn * self.start.rotation).normalize();
            }
        }
        self.clock += f64::from(dt);
        let (mut place, turn) = (timetable.place_at(self.clock), timetable.turn_at(self.clock));
        // On a detour, or at a speed of 0, it remembers which way it was going.
        if let Some((offset, (before, _))) = detour.zip(self.reached) {
            place = Place { offset, ..before };
        }
        self.reached = Some((place, turn));
        Pose { position: self.start.position + place.offset, rotation: turn * self.start.rotation }
    }
}
