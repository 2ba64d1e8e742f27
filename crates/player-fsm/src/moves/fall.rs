//! Falling freely.

use super::air::{self, Flight};
use super::{Mode, wall_slide};
use crate::tick::Tick;

pub(super) fn step(tick: &mut Tick) -> Mode {
    air::steer_and_fly(tick, Flight::free(tick))
        .or_else(|| wall_slide::start(tick))
        .unwrap_or(Mode::Fall)
}
