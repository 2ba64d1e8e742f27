//! Going back, and taking steps again.

use glam::Vec3;
use ledge_core::{Pose, World};

use super::Controller;
use crate::event::Event;
use crate::input::{Input, Moment};
use crate::motor::Launch;
use crate::settings::Modifiers;
use crate::snapshot::{Snapshot, SnapshotError};

/// What a step has left a controller with, as far as a game can change that.
#[derive(Clone, Debug)]
pub struct Baseline {
    moment: Moment,
    modifiers: Modifiers,
}

/// All that a game has done to a controller between two steps.
#[derive(Clone, Debug)]
pub struct Orders(Change);

#[derive(Clone, Debug)]
enum Change {
    /// It was teleported, suspended, resumed or restored, and nothing from before that counts.
    Fresh(Box<Snapshot>),
    Some {
        moments: Box<[Moment; 2]>,
        launch: Option<Launch>,
        modifiers: Option<Modifiers>,
    },
}

impl Controller {
    /// Take this just after a step, to learn the [orders](Self::orders_since) that follow.
    pub fn baseline(&self) -> Baseline {
        Baseline { moment: self.moment, modifiers: self.modifiers().clone() }
    }

    /// What the game has done to it since a `baseline`, if anything.
    #[inline]
    pub fn orders_since(&self, baseline: &Baseline) -> Option<Orders> {
        if self.latest.is_none() {
            return Some(Orders(Change::Fresh(Box::new(self.snapshot()))));
        }
        let (launch, modifiers) = (
            self.character.memory.launch,
            Some(self.modifiers()).filter(|it| **it != baseline.modifiers),
        );
        (launch.is_some() || modifiers.is_some() || self.moment != baseline.moment).then(|| {
            Orders(Change::Some {
                moments: Box::new([baseline.moment, self.moment]),
                launch,
                modifiers: modifiers.cloned(),
            })
        })
    }

    /// Has the same done to it again, though it may now be elsewhere.
    pub fn obey(&mut self, orders: &Orders) {
        let ([from, to], launch, modifiers) = match &orders.0 {
            Change::Fresh(snapshot) => return self.rewind(snapshot).unwrap_or_default(),
            Change::Some { moments, launch, modifiers } => (&**moments, launch, modifiers),
        };
        let own = &mut self.moment;
        let moved =
            |own: Vec3, from: Vec3, to: Vec3| if own == from { to } else { own + (to - from) };
        (own.feet, own.velocity, own.push) = (
            moved(own.feet, from.feet, to.feet),
            moved(own.velocity, from.velocity, to.velocity),
            to.push,
        );
        own.up = changed(own.up, from.up, to.up);
        own.lane = changed(own.lane, from.lane, to.lane);
        own.time_scale = changed(own.time_scale, from.time_scale, to.time_scale);
        self.character.memory.launch = launch.or(self.character.memory.launch);
        if let Some(it) = &modifiers {
            self.set_modifiers(it.clone());
        }
    }

    /// [Restores](Self::restore) a `snapshot` in order to take steps again. The engine's body is left to the caller, and the triggers
    /// that the game has been told of stay as they are.
    ///
    /// # Errors
    /// If the snapshot's format is unknown. Nothing is then changed.
    pub fn rewind(&mut self, snapshot: &Snapshot) -> Result<(), SnapshotError> {
        let (triggers, given) = (std::mem::take(&mut self.triggers), self.rules.given);
        let outcome = self.restore(snapshot);
        (self.triggers, self.rules.given, self.is_displaced) = (triggers, given, false);
        outcome
    }

    /// The input that its rules made of `given` in the latest step.
    pub fn obeyed(&self, given: &Input) -> Input {
        self.rules.adjusted().filter(|_| !self.is_suspended).unwrap_or(*given)
    }

    /// Takes a step that it has taken before, with the input that it then [obeyed](Self::obeyed). Its rules are only asked for their
    /// vetoes, as in a rehearsal, and it looks for no triggers.
    pub fn step_again(&mut self, input: &Input, world: &mut dyn World, dt: f32) {
        self.advance::<true>(input, world, dt);
    }

    /// Changes the events of the latest step. It keeps as many as a step can have.
    pub fn retell(&mut self, events: impl IntoIterator<Item = Event>) {
        if let Some((_, command)) = &mut self.latest {
            command.events = events.into_iter().take(command.events.capacity()).collect();
        }
    }

    /// Moves it and the result of its latest step `by` a pose, in order to show it on a platform that has moved on.
    /// [Rewind](Self::rewind) it before the next step.
    pub fn show_moved(&mut self, by: &Pose) {
        let memory = &mut self.character.memory;
        (self.moment.feet, memory.heading) =
            (by.to_world(self.moment.feet), by.rotation * memory.heading);
        if let Some((before, command)) = &mut self.latest {
            (*before, *command) = (before.moved(by), command.moved(by));
        }
    }
}

fn changed<T: PartialEq>(own: T, from: T, to: T) -> T {
    if from == to { own } else { to }
}
