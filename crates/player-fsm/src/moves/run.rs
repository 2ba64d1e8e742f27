//! Breaking into a run, which is a faster gait for as long as its button is held.

use crate::event::Event;
use crate::motor::{Gait, Motor, Standing, Start, steer};

#[inline]
pub(crate) fn check(motor: &Motor) -> Option<Start<Standing>> {
    let standing = motor.support.standing()?;
    (standing.gait == Gait::Walk && steer::wants_to_run(motor))
        .then(|| Start::new(Standing { gait: Gait::Run, ..standing }).firing(Event::Running))
}
