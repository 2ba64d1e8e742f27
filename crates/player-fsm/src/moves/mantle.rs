//! Mantling: a quick climb from the air, onto what is too high to land on and too low to hang from.

use glam::Vec3;
use ledge_core::{ClimbPath, Footing};

use super::contract::{BuiltIn, Move};
use crate::event::{Event, ReleaseCause};
use crate::motor::path::Path;
use crate::motor::{
    Motor, Outcome, Request, Situation, Start, Support, Timer, grip, ground, posture, wall,
};
use crate::state::State;

pub(crate) struct Mantle;

impl Move for Mantle {
    type Memory = Path;

    #[inline]
    fn check(&self, now: &Situation) -> Option<Start<Path>> {
        let (is_wanted, is_rising) = (now.wants_climb(), now.rising_speed() > 0.0);
        let is_offered = !is_rising && wall::pushed(now, wall::PUSH_COSINE).is_some();
        let is_enabled = now.settings.mantle.enabled && now.settings.climb.enabled;
        if !((is_wanted || is_offered) && is_enabled && grip::has_free_hands(now)) {
            return None;
        }
        let found = now.probes.mantle_ledge(now.feet, now.heading, &now.tuning.reach);
        let found = found.and_then(|ledge| Ok((posture::way_up(now, &ledge)?, ledge)));
        let ((route, crawls), ledge) = if is_wanted { now.accept(found) } else { found.ok() }?;
        if !(now.allows(Request::Grab(&ledge)) && now.allows(Request::Climb(&ledge))) {
            return None;
        }
        if is_rising {
            // The jump may yet clear the lip, so the press waits for its apex.
            now.notes.keeps_climb_press.set(true);
            return None;
        }
        // A character that was put on the ground is in the air until its first step.
        if let Footing::Walkable(_) = now.probes.ground(now.feet, now.margin()) {
            return None;
        }
        now.notes.offers_mantle.set(!is_wanted);
        is_wanted.then(|| {
            let start = Path::start(now, &route, &ledge).crouched(crawls).firing(Event::Climbing);
            start.stopping(&[Timer::ClimbBuffer, Timer::WallContact, Timer::Coyote])
        })
    }

    fn step(&self, path: &mut Path, motor: &mut Motor) -> Outcome {
        match path.advance(motor, motor.settings.mantle.seconds, ClimbPath::along_legs) {
            Outcome::Continued if path.progress == 1.0 => ground::step_off_path(motor, Vec3::ZERO),
            outcome => outcome,
        }
    }

    fn end_event(&self, cause: Option<ReleaseCause>) -> Option<Event> {
        cause.is_none().then_some(Event::Climbed)
    }
}

impl BuiltIn for Mantle {
    fn state(_: &Path) -> State {
        State::Climb
    }

    fn support(path: &Path) -> Support {
        Support::Ledge((path.progress < 0.5).then_some(path.hold))
    }

    fn path(path: &Path) -> Option<&Path> {
        Some(path)
    }
}
