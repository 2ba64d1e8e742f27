//! The state machine: which move is under way, and what follows what.

#[cfg(test)]
mod diagram;
mod mode;
mod rows;
mod switch;
mod table;

pub(crate) use mode::Mode;

use crate::motor::{Motor, Outcome, posture};
use crate::moves::Move;

impl Mode {
    /// Starts the first move in the table that wants to start.
    #[inline]
    pub(crate) fn choose(&mut self, motor: &mut Motor) {
        posture::update(motor);
        table::start(self, motor);
    }

    /// Advances by one step, and goes on to whatever follows from that.
    #[inline]
    pub(crate) fn advance(&mut self, motor: &mut Motor) {
        if motor.support.is_attached() && motor.parent_is_glitching() {
            return;
        }
        loop {
            let outcome = self.step(motor);
            self.react(motor, &outcome);
            if !outcome.is_before_moving() {
                return;
            }
        }
    }

    /// Goes on to whatever follows from `outcome`.
    #[inline]
    pub(crate) fn react(&mut self, motor: &mut Motor, outcome: &Outcome) {
        self.describe_to(motor);
        let has_row = table::react(self, motor, outcome);
        debug_assert!(has_row || matches!(outcome, Outcome::Continued), "no row for {outcome:?}");
    }
}
