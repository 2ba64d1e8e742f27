//! What a move owes the machine.

use glam::Vec3;
use ledge_core::{Hold, Route, Touch};

use crate::event::{Event, JumpKind, ReleaseCause};
use crate::motor::cling::REMOUNT_SECONDS;
use crate::motor::{Count, Motor, Outcome, Support, Timer, grip};
use crate::state::State;

/// A move that is under way, with what it remembers. Places are in the parent's frame.
pub(crate) trait Move {
    /// What game code sees.
    fn state(&self) -> State;

    /// What holds the body up.
    fn support(&self) -> Support {
        Support::Air
    }

    /// Moves the body by one step.
    fn step(&mut self, motor: &mut Motor) -> Outcome;

    /// The event for its end. There is a `cause` if it is cut short on a ledge.
    fn leave_event(&self, _cause: Option<ReleaseCause>) -> Option<Event> {
        None
    }

    /// How far it has got, from 0 to 1, if it follows a path.
    fn progress(&self) -> f32 {
        0.0
    }

    /// The route that it follows, if any.
    fn route(&self) -> Option<Route> {
        None
    }

    /// The hold that it is in, has left or is bound for.
    fn hold(&self) -> Option<Hold> {
        self.support().hold().copied()
    }

    /// The point of the ladder, wall, pole or rail that it is on.
    fn contact(&self) -> Option<Touch> {
        None
    }

    /// Where the soles began, if it is a climb.
    fn climb_start(&self) -> Option<Vec3> {
        None
    }

    /// Where to show the hands, in world space.
    fn shown_hold(&self, motor: &Motor) -> Option<Hold> {
        grip::hold(motor)
    }
}

/// A move's beginning, and the bookkeeping that it asks of the machine.
///
/// A function that returns an `Option` of this moves nothing unless it returns `Some`.
#[must_use]
pub(crate) struct Entry<T> {
    /// The move itself, or what it is made from.
    pub value: T,
    pub effects: Effects,
}

#[derive(Default)]
pub(crate) struct Effects {
    pub release: Option<ReleaseCause>,
    pub event: Option<Event>,
    pub spends: Option<Count>,
    pub refills: bool,
    pub stops: &'static [Timer],
    pub starts: Option<(Timer, f32)>,
}

impl<T> Entry<T> {
    pub(crate) fn new(value: T) -> Self {
        Self { value, effects: Effects::default() }
    }

    pub(crate) fn map<U>(self, change: impl FnOnce(T) -> U) -> Entry<U> {
        Entry { value: change(self.value), effects: self.effects }
    }

    /// Says why the last move ends, in case it was on a ledge.
    pub(crate) fn releasing(mut self, cause: ReleaseCause) -> Self {
        self.effects.release = Some(cause);
        self
    }

    pub(crate) fn firing(mut self, event: Event) -> Self {
        self.effects.event = Some(event);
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
}

impl Entry<JumpKind> {
    /// Any kind of jump. It uses up the press, and what it pushed off from.
    pub(crate) fn jump(kind: JumpKind) -> Self {
        let used: &[Timer] = match kind {
            JumpKind::Wall => &[Timer::JumpBuffer, Timer::Coyote, Timer::WallContact],
            _ => &[Timer::JumpBuffer, Timer::Coyote],
        };
        let entry = Self::new(kind).firing(Event::Jumped(kind)).stopping(used);
        match kind {
            JumpKind::Ladder | JumpKind::Pole | JumpKind::Rail => {
                entry.starting(Timer::NoMounting, REMOUNT_SECONDS)
            }
            _ => entry,
        }
    }
}

impl<T> Entry<T> {
    /// Getting onto a ladder, a wall, a pole or a rail.
    pub(crate) fn mount(value: T) -> Self {
        Self::new(value).firing(Event::Mounted).stopping(&[
            Timer::Coyote,
            Timer::WallContact,
            Timer::NoSteering,
            Timer::JumpBuffer,
        ])
    }
}
