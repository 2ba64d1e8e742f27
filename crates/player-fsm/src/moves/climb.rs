//! Climbing from a hang to standing on the top.

use glam::Vec3;
use ledge_core::{Hold, Ledge, Route};

use super::contract::{Entry, Move};
use crate::event::{Event, ReleaseCause};
use crate::motor::path::Path;
use crate::motor::{Motor, Outcome, Support, Timer, grip, ground};
use crate::state::State;

/// A climb waits until the body is within this many radii of its hanging place.
const SETTLED_RADII: f32 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Climb(pub Path);

impl From<Path> for Climb {
    fn from(path: Path) -> Self {
        Self(path)
    }
}

pub(crate) fn start(motor: &mut Motor) -> Option<Entry<Climb>> {
    let is_wanted = motor.wants_climb() && motor.settings.climb.enabled;
    if !is_wanted || motor.parent_is_glitching() {
        return None;
    }
    let hold = grip::hold(motor)?;
    let off = motor.probes.level(motor.probes.hanging_feet(&hold) - motor.feet).dot(hold.normal);
    if off.abs() > SETTLED_RADII * motor.probes.body().radius {
        // The press is kept for as long as the settling takes.
        motor.memory.timers[Timer::ClimbBuffer] += motor.dt;
        return None;
    }
    let ledge = Ledge::new(hold, motor.probes.still_holds(&hold, &motor.tuning.reach).ok()?);
    let climb = Climb(Path::onto(motor, &ledge)?);
    Some(Entry::new(climb).firing(Event::Climbing).stopping(&[Timer::ClimbBuffer]))
}

impl Move for Climb {
    fn state(&self) -> State {
        State::Climb
    }

    fn support(&self) -> Support {
        Support::Ledge((self.0.progress < 0.5).then_some(self.0.hold))
    }

    fn step(&mut self, motor: &mut Motor) -> Outcome {
        // The step that arrives is still a climb, so that a clip gets to show its last frame.
        if self.0.progress == 1.0 {
            return ground::step_off_path(motor, Vec3::ZERO);
        }
        let seconds = self.0.stretched(motor.settings.climb.seconds, motor.probes.body().scale);
        self.0.advance(motor, seconds, Route::along_legs)
    }

    fn leave_event(&self, cause: Option<ReleaseCause>) -> Option<Event> {
        Some(cause.map_or(Event::Climbed, Event::Released))
    }

    fn progress(&self) -> f32 {
        self.0.progress
    }

    fn route(&self) -> Option<Route> {
        Some(self.0.route)
    }

    fn hold(&self) -> Option<Hold> {
        Some(self.0.hold)
    }

    fn climb_start(&self) -> Option<Vec3> {
        Some(self.0.route.start + self.0.lead_in)
    }
}
