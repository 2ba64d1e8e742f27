//! Taking one character back some ticks, in a world that cannot go back.

use std::collections::VecDeque;

use glam::Vec3;
use ledge_core::Bounds;
use ledge_core::collision::{Diorama, QueryCache, Scene, SceneWorld};
use player_fsm::{Baseline, Controller, Input, Orders, Snapshot};

use crate::told::{Events, Told, UNNOTICED};

/// What is within this many of its heights of a character is recorded.
const SURROUNDINGS: f32 = 2.5;

/// The latest steps of one character, each with the world round it as that then was.
#[derive(Clone, Debug, Default)]
pub struct Rollback {
    frames: VecDeque<Frame>,
    depth: usize,
    baseline: Option<Baseline>,
    told: Told,
}

#[derive(Clone, Debug)]
struct Frame {
    /// What the game had done since the step before, and the character after that.
    orders: Option<Orders>,
    start: Snapshot,
    input: Input,
    dt: f32,
    world: Diorama,
    events: Events,
}

/// The part of the world to record for a character that may go on for some `seconds`.
pub(crate) fn surroundings(controller: &Controller, seconds: f32) -> Bounds {
    let crown = controller.tuning().body().crown;
    Bounds::at(controller.feet() + controller.body_up() * crown / 2.0)
        .swept(controller.character().velocity() * seconds)
        .inflated(SURROUNDINGS * crown)
}

pub(crate) fn events_of(controller: &Controller) -> Events {
    controller.command().into_iter().flat_map(|it| it.events()).copied().collect()
}

impl Rollback {
    /// One that keeps this many steps.
    pub fn new(depth: usize) -> Self {
        Self { depth, ..Self::default() }
    }

    /// How many steps it can go back now.
    pub fn steps(&self) -> usize {
        self.frames.len()
    }

    /// Forgets all but the latest `steps`.
    pub fn keep(&mut self, steps: usize) {
        self.frames.drain(..self.frames.len().saturating_sub(steps));
    }

    /// [Steps](Controller::step) the `controller` in a `scene`, and keeps all that it takes to do so again. Take the body to the command's `feet`, even after a teleport.
    pub fn step(
        &mut self,
        controller: &mut Controller,
        input: &Input,
        scene: &impl Scene,
        cache: Option<&QueryCache>,
        dt: f32,
    ) {
        let oldest = (self.frames.len() >= self.depth).then(|| self.frames.pop_front()).flatten();
        let mut world = oldest.map(|it| it.world).unwrap_or_default();
        world.record(scene, surroundings(controller, dt));
        controller.confirm_placement();
        let (orders, start) = (self.orders(controller), controller.snapshot());
        controller.step(input, &mut SceneWorld::over(world.within(scene), cache), dt);
        let (input, events) = (controller.obeyed(input), events_of(controller));
        self.frames.push_back(Frame { orders, start, input, dt, world, events });
        self.baseline = Some(controller.baseline());
        self.told.amend(controller, dt);
    }

    /// Whether the controller was in this `state` just before the step that it took so many `steps` ago.
    pub fn was(&self, steps: usize, state: &Snapshot) -> bool {
        self.frames
            .len()
            .checked_sub(steps)
            .and_then(|it| self.frames.get(it))
            .is_some_and(|it| it.start == *state)
    }

    /// Goes back so many `steps`, and takes them again. It begins from the state that it had then, unless it is given a `truer` one.
    ///
    /// Returns how far that has moved it, or `None` if it cannot go back so far. No event fires twice, and one that is new comes with the next step.
    pub fn go_back(
        &mut self,
        steps: usize,
        truer: Option<&Snapshot>,
        controller: &mut Controller,
        scene: &impl Scene,
        cache: Option<&QueryCache>,
    ) -> Option<Vec3> {
        let first = self.frames.len().checked_sub(steps).filter(|_| steps > 0)?;
        let (feet, state, orders) =
            (controller.feet(), controller.state(), self.orders(controller));
        let fallback = truer.map(|_| controller.snapshot());
        controller.rewind(truer.unwrap_or(&self.frames[first].start)).ok()?;
        let (mut old, mut new, mut seconds) = (Vec::new(), Vec::new(), 0.0);
        for (index, frame) in self.frames.range_mut(first..).enumerate() {
            for it in frame.orders.iter().filter(|_| index > 0) {
                controller.obey(it);
            }
            frame.start = controller.snapshot();
            controller.step_again(
                &frame.input,
                &mut SceneWorld::over(frame.world.within(scene), cache),
                frame.dt,
            );
            old.extend(std::mem::replace(&mut frame.events, events_of(controller)));
            new.extend(frame.events.iter().copied());
            seconds += frame.dt;
        }
        if let Some(fallback) = fallback.filter(|_| !is_sound(controller)) {
            self.frames.clear();
            return controller.rewind(&fallback).ok().and(None);
        }
        self.baseline = Some(controller.baseline());
        if let Some(it) = &orders {
            controller.obey(it);
        }

        // What has happened both times has been told.
        new.retain(|it| {
            old.iter().position(|own| own.name() == it.name()).map(|at| old.remove(at)).is_none()
        });
        let jump = controller.feet() - feet;
        if jump.length() > UNNOTICED || controller.state() != state || !new.is_empty() {
            self.told.go_back(seconds);
            for it in new {
                _ = self.told.late.try_push(it);
            }
        }
        Some(jump)
    }

    fn orders(&self, controller: &Controller) -> Option<Orders> {
        controller.orders_since(self.baseline.as_ref()?)
    }
}

/// Whether a state that has come from elsewhere has led to numbers.
pub(crate) fn is_sound(controller: &Controller) -> bool {
    let character = controller.character();
    #[allow(clippy::eq_op, reason = "only a NaN differs from itself")]
    let has_no_nan = character == character;
    has_no_nan
        && (controller.feet() + character.velocity() + character.heading())
            .length_squared()
            .is_finite()
}
