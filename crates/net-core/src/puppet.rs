//! Another player, as a client shows it.
//!
//! It takes the steps that the server took, a little later, in the world as that then was. So it has every pose and event that the real one has.
//! It is then shown where its platform has got to since.

use std::collections::{BTreeMap, VecDeque};

use glam::Vec3;
use ledge_core::collision::{Diorama, QueryCache, Scene, SceneWorld};
use ledge_core::{ColliderId, Names, PlatformTracker, Pose};
use player_fsm::{Controller, Input, Snapshot};

use crate::easing::ease;
use crate::rollback::{events_of, is_sound, surroundings};
use crate::sticks::Sticks;
use crate::terms::{Terms, Tick};
use crate::told::{Told, UNNOTICED};

/// It takes no more than this many seconds again, and keeps nothing that is older.
const LONGEST_REPLAY: f32 = 1.2;
/// The most states that wait for their ticks.
const MOST_WAITING: usize = 32;
/// In the air, it stays with its last platform for this many seconds.
const LONGEST_JUMP: f32 = 1.2;

#[derive(Debug, Default)]
pub(crate) struct Puppet {
    inputs: BTreeMap<Tick, Sticks>,
    /// The server's states that are not due yet, and the tick of the newest that there has been.
    waiting: BTreeMap<Tick, Snapshot>,
    newest: Option<Tick>,
    /// The latest of those that is due, and where its own steps have taken it.
    base: Option<(Tick, Snapshot)>,
    reached: Option<(Tick, Snapshot)>,
    /// It has been told of something that it has already played.
    is_stale: bool,
    worlds: VecDeque<(Tick, Diorama)>,
    deck: Option<Deck>,
    /// From its own time to the present, and where that last had its soles.
    shift: Pose,
    shown: Option<Vec3>,
    told: Told,
}

/// What it stands on or holds, or last did.
#[derive(Debug)]
struct Deck {
    present: PlatformTracker,
    seconds_away: f32,
}

/// The client's tick, and the one that it shows of other players.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Times {
    pub now: Tick,
    pub shown: Tick,
}

impl Puppet {
    /// Whether there is anything to show.
    pub(crate) fn is_known(&self) -> bool {
        self.newest.is_some()
    }

    /// Takes its `inputs` from this `tick` back.
    pub(crate) fn take_inputs(
        &mut self,
        tick: Tick,
        inputs: impl Iterator<Item = Sticks>,
        times: Times,
        terms: &Terms,
    ) {
        let oldest = times.shown - terms.ticks(LONGEST_REPLAY);
        let mut news = Vec::new();
        for (tick, sticks) in (oldest..=tick).rev().zip(inputs).filter(|it| it.0 <= times.now) {
            self.is_stale |= self.reached.as_ref().is_some_and(|it| tick < it.0)
                && self.sticks_at(tick) != sticks;
            news.push((tick, sticks));
        }
        self.inputs.extend(news);
        self.inputs.retain(|&it, _| (oldest..=times.now).contains(&it));
    }

    pub(crate) fn take_state(&mut self, tick: Tick, state: impl FnOnce() -> Option<Snapshot>) {
        if Some(tick) > self.newest
            && let Some(state) = state()
        {
            self.newest = Some(tick);
            self.waiting.insert(tick, state);
            if self.waiting.len() > MOST_WAITING {
                self.waiting.pop_first();
            }
        }
    }

    /// An input that has not come is taken to be the one before.
    fn sticks_at(&self, tick: Tick) -> Sticks {
        self.inputs.range(..=tick).next_back().map(|it| *it.1).unwrap_or_default()
    }

    /// Leaves the `controller` as it is to be shown, and returns the input of its step.
    pub(crate) fn step(
        &mut self,
        controller: &mut Controller,
        scene: &impl Scene,
        cache: Option<&QueryCache>,
        names: &Names,
        times: Times,
        terms: &Terms,
    ) -> Option<Input> {
        self.record(
            surroundings(controller, (times.now - times.shown) as f32 * terms.dt()),
            scene,
            times,
            terms,
        );
        self.take_due_states(controller, names, times.shown);
        let is_stale = self.is_stale;
        let (first, untold) = self.go_back(controller, times.shown, terms)?;
        let has_gone_back = is_stale || first != untold;
        let (last, dt, nowhere) = (first.max(times.shown), terms.dt(), Diorama::default());
        let (mut start, mut input) = (controller.feet(), Input::default());
        for tick in first..=last {
            (start, input) = (controller.feet(), self.sticks_at(tick).into());
            let world =
                self.worlds.iter_mut().rfind(|it| it.0 == tick).map_or(&nowhere, |(_, world)| {
                    // Loose bodies have only one time, so that its hands can move them.
                    world.refresh_loose_bodies(scene, &self.shift.inverse());
                    world
                });
            let world = &mut SceneWorld::over(world.within(scene), cache);
            if tick == last {
                controller.step(&input, world, dt);
            } else {
                controller.step_again(&input, world, dt);
                for it in events_of(controller).into_iter().filter(|_| tick >= untold) {
                    _ = self.told.late.try_push(it);
                }
            }
        }
        if !is_sound(controller) {
            (self.base, self.is_stale) = (None, false);
            let safe = self
                .reached
                .as_ref()
                .map_or_else(|| Controller::default().snapshot(), |it| it.1.clone());
            return controller.rewind(&safe).ok().and(None);
        }
        self.reached = Some((last + 1, controller.snapshot()));
        if last < untold {
            controller.retell([]);
        }
        let deck = self.deck_id();
        let jump = self.show(controller, scene, (last, start), dt);
        // Otherwise it is only a platform that has not moved quite as foreseen.
        let jump = jump * f32::from(has_gone_back || first != last || deck != self.deck_id());
        if jump.length() > UNNOTICED && has_gone_back {
            self.told.go_back(0.0);
        }
        self.told.amend(controller, dt);
        ease(controller, jump, dt);
        Some(input)
    }

