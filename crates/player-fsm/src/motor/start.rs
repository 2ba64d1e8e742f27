//! How a move begins, as a value. A check returns one, and the machine carries it out.

use ledge_core::Surface;

use super::context::Motor;
use super::timers::{Count, REMOUNT_SECONDS, Timer};
use crate::event::{Event, JumpKind, ReleaseCause};

/// A move's decision to begin, with the memory that it begins with.
#[must_use]
#[derive(Debug)]
pub struct Start<M> {
    pub(crate) memory: M,
    /// The crouch, the surface and the action take effect in this order.
    pub(crate) crouched: Option<bool>,
    pub(crate) surface: Option<Surface>,
    pub(crate) action: Option<fn(&M, &mut Motor)>,
    pub(crate) effects: Effects,
}

/// The bookkeeping that a change of state needs.
#[derive(Debug, Default)]
pub(crate) struct Effects {
    pub release: Option<ReleaseCause>,
    pub event: Option<Event>,
    pub spends: Option<Count>,
    pub refills: bool,
    pub stops: &'static [Timer],
    pub starts: Option<(Timer, f32)>,
}

impl<M> Start<M> {
    /// Begins with this `memory`. A character that hangs or climbs lets go, and one on the ground stays on it.
    pub fn new(memory: M) -> Self {
        Self { memory, crouched: None, surface: None, action: None, effects: Effects::default() }
    }

    /// Begins by [holding on](Motor::hold_on) to a `surface`.
    pub fn holding(mut self, surface: &Surface) -> Self {
        self.surface = Some(*surface);
        self
    }

    /// Fires an `event` as it begins.
    pub fn firing(mut self, event: Event) -> Self {
        self.effects.event = Some(event);
        self
    }

    /// Begins with another memory, and so with no action.
    pub(crate) fn remembering<N>(self, memory: N) -> Start<N> {
        Start {
            memory,
            crouched: self.crouched,
            surface: self.surface,
            action: None,
            effects: self.effects,
        }
    }

    /// Crouches, or stands up where there is known to be room.
    pub(crate) fn crouched(mut self, crouched: bool) -> Self {
        self.crouched = Some(crouched);
        self
    }

    /// Changes the body as the move begins, as a jump takes off.
    pub(crate) fn then(mut self, action: fn(&M, &mut Motor)) -> Self {
        self.action = Some(action);
        self
    }

    /// Says why the last move ends, in case it was on a ledge.
    pub(crate) fn releasing(mut self, cause: ReleaseCause) -> Self {
        self.effects.release = Some(cause);
        self
    }

    /// Uses up one of `count`. On the ground, that is refilled at once.
    pub(crate) fn spending(mut self, count: Count) -> Self {
        self.effects.spends = Some(count);
        self
    }

    /// Refills every count, as the ground does.
    pub(crate) fn refilling(mut self) -> Self {
        self.effects.refills = true;
        self
    }

    pub(crate) fn stopping(mut self, timers: &'static [Timer]) -> Self {
        self.effects.stops = timers;
        self
    }

    pub(crate) fn starting(mut self, timer: Timer, seconds: f32) -> Self {
        self.effects.starts = Some((timer, seconds));
        self
    }

    /// Gets onto a ladder, a wall, a pole or a rail, upright.
    pub(crate) fn mounting(self, surface: &Surface) -> Self {
        let used = &[Timer::Coyote, Timer::WallContact, Timer::NoSteering, Timer::JumpBuffer];
        self.crouched(false).holding(surface).firing(Event::Mounted).stopping(used)
    }
}

impl Start<JumpKind> {
    /// Any kind of jump. It uses up the press, and what it pushed off from.
    pub(crate) fn jump(kind: JumpKind) -> Self {
        let used: &[Timer] = match kind {
            JumpKind::Wall => &[Timer::JumpBuffer, Timer::Coyote, Timer::WallContact],
            _ => &[Timer::JumpBuffer, Timer::Coyote],
        };
        let start = Self::new(kind).firing(Event::Jumped(kind)).stopping(used);
        match kind {
            JumpKind::Ladder | JumpKind::Pole | JumpKind::Rail => {
                start.starting(Timer::NoMounting, REMOUNT_SECONDS)
            }
            _ => start,
        }
    }
}
