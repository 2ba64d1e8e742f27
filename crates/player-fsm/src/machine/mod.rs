//! The state machine: which move is under way, and what follows what.

#[cfg(test)]
mod diagram;
mod mode;
mod rows;
mod switch;
mod table;

pub(crate) use mode::Mode;
pub(crate) use switch::Machine;

use crate::motor::{Motor, Outcome, Timer, posture};

impl Machine<'_> {
    /// Starts the first move in the table that wants to start.
    #[inline]
    pub(crate) fn choose(&mut self, motor: &mut Motor) {
        if !matches!(self.mode, Mode::Custom(running) if running.crouches) {
            posture::update(motor);
        }
        match self.moves.is_empty() {
            true => _ = table::start::<false>(self, motor),
            false => self.choose_among_all(motor),
        }
        motor.memory.can_mantle = motor.notes.offers_mantle.take();
        if motor.notes.keeps_climb_press.take() {
            motor.memory.timers[Timer::ClimbBuffer] += motor.dt;
        }
    }

    #[inline(never)]
    fn choose_among_all(&mut self, motor: &mut Motor) {
        table::start::<true>(self, motor);
    }

    /// Advances by one step, and goes on to whatever follows from that.
    #[inline]
    pub(crate) fn advance(&mut self, motor: &mut Motor) {
        if motor.support.is_attached() && motor.parent_is_glitching() {
            return;
        }
        loop {
            let outcome = self.mode.step(self.moves, motor);
            self.react(motor, &outcome);
            let has_moved = std::mem::take(&mut motor.tick.game_move.has_moved);
            if has_moved || !outcome.is_before_moving() {
                return;
            }
        }
    }

    /// Goes on to whatever follows from `outcome`.
    #[inline]
    pub(crate) fn react(&mut self, motor: &mut Motor, outcome: &Outcome) {
        self.mode.describe_to(motor);
        let has_row = table::react(self, motor, outcome);
        debug_assert!(has_row || matches!(outcome, Outcome::Continued), "no row for {outcome:?}");
    }
}