    fn record(
        &mut self,
        region: ledge_core::Bounds,
        scene: &impl Scene,
        times: Times,
        terms: &Terms,
    ) {
        let (kept, mut spare) =
            (times.shown - terms.ticks(LONGEST_REPLAY)..times.now, Diorama::default());
        self.worlds.retain_mut(|(tick, world)| {
            if !kept.contains(tick) {
                spare = std::mem::take(world);
            }
            kept.contains(tick)
        });
        spare.record(scene, region);
        self.worlds.push_back((times.now, spare));
    }

    fn take_due_states(&mut self, controller: &Controller, names: &Names, tick: Tick) {
        // The very first is shown at once, and waits there.
        while let Some(due) =
            self.waiting.first_entry().filter(|it| *it.key() <= tick || self.base.is_none())
        {
            let (tick, state) = due.remove_entry();
            self.base = Some((tick, controller.localized(state, names)));
            self.is_stale |= self.base != self.reached;
        }
    }

    /// Puts the controller where it must begin in order to take the step at `tick`. Returns the tick of that, and the first that has not been shown.
    fn go_back(
        &mut self,
        controller: &mut Controller,
        tick: Tick,
        terms: &Terms,
    ) -> Option<(Tick, Tick)> {
        let oldest = tick - terms.ticks(LONGEST_REPLAY);
        let reached =
            self.reached.as_ref().filter(|it| (oldest..=tick).contains(&it.0) && !self.is_stale);
        let (first, state) = reached
            .or(self.base.as_ref().filter(|it| it.0 >= oldest || self.is_stale))
            .or(self.reached.as_ref())?;
        controller.rewind(state).ok()?;
        self.is_stale = false;
        Some((
            if *first < oldest { tick } else { *first },
            self.reached.as_ref().map_or(tick, |it| it.0),
        ))
    }

    /// Moves it with its deck, from its own time to the present. It has taken the step at a tick from a place. Returns how far that place is from where it was last shown.
    fn show(
        &mut self,
        controller: &mut Controller,
        scene: &impl Scene,
        (tick, start): (Tick, Vec3),
        dt: f32,
    ) -> Vec3 {
        let anchor = controller.command().and_then(|it| it.anchor);
        self.follow_deck(anchor.map(|it| it.collider), scene, dt);
        let shifts = self.deck.as_ref().and_then(|Deck { present, .. }| {
            let past = self.worlds.iter().rfind(|it| it.0 == tick)?.1.within(scene);
            let (then, now) =
                (past.state(&past.collider(present.collider())?)?.pose, *present.pose());
            let at_start = now.place(&then.inverse());
            (then != now).then(|| {
                [
                    at_start,
                    anchor.map_or(at_start, |it| present.predict(dt).place(&it.pose.inverse())),
                ]
            })
        });
        let [at_start, at_end] = shifts.unwrap_or_default();
        if shifts.is_some() {
            controller.show_moved(&at_end);
        }
        self.shift = at_end;
        self.shown
            .replace(controller.feet())
            .map_or(Vec3::ZERO, |shown| at_start.to_world(start) - shown)
    }

    fn deck_id(&self) -> Option<ColliderId> {
        self.deck.as_ref().map(|it| it.present.collider())
    }

    fn follow_deck(&mut self, held: Option<ColliderId>, scene: &impl Scene, dt: f32) -> Option<()> {
        let last = self.deck.take().filter(|it| {
            held.map_or(it.seconds_away < LONGEST_JUMP, |held| held == it.present.collider())
        });
        let collider = scene.collider(held.or(last.as_ref().map(|it| it.present.collider()))?)?;
        let state = scene.state(&collider)?;
        let deck = self.deck.insert(last.map_or_else(
            || Deck {
                present: PlatformTracker::new(&scene.surface(&collider), &state, Vec3::ZERO),
                seconds_away: 0.0,
            },
            |mut it| {
                it.present.observe(state.pose, dt);
                it
            },
        ));
        deck.seconds_away = if held.is_some() { 0.0 } else { deck.seconds_away + dt };
        Some(())
    }
}
