//! A machine that predicts, and is corrected.

use std::collections::{BTreeMap, VecDeque};

use glam::Vec3;
use ledge_core::collision::{QueryCache, Scene};
use ledge_core::{Name, Names};
use player_fsm::{Controller, Input, Snapshot};

use crate::clock::{Clock, Delay, LONGEST_LEAD};
use crate::easing::ease;
use crate::link::{Arrival, Link, Peer};
use crate::puppet::{Puppet, Times};
use crate::rollback::Rollback;
use crate::sticks::{self, Sticks};
use crate::terms::{PlayerId, TIMEOUT_SECONDS, Terms, Tick, Version};
use crate::things::{Mirror, Thing};
use crate::wire::{self, FromServer, Inputs, Report, Sighting, Unread};

/// It can go back this many seconds, which must cover a round trip.
const LONGEST_ROLLBACK: f32 = 3.0;

/// Why a client cannot play on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// The server has another release of Clamber.
    #[error("the host has Clamber {0}, and this is {own}", own = Version::OWN)]
    OtherVersion(Version),
    /// It plays something else.
    #[error("the host plays {theirs}, and this is {own}")]
    OtherTerms {
        /// The server's.
        theirs: Terms,
        /// The client's.
        own: Terms,
    },
    /// It has no room.
    #[error("the game is full")]
    Full,
    /// It has never answered.
    #[error(
        "the host does not answer; it may have stopped, be behind a firewall, or have another invitation"
    )]
    NoAnswer,
    /// It has stopped answering.
    #[error("the host has been lost: nothing has come from it for {TIMEOUT_SECONDS} seconds")]
    Lost,
    /// The link has ended, for this reason.
    #[error("the connection has ended: {0}")]
    Ended(String),
}

/// A client. On each tick, step [its own character](Self::step) and [the others](Self::step_other), [`share`](Self::share) the things, apply
/// their [`corrections`](Self::corrections), and [`advance`](Self::advance).
#[derive(Debug)]
pub struct Client {
    link: Box<dyn Link>,
    game: Game,
}

#[derive(Debug)]
struct Game {
    terms: Terms,
    clock: Clock,
    delay: Delay,
    you: Option<PlayerId>,
    failure: Option<Failure>,
    /// The tick of the newest report, and the ticks since that came.
    heard: Tick,
    silence: Tick,
    /// Its latest inputs, newest first, and the tick of its latest step.
    inputs: VecDeque<Sticks>,
    stepped: Option<Tick>,
    rollback: Rollback,
    /// The server's newest state of its own character, until that has been heeded.
    truth: Option<(Tick, Snapshot)>,
    correction: f32,
    others: BTreeMap<PlayerId, Puppet>,
    things: Mirror,
}

impl Client {
    /// One that begins to ask the server at the other end of the `link` for a place.
    pub fn new(link: impl Link + 'static, terms: Terms) -> Self {
        let rollback = Rollback::new(terms.ticks(LONGEST_ROLLBACK) as usize);
        let (clock, delay, inputs, others, things) = Default::default();
        let game = Game {
            terms,
            clock,
            delay,
            you: None,
            failure: None,
            heard: -1,
            silence: 0,
            inputs,
            stepped: None,
            rollback,
            truth: None,
            correction: 0.0,
            others,
            things,
        };
        Self { link: Box::new(link), game }
    }

    /// The game that it plays.
    pub fn terms(&self) -> &Terms {
        &self.game.terms
    }

    /// Its own player, once it has been let in and has set its clock.
    pub fn player(&self) -> Option<PlayerId> {
        self.game.you.filter(|_| self.game.clock.is_set && self.game.failure.is_none())
    }

    /// Why it cannot play on, if so. Its own character can still be stepped.
    pub fn failure(&self) -> Option<&Failure> {
        self.game.failure.as_ref()
    }

    /// The tick that is being taken. The server takes that a little later.
    pub fn tick(&self) -> Tick {
        self.game.clock.tick
    }

    /// The share of a tick by which the engine should run ahead of its clock on this one, or behind it. An engine that does not has
    /// its tick set now and then, with a jerk.
    pub fn haste(&self) -> f32 {
        self.game.clock.haste
    }

    /// The other players that there is something to show of.
    pub fn others(&self) -> impl Iterator<Item = PlayerId> {
        self.game.others.iter().filter(|it| it.1.is_known()).map(|it| *it.0)
    }

    /// The tick that it shows of those.
    pub fn shown_tick(&self) -> Tick {
        self.game.times().shown
    }

    /// How far the latest step had to correct its own character, in metres.
    pub fn correction(&self) -> f32 {
        self.game.correction
    }

    /// [Steps](Controller::step) its own `controller`, after any correction. Do not have that `observe` its body unless the game has
    /// moved it, and take the body to the command's `feet`. The `names` are those of the `scene`.
    pub fn step(
        &mut self,
        controller: &mut Controller,
        input: &Input,
        scene: &impl Scene,
        cache: Option<&QueryCache>,
        names: &Names,
    ) {
        let (game, sticks) = (&mut self.game, Sticks::from(input));
        let (tick, dt) = (game.clock.tick, game.terms.dt());
        if game.stepped.replace(tick) != Some(tick - 1) {
            game.rollback.keep(0);
        }
        let jump = game.truth.take().and_then(|(taken, state)| {
            let (steps, state) =
                (usize::try_from(tick - taken).ok()?, controller.localized(state, names));
            (!game.rollback.was(steps, &state))
                .then(|| game.rollback.go_back(steps, Some(&state), controller, scene, cache))?
        });
        game.correction = jump.map_or(0.0, Vec3::length);
        game.inputs.push_front(sticks);
        game.rollback.step(controller, &sticks.into(), scene, cache, dt);
        ease(controller, jump.unwrap_or_default(), dt);
    }

