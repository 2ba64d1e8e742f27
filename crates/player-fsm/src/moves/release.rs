//! Letting go of a ledge or a mount, by choice or not.

use ledge_core::Hold;

use super::contract::Entry;
use crate::event::ReleaseCause;
use crate::motor::cling::REMOUNT_SECONDS;
use crate::motor::{Motor, Timer, grip};
use crate::state::State;

pub(crate) fn on_input(motor: &mut Motor) -> Option<Entry<()>> {
    motor.pressed.release.then(|| {
        if motor.settings.hang.face_away_on_release && motor.input.face.is_none() {
            motor.memory.heading = -motor.memory.heading;
        }
        let_go(motor, ReleaseCause::Input)
    })
}

/// The hands have been filled, or hanging has been switched off.
pub(crate) fn without_hands(motor: &mut Motor) -> Option<Entry<()>> {
    let cause =
        if motor.has_full_hands() { ReleaseCause::HandsFull } else { ReleaseCause::Interrupted };
    (!grip::can_hang(motor)).then(|| let_go(motor, cause))
}

/// The same, and a press of release, on a ladder, a wall, a pole or a rail. The body keeps its speed.
pub(crate) fn dismount(motor: &mut Motor) -> Option<Entry<()>> {
    let settings = motor.settings;
    let is_enabled = match motor.state {
        State::Ladder => settings.ladder.enabled,
        State::Pole => settings.pole.enabled,
        _ => settings.rail.enabled,
    };
    let needs_hands = motor.state != State::Rail && motor.has_full_hands();
    (motor.pressed.release || needs_hands || !is_enabled || motor.is_forbidden(motor.state))
        .then(|| fall_off(motor))
}

pub(crate) fn fall_off(motor: &mut Motor) -> Entry<()> {
    motor.leave_parent();
    motor.coast();
    Entry::new(()).starting(Timer::NoMounting, REMOUNT_SECONDS)
}

pub(crate) fn lost(motor: &mut Motor) -> Entry<()> {
    let_go(motor, ReleaseCause::Lost)
}

/// The way onto a ladder that leans ends too far from its top to hang from that.
pub(crate) fn out_of_reach(motor: &mut Motor, hold: Hold) -> Option<Entry<()>> {
    (hold.standoff > motor.probes.longest_standoff()).then(|| lost(motor))
}

fn let_go(motor: &mut Motor, cause: ReleaseCause) -> Entry<()> {
    grip::let_go(motor, cause);
    Entry::new(()).releasing(cause)
}
