//! The one place where the state changes.

use super::mode::{Kind, Mode};
use crate::event::{Event, ReleaseCause};
use crate::game::{MoveSet, Running};
use crate::motor::{Counts, Effects, Motor, Start, Support, Timer, posture};

/// A character's move, and the game's own moves that it may change to.
pub(crate) struct Machine<'a> {
    pub mode: &'a mut Mode,
    pub moves: &'a MoveSet,
}

impl Machine<'_> {
    /// Carries out a `start`, and goes on to the move that its memory is for.
    #[inline(never)]
    pub(super) fn switch<M>(
        &mut self,
        motor: &mut Motor,
        start: Start<M>,
        next: impl FnOnce(M) -> Mode,
    ) {
        if let Some(crouched) = start.crouched {
            posture::set(motor, crouched);
        }
        if let Some(surface) = &start.surface {
            motor.attach(surface);
        }
        if let Some(action) = start.action {
            action(&start.memory, motor);
        }
        self.enter(motor, next(start.memory), &start.effects);
    }

    /// Nothing else spends counts, or fires the events of leaving and entering a state.
    fn enter(&mut self, motor: &mut Motor, next: Mode, effects: &Effects) {
        let release = effects.release.filter(|_| motor.support.is_attached());
        let entered = if let Mode::Custom(running) = next {
            Some(Event::Entered(running.state))
        } else {
            None
        };
        let events = [self.mode.end_event(self.moves, release), entered, effects.event];
        let was_in_the_air = matches!(motor.support, Support::Air);
        *self.mode = next;
        self.mode.describe_to(motor);
        for event in events.into_iter().flatten() {
            motor.emit(event);
        }
        motor.tick.command.pose = None;
        if was_in_the_air && motor.support.is_attached() {
            motor.tick.command.caught_speed = motor.tick.falling_speed.max(0.0);
        }

        let memory = &mut *motor.memory;
        match release {
            Some(ReleaseCause::Lost) => {
                memory.timers[Timer::Coyote] = motor.settings.hang.late_jump_seconds
            }
            Some(_) => memory.timers[Timer::JumpBuffer] = 0.0,
            None => {}
        }
        for &timer in effects.stops {
            memory.timers[timer] = 0.0;
        }
        if let Some((timer, seconds)) = effects.starts {
            memory.timers[timer] = seconds;
        }
        if motor.support.is_firm() || effects.refills {
            (memory.spent, memory.drop_before_grab) = (Counts::default(), 0.0);
        } else if let Some(count) = effects.spends {
            memory.spent[count] += 1;
        }
        if motor.support.is_attached() {
            motor.notes.refusal.set(None);
        }
    }

    /// Begins the first of the game's moves in a `slot` of the table that wants to, and returns whether there was one.
    #[inline(always)]
    pub(super) fn start_games_move(&mut self, slot: usize, motor: &mut Motor) -> bool {
        self.moves.fills(slot) && self.start_in_slot(slot, motor)
    }

    #[inline(never)]
    fn start_in_slot(&mut self, slot: usize, motor: &mut Motor) -> bool {
        let mut free =
            self.moves.in_slot(slot).filter(|it| self.yields_to(&it.name).unwrap_or(true));
        let start = free.find_map(|member| Running::check(member, motor));
        drop(free);
        start.map(|start| self.switch(motor, start, Mode::Custom)).is_some()
    }

    /// To a built-in move that can interrupt it, a game's move is a walk or a fall.
    pub(super) fn kind_seen_by(&self, name: &str) -> Kind {
        match self.yields_to(name) {
            Some(true) if self.mode.support().is_ground() => Kind::Walk,
            Some(true) => Kind::Fall,
            _ => self.mode.kind(),
        }
    }

    /// Whether the game's move that is under way can be interrupted by the one with this `name`, if there is such a move.
    fn yields_to(&self, name: &str) -> Option<bool> {
        let member = self.mode.games_move(self.moves)?;
        Some(*member.name != *name && member.behaviour.yields_to(name))
    }
}
