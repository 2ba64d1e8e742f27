//! Letting go of a ledge or a mount, by choice or not.

use ledge_core::Hold;

use crate::event::ReleaseCause;

use crate::motor::{Motor, REMOUNT_SECONDS, Start, Timer, grip};
use crate::state::State;

pub(crate) fn on_input(motor: &Motor) -> Option<Start<ReleaseCause>> {
    motor.pressed.release.then(|| let_go(ReleaseCause::Input))
}

/// The hands have been filled, or hanging has been switched off.
pub(crate) fn without_hands(motor: &Motor) -> Option<Start<ReleaseCause>> {
    let cause =
        if motor.has_full_hands() { ReleaseCause::HandsFull } else { ReleaseCause::Interrupted };
    let holds_on = if motor.state == State::Climb { grip::can_grip } else { grip::can_hang };
    (!holds_on(motor)).then(|| let_go(cause))
}

/// The same, and a press of release, on a ladder, a wall, a pole or a rail. The body keeps its speed.
pub(crate) fn dismount(motor: &Motor) -> Option<Start<()>> {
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

pub(crate) fn fall_off(motor: &Motor) -> Start<()> {
    let start = Start::new(()).starting(Timer::NoMounting, REMOUNT_SECONDS);
    let is_a_games = matches!(motor.state, State::Custom(_));
    if is_a_games { start.releasing(ReleaseCause::Lost) } else { start }.then(|_, motor| {
        motor.leave_parent();
        motor.coast();
    })
}

pub(crate) fn lost(_: &Motor) -> Start<ReleaseCause> {
    let_go(ReleaseCause::Lost)
}

/// The way onto a ladder that leans ends too far from its top to hang from that.
pub(crate) fn out_of_reach(motor: &Motor, hold: Hold) -> Option<Start<ReleaseCause>> {
    (hold.standoff > motor.probes.longest_standoff()).then(|| lost(motor))
}

fn let_go(cause: ReleaseCause) -> Start<ReleaseCause> {
    Start::new(cause).releasing(cause).then(|&cause, motor| {
        let turns_away = motor.settings.hang.face_away_on_release && motor.input.face.is_none();
        if cause == ReleaseCause::Input && turns_away {
            motor.memory.heading = -motor.memory.heading;
        }
        grip::let_go(motor, cause);
    })
}
