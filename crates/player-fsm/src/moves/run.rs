//! Breaking into a run, which is a faster gait for as long as its button is held.

use super::contract::Entry;
use crate::event::Event;
use crate::motor::{Gait, Motor, Standing, steer};

#[inline]
pub(crate) fn start(motor: &mut Motor) -> Option<Entry<Standing>> {
    let standing = motor.support.standing()?;
    (standing.gait == Gait::Walk && steer::wants_to_run(motor))
        .then(|| Entry::new(Standing { gait: Gait::Run, ..standing }).firing(Event::Running))
}