    /// Makes a `controller` show another `player` for this tick, and returns the input which that had. Take its body to the command's
    /// `feet`. Whatever the game does to that controller is forgotten, but for its profile, its moves and its rules.
    pub fn step_other(
        &mut self,
        player: PlayerId,
        controller: &mut Controller,
        scene: &impl Scene,
        cache: Option<&QueryCache>,
        names: &Names,
    ) -> Option<Input> {
        let times = self.game.times();
        self.game.others.get_mut(&player)?.step(
            controller,
            scene,
            cache,
            names,
            times,
            &self.game.terms,
        )
    }

    /// Says what it has made of a thing at the end of this tick. That stays so until it is shared again.
    pub fn share(&mut self, name: Name, thing: Thing) {
        self.game.things.share(name, thing, self.game.clock.tick, &self.game.terms);
    }

    /// Forgets a thing that has gone for good.
    pub fn forget(&mut self, name: Name) {
        self.game.things.forget(name);
    }

    /// Each thing that has turned out to differ from the server's, as it should be at the end of this tick.
    pub fn corrections(&mut self) -> Vec<(Name, Thing)> {
        let times = self.game.times();
        self.player()
            .map(|_| self.game.things.corrections(times, self.game.terms.dt()))
            .unwrap_or_default()
    }

    /// Ends a tick: it sends its input, and takes in what has come.
    pub fn advance(&mut self) {
        let Self { link, game } = self;
        if game.stepped != Some(game.clock.tick) {
            game.inputs.push_front(Sticks::default());
        }
        game.inputs.truncate(game.terms.ticks(LONGEST_LEAD) as usize + 1);
        if game.failure.is_none() {
            let tape = sticks::record(game.inputs.iter().copied(), usize::MAX, 0);
            let inputs = Inputs {
                terms: game.terms.digest(),
                epoch: game.clock.epoch,
                heard: game.heard as u32,
                tick: game.clock.tick as u32,
                tape: &tape,
            };
            wire::seal(&inputs, |it| link.send(Peer::default(), it));
            link.flush();
        }
        game.clock.advance();
        game.delay.advance(game.clock.tick, &game.terms);
        game.silence += 1;
        link.receive(game.terms.dt(), &mut |_, arrival| game.receive(arrival));
        if game.silence > game.terms.ticks(TIMEOUT_SECONDS) {
            game.fail(if game.you.is_some() { Failure::Lost } else { Failure::NoAnswer });
        }
    }
}

impl Game {
    fn times(&self) -> Times {
        Times { now: self.clock.tick, shown: self.clock.tick - self.delay.ticks }
    }

    fn fail(&mut self, failure: Failure) {
        self.failure.get_or_insert(failure);
        self.others.clear();
    }

    fn receive(&mut self, arrival: Arrival) {
        let packet = match arrival {
            _ if self.failure.is_some() => return,
            Arrival::Gone(reason) => return self.fail(Failure::Ended(reason.to_owned())),
            Arrival::Packet(packet) => packet,
        };
        match wire::open(packet) {
            Ok(FromServer::Report(report)) => {
                let Report { tick, sightings, .. } = report;
                self.take_report(report);
                self.take_sightings(tick.into(), sightings);
            }
            Ok(FromServer::Others { tick, sightings }) => {
                self.take_sightings(tick.into(), sightings)
            }
            Ok(FromServer::OtherTerms(theirs)) => {
                self.fail(Failure::OtherTerms { theirs, own: self.terms.clone() })
            }
            Ok(FromServer::Full) => self.fail(Failure::Full),
            Err(Unread::OtherVersion(version)) => self.fail(Failure::OtherVersion(version)),
            Err(Unread::Damaged) => {}
        }
    }

    fn take_report(&mut self, report: Report) {
        let (tick, you) = (Tick::from(report.tick), PlayerId(report.you));
        if tick <= self.heard || you.0 >= PlayerId::COUNT || !wire::has_sane_numbers(&report.things)
        {
            return;
        }
        (self.heard, self.silence, self.you) = (tick, 0, Some(you));
        if report.lead.is_some_and(|it| self.clock.heed(it, &self.terms)) {
            self.delay = Delay::default();
            self.inputs.clear();
        }
        if self.clock.is_set {
            self.delay.note(self.clock.tick - tick, &self.terms);
        }
        let is_other = |it: &PlayerId| *it != you && report.roster >> it.0 & 1 == 1;
        self.others.retain(|it, _| is_other(it));
        for it in (0..PlayerId::COUNT).map(PlayerId).filter(is_other) {
            self.others.entry(it).or_default();
        }
        let state =
            report.state.and_then(|it| Some((tick - Tick::from(it.age), wire::unpack(it.packed)?)));
        self.truth = state.or(self.truth.take());
        self.things.take(report.things, tick, report.is_whole);
    }

    fn take_sightings(&mut self, sent: Tick, mut list: &[u8]) {
        let times = self.times();
        while let Ok((sighting, rest)) = postcard::take_from_bytes::<Sighting>(list) {
            list = rest;
            let tick = sent - Tick::from((sent as u8).wrapping_sub(sighting.tick));
            let Some(puppet) =
                self.others.get_mut(&PlayerId(sighting.player)).filter(|_| tick <= times.now)
            else {
                continue;
            };
            puppet.take_inputs(tick, sticks::play(sighting.tape), times, &self.terms);
            if let Some(it) = sighting.state {
                puppet.take_state(tick - Tick::from(it.age), || wire::unpack(it.packed));
            }
        }
    }
}
