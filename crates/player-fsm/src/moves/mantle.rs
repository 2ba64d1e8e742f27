//! Mantling: a quick climb from the air, onto what is too high to land on and too low to hang from.

use glam::Vec3;
use ledge_core::{Footing, Hold, Route};

use super::contract::{Entry, Move};
use crate::event::{Event, ReleaseCause};
use crate::motor::path::Path;
use crate::motor::{Motor, Outcome, Support, Timer, grip, ground, posture, wall};
use crate::state::State;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mantle(pub Path);

#[inline]
pub(crate) fn start(motor: &mut Motor) -> Option<Entry<Mantle>> {
    let (is_wanted, is_rising) = (motor.wants_climb(), motor.rising_speed() > 0.0);
    let is_offered = !is_rising && wall::pushed(motor, wall::PUSH_COSINE).is_some();
    let is_enabled = motor.settings.mantle.enabled && motor.settings.climb.enabled;
    if !((is_wanted || is_offered) && is_enabled && grip::has_free_hands(motor)) {
        return None;
    }
    let found = motor.probes.mantle_ledge(motor.feet, motor.memory.heading, &motor.tuning.reach);
    let found = found.and_then(|ledge| Ok((posture::way_up(motor, &ledge)?, ledge)));
    let ((route, crawls), ledge) = if is_wanted { motor.accept(found) } else { found.ok() }?;
    if !motor
        .is_allowed(|rules, now| rules.allows_grab(&ledge, now) && rules.allows_climb(&ledge, now))
    {
        return None;
    }
    if is_rising {
        // The jump may yet clear the lip, so the press waits for its apex.
        motor.memory.timers[Timer::ClimbBuffer] += motor.dt;
        return None;
    }
    // A character that was put on the ground is in the air until its first step.
    if let Footing::Walkable(_) = motor.probes.ground(motor.feet, motor.skin()) {
        return None;
    }
    motor.memory.can_mantle = !is_wanted;
    is_wanted.then(|| {
        posture::set(motor, crawls);
        let entry = Entry::new(Mantle(Path::begin(motor, &route, &ledge))).firing(Event::Climbing);
        entry.stopping(&[Timer::ClimbBuffer, Timer::WallContact, Timer::Coyote])
    })
}

impl Move for Mantle {
    fn state(&self) -> State {
        State::Climb
    }

    fn support(&self) -> Support {
        Support::Ledge((self.0.progress < 0.5).then_some(self.0.hold))
    }

    fn step(&mut self, motor: &mut Motor) -> Outcome {
        match self.0.advance(motor, motor.settings.mantle.seconds, Route::along_legs) {
            Outcome::Continued if self.0.progress == 1.0 => {
                ground::step_off_path(motor, Vec3::ZERO)
            }
            outcome => outcome,
        }
    }

    fn leave_event(&self, cause: Option<ReleaseCause>) -> Option<Event> {
        cause.is_none().then_some(Event::Climbed)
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
}
