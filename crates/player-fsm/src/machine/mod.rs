//! The state machine: which move is under way, and what follows what.

#[cfg(test)]
mod diagram;
mod mode;
mod rows;
mod switch;
mod table;

use mode::Kind;
pub(crate) use mode::Mode;
pub(crate) use switch::Machine;

use crate::motor::{Motor, Outcome, Timer, posture};

impl Machine<'_> {
    /// Starts the first move in the table that wants to start.
    #[inline(always)]
    pub(crate) fn choose(&mut self, motor: &mut Motor) {
        if !matches!(self.mode, Mode::Custom(running) if running.crouches) {
            posture::update(motor);
        }
        match self.mode.kind() {
            // Most steps are of a walk, and for that the rows fold into a few tests.
            Kind::Walk if self.moves.is_empty() => {
                _ = table::start::<false>(self, Kind::Walk, motor)
            }
            kind => self.choose_from(kind, motor),
        }
        motor.memory.can_mantle = motor.notes.offers_mantle.take();
        if motor.notes.keeps_climb_press.take() {
            motor.memory.timers[Timer::ClimbBuffer] += motor.dt;
        }
    }

    #[inline(never)]
    fn choose_from(&mut self, kind: Kind, motor: &mut Motor) {
        match self.moves.is_empty() {
            true => table::start::<false>(self, kind, motor),
            false => {
                motor.update_recall();
                table::start::<true>(self, kind, motor)
            }
        };
    }

    /// Advances by one step, and goes on to whatever follows from that.
    #[inline(always)]
    pub(crate) fn advance(&mut self, motor: &mut Motor) {
        if motor.support.is_attached() && motor.parent_is_glitching() {
            return;
        }
        loop {
            let outcome = self.mode.step(self.moves, motor);
            if let (Mode::Walk(standing), Outcome::Continued) = (&*self.mode, &outcome) {
                Mode::Walk(*standing).describe_to(motor);
                table::react(self, Kind::Walk, motor, &Outcome::Continued);
                return;
            }
            self.react(motor, &outcome);
            let has_moved = std::mem::take(&mut motor.tick.game_move.has_moved);
            if has_moved || !outcome.is_before_moving() {
                return;
            }
        }
    }

    /// Goes on to whatever follows from `outcome`.
    pub(crate) fn react(&mut self, motor: &mut Motor, outcome: &Outcome) {
        self.mode.describe_to(motor);
        let has_row = table::react(self, self.mode.kind(), motor, outcome);
        debug_assert!(has_row || matches!(outcome, Outcome::Continued), "no row for {outcome:?}");
    }
}
