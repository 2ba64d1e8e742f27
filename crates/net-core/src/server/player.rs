//! What the server tells of one character. That is packed once, whoever gets it.

use std::collections::VecDeque;

use glam::Vec3;
use ledge_core::{Names, World};
use player_fsm::{Baseline, Controller, Input, Snapshot};

use crate::sticks::{self, Sticks};
use crate::terms::{PlayerId, Terms, Tick};
use crate::wire::{self, LARGEST_PACKET, Sighting, State};

/// Its own client gets its state in one report of this many, and the others in one of the second number.
const STATE_ROUNDS: [Tick; 2] = [3, 9];
/// A state that the game has brought about is sent this many times.
const REPEATS: u8 = 2;
/// A sighting has the inputs of two periods, and of a third while it is under this many bytes.
const TAPE_BYTES: usize = 24;
/// Beyond these distances, in metres, a client gets every second sighting, and only those with a state.
const FAR: [f32; 2] = [25.0, 60.0];

/// Whether a `player` is reported on at this `tick`. They take turns, so that each tick has its share of the work.
pub(super) fn is_turn(player: PlayerId, tick: Tick, period: Tick) -> bool {
    (tick + Tick::from(player.0)) % period == 0
}

#[derive(Debug)]
pub(super) struct Player {
    pub id: PlayerId,
    /// What its client has sent for this tick.
    pub sent: Option<Sticks>,
    feet: Vec3,
    /// Its latest inputs, newest first.
    inputs: VecDeque<Sticks>,
    baseline: Option<Baseline>,
    /// Its state just after the game last did something to it, until that is packed.
    disturbed: Option<(Tick, Snapshot)>,
    /// Its latest packed state, and how often that is yet to be sent to all.
    state: Option<(Tick, Vec<u8>)>,
    repeats: u8,
    /// The latest sighting, its tick, and how far off it is sent.
    sighting: (Vec<u8>, Tick, f32),
    /// Whether its own client gets the state this time.
    is_state_due: bool,
}

impl Player {
    pub(super) fn new(id: PlayerId) -> Self {
        let (inputs, baseline, disturbed, state, sighting) = Default::default();
        Self {
            id,
            sent: None,
            feet: Vec3::ZERO,
            inputs,
            baseline,
            disturbed,
            state,
            repeats: 0,
            sighting,
            is_state_due: false,
        }
    }

    pub(super) fn step(
        &mut self,
        controller: &mut Controller,
        input: &Input,
        world: &mut dyn World,
        names: &Names,
        tick: Tick,
        terms: &Terms,
    ) {
        let (period, sent) = (terms.period(), self.sent.map(|it| (it, Input::from(it))));
        let (sticks, input) = sent
            .filter(|it| it.1 == *input)
            .unwrap_or_else(|| (input.into(), Sticks::from(input).into()));
        self.inputs.truncate(3 * period as usize - 1);
        self.inputs.push_front(sticks);
        if self.baseline.as_ref().is_none_or(|it| controller.orders_since(it).is_some()) {
            let mut snapshot = controller.snapshot();
            if let Some((_, unsent)) = &self.disturbed {
                snapshot.inherit_ending(unsent);
            }
            self.disturbed = Some((tick, snapshot));
        }
        if is_turn(self.id, tick, period) {
            self.report(controller, names, tick, period);
        }
        controller.confirm_placement();
        controller.step(&input, world, terms.dt());
        (self.baseline, self.feet) = (Some(controller.baseline()), controller.feet());
    }

    fn report(&mut self, controller: &Controller, names: &Names, tick: Tick, period: Tick) {
        let round = tick / period + Tick::from(self.id.0) / period;
        let [is_for_owner, is_for_all] = STATE_ROUNDS.map(|it| round % it == 0);
        self.repeats =
            if self.disturbed.is_some() { REPEATS } else { self.repeats.saturating_sub(1) };
        self.is_state_due = is_for_all || (is_for_owner && self.sent.is_some()) || self.repeats > 0;
        let usual =
            || (self.is_state_due && self.repeats == 0).then(|| (tick, controller.snapshot()));
        if let Some((tick, snapshot)) = self.disturbed.take().or_else(usual) {
            let packed = wire::pack(&controller.shared(snapshot, names));
            if packed.is_none() && self.state.is_some() {
                tracing::warn!(player = self.id.0, "a character has too many modifiers to be sent");
            }
            self.state = packed.map(|it| (tick, it));
        }
        let state = self.state_at(tick).filter(|_| is_for_all || self.repeats > 0);
        let range = match state {
            Some(_) => f32::INFINITY,
            None => FAR[usize::from(round % 2 == 0)],
        };
        let tape = sticks::record(self.inputs.iter().copied(), 2 * period as usize, TAPE_BYTES);
        let (sighting, mut bytes) = (
            Sighting { player: self.id.0, tick: tick as u8, tape: &tape, state },
            [0; LARGEST_PACKET],
        );
        let packed = postcard::to_slice(&sighting, &mut bytes).unwrap_or_default();
        packed[..].clone_into(&mut self.sighting.0);
        (self.sighting.1, self.sighting.2) = (tick, range);
    }

    fn state_at(&self, tick: Tick) -> Option<State<'_>> {
        let (taken, packed) = self.state.as_ref()?;
        Some(State { age: (tick - taken).try_into().ok()?, packed })
    }

    pub(super) fn state_for_owner(&self, tick: Tick) -> Option<State<'_>> {
        self.state_at(tick).filter(|_| self.is_state_due && self.sighting.1 == tick)
    }

    /// What the client of another player, the `viewer`, gets of it at this `tick`.
    pub(super) fn sighting_for(&self, viewer: &Self, tick: Tick, period: Tick) -> Option<&[u8]> {
        let (bytes, made, range) = &self.sighting;
        let is_sent = self.id != viewer.id
            && tick - made < period
            && self.feet.distance_squared(viewer.feet) <= range * range;
        is_sent.then_some(bytes)
    }
}
