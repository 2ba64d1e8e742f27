//! Letting go of a ledge, by choice or not.

use super::contract::Entry;
use crate::event::ReleaseCause;
use crate::motor::{Motor, grip};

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
        if motor.input.holding { ReleaseCause::HandsFull } else { ReleaseCause::Interrupted };
    (!grip::has_free_hands(motor)).then(|| let_go(motor, cause))
}

pub(crate) fn lost(motor: &mut Motor) -> Entry<()> {
    let_go(motor, ReleaseCause::Lost)
}

fn let_go(motor: &mut Motor, cause: ReleaseCause) -> Entry<()> {
    grip::let_go(motor, cause);
    Entry::new(()).releasing(cause)
}
