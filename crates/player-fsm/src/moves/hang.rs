//! Hanging from a lip, and shimmying along it.

use glam::Vec3;
use ledge_core::{Hold, Ledge, Refusal, Turn};

use super::contract::{BuiltIn, Move};
use crate::event::{Event, ReleaseCause};
use crate::motor::{Motor, Outcome, Situation, Start, Support, Timer, grip, posture};
use crate::state::State;

/// Less sideways input than this is a resting stick.
const SHIMMY_DEAD_ZONE: f32 = 0.01;
/// The seconds between searches for a corner that is not there. One can cost as much as a hundred ticks.
const CORNER_SEARCH_SECONDS: f32 = 0.25;

pub(crate) struct Hang;

pub(crate) fn grab(motor: &mut Motor, hold: Hold) -> Start<Hold> {
    motor.memory.velocity = Vec3::ZERO;
    // A hold is found for the upright body, so one that crawled to it has room.
    posture::set(motor, false);
    Start::new(hold).firing(Event::Grabbed).stopping(&[
        Timer::Coyote,
        Timer::NoSteering,
        Timer::NoCornerSearch,
    ])
}

/// Goes on from a move in which the hands never left the lip.
pub(crate) fn resume(_: &mut Motor, hold: Hold) -> Start<Hold> {
    Start::new(hold)
}

impl Move for Hang {
    type Memory = Hold;

    /// Only the outcomes of other moves lead to it.
    fn check(&self, _: &Situation) -> Option<Start<Hold>> {
        None
    }

    fn step(&self, local: &mut Hold, motor: &mut Motor) -> Outcome {
        let (hold, reach) = (local.transformed(&motor.parent_pose()), &motor.tuning.reach);
        let keeps_up =
            || motor.feet.distance(motor.probes.hanging_feet(&hold)) <= grip::longest_lag(motor);
        if motor.input.shimmy.abs() > SHIMMY_DEAD_ZONE && keeps_up() {
            let distance = motor.input.shimmy * motor.settings.hang.shimmy_speed * motor.dt;
            let known = motor.notes.refusal.get();
            if let Some(ledge) = grip::permitted(motor, motor.probes.shimmy(&hold, distance, reach))
            {
                motor.memory.timers[Timer::NoCornerSearch] = 0.0;
                *local = ledge.hold.transformed(&motor.attach(&ledge.surface).inverse());
                return grip::settle(motor, &ledge.hold);
            }
            if motor.is_running(Timer::NoCornerSearch) {
                // The search had the better reason.
                motor.notes.refusal.set(known);
            } else if let Some(turn) = turn_ahead(motor, &hold, distance) {
                return Outcome::Cornered(turn);
            } else {
                motor.memory.timers[Timer::NoCornerSearch] = CORNER_SEARCH_SECONDS;
            }
        }
        match motor.accept(motor.probes.still_holds(&hold, reach)) {
            Some(_) => grip::settle(motor, &hold),
            None => Outcome::LostLedge,
        }
    }

    fn end_event(&self, cause: Option<ReleaseCause>) -> Option<Event> {
        cause.map(Event::Released)
    }
}

impl BuiltIn for Hang {
    fn state(_: &Hold) -> State {
        State::Hang
    }

    fn support(local: &Hold) -> Support {
        Support::Ledge(Some(*local))
    }
}

/// The turn that stopped a shimmy of `distance` from `hold`, if the ledge goes on round it.
fn turn_ahead(motor: &mut Motor, hold: &Hold, distance: f32) -> Option<Turn> {
    if !motor.settings.corners.enabled || distance == 0.0 {
        return None;
    }
    let found = motor.probes.corner(hold, distance, distance.abs(), &motor.tuning.reach);
    // What stopped the shimmy is the reason worth keeping, unless that was the corner itself.
    if let (Err(refusal), Some(Refusal::TurnTooSharp { .. })) = (found, motor.notes.refusal.get()) {
        motor.notes.refusal.set(Some(refusal));
    }
    let (turn, surface) = found.ok()?;
    grip::permitted(motor, Ok(Ledge::new(turn.to, surface)))?;
    Some(turn.transformed(&motor.attach(&surface).inverse()))
}
