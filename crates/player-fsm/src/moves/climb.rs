//! Climbing from a hang to standing on the top.

use glam::Vec3;
use ledge_core::{ClimbPath, Ledge};

use super::contract::{BuiltIn, Move};
use crate::event::{Event, ReleaseCause};
use crate::motor::path::Path;
use crate::motor::{Motor, Outcome, Situation, Start, Support, Timer, grip, ground};
use crate::state::State;

/// A climb waits until the body is within this many radii of its hanging place.
const SETTLED_RADII: f32 = 0.3;

pub(crate) struct Climb;

impl Move for Climb {
    type Memory = Path;

    #[inline]
    fn check(&self, now: &Situation) -> Option<Start<Path>> {
        if !(now.wants_climb() && now.settings.climb.enabled) || now.parent_is_glitching() {
            return None;
        }
        let hold = grip::hold(now)?;
        let off = now.probes.horizontal(now.probes.hanging_feet(&hold) - now.feet).dot(hold.normal);
        if off.abs() > SETTLED_RADII * now.probes.body().radius {
            // The press is kept for as long as the settling takes.
            now.notes.keeps_climb_press.set(true);
            return None;
        }
        let ledge = Ledge::new(hold, now.probes.still_holds(&hold, &now.tuning.reach).ok()?);
        Some(Path::onto(now, &ledge)?.firing(Event::Climbing).stopping(&[Timer::ClimbBuffer]))
    }

    fn step(&self, path: &mut Path, motor: &mut Motor) -> Outcome {
        // The step that arrives is still a climb, so that a clip gets to show its last frame.
        if path.progress == 1.0 {
            return ground::step_off_path(motor, Vec3::ZERO);
        }
        let seconds = path.stretched(motor.settings.climb.seconds, motor.probes.body().scale);
        path.advance(motor, seconds, ClimbPath::along_legs)
    }

    fn end_event(&self, cause: Option<ReleaseCause>) -> Option<Event> {
        Some(cause.map_or(Event::Climbed, Event::Released))
    }
}

impl BuiltIn for Climb {
    fn state(_: &Path) -> State {
        State::Climb
    }

    fn support(path: &Path) -> Support {
        Support::Ledge((path.progress < 0.5).then_some(path.hold))
    }

    fn path(path: &Path) -> Option<&Path> {
        Some(path)
    }

    fn climb_start(path: &Path) -> Option<Vec3> {
        Some(path.route.start + path.lead_in)
    }
}
