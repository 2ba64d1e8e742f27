//! The machine that decides.

mod guest;
mod player;

use std::collections::BTreeMap;

use arrayvec::ArrayVec;
use guest::Guest;
use ledge_core::{Name, Names, World};
use player::Player;
use player_fsm::{Controller, Input};

use crate::link::{Arrival, Link, Peer};
use crate::terms::{PlayerId, TIMEOUT_SECONDS, Terms, Tick};
use crate::things::{Ledger, Thing};
use crate::wire::{self, FromServer, Inputs, ROOM, Report, Unread};

/// A server. On each tick, [`step`](Self::step) each of its [`players`](Self::players), [`share`](Self::share) the things, and
/// [`advance`](Self::advance).
#[derive(Debug)]
pub struct Server {
    link: Box<dyn Link>,
    game: Game,
}

#[derive(Debug)]
struct Game {
    terms: Terms,
    digest: u32,
    tick: Tick,
    /// By their ids.
    players: Vec<Option<Player>>,
    guests: BTreeMap<Peer, Guest>,
    /// Ids are given out in turn, so that one is seldom used again.
    next_id: u8,
    things: Ledger,
    departures: Vec<Departure>,
}

/// A player who has gone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Departure {
    /// Who.
    pub player: PlayerId,
    /// Why, in words.
    pub reason: String,
}

impl Server {
    /// One that has no players yet.
    pub fn new(link: impl Link + 'static, terms: Terms) -> Self {
        let (digest, players) = (terms.digest(), (0..PlayerId::COUNT).map(|_| None).collect());
        let (guests, things, departures) = Default::default();
        Self {
            link: Box::new(link),
            game: Game { terms, digest, tick: 0, players, guests, next_id: 0, things, departures },
        }
    }

    /// The game that it serves.
    pub fn terms(&self) -> &Terms {
        &self.game.terms
    }

    /// The tick that is being taken.
    pub fn tick(&self) -> Tick {
        self.game.tick
    }

    /// Adds a character that this machine drives, such as its own player or an NPC, unless the game is full.
    pub fn add_player(&mut self) -> Option<PlayerId> {
        self.game.add_player()
    }

    /// Takes out one of those.
    pub fn remove_player(&mut self, player: PlayerId) {
        if self.game.guests.values().all(|it| it.player != player) {
            self.game.players.get_mut(usize::from(player.0)).map(Option::take);
        }
    }

    /// All who are in the game.
    pub fn players(&self) -> impl Iterator<Item = PlayerId> {
        (0..).zip(&self.game.players).filter_map(|(id, it)| it.as_ref().map(|_| PlayerId(id)))
    }

    /// What the client of a `player` has sent for this tick. One that this machine drives has none.
    /// Its `holding` is only what the client says, so set that before the step.
    pub fn input_of(&self, player: PlayerId) -> Option<Input> {
        self.game.players.get(usize::from(player.0))?.as_ref()?.sent.map(Input::from)
    }

    /// [Steps](Controller::step) the `controller` of a `player`, and notes what the clients must know of that. Do not
    /// have it `observe` its body unless the game has moved that. The `names` are those of the `world`.
    pub fn step(
        &mut self,
        player: PlayerId,
        controller: &mut Controller,
        input: &Input,
        world: &mut dyn World,
        names: &Names,
    ) {
        let Game { terms, tick, players, .. } = &mut self.game;
        match players.get_mut(usize::from(player.0)) {
            Some(Some(own)) => own.step(controller, input, world, names, *tick, terms),
            _ => _ = controller.step(input, world, terms.dt()),
        }
    }

    /// Says what a thing is at the end of this tick. It stays so until it is shared again.
    pub fn share(&mut self, name: Name, thing: Thing) {
        self.game.things.share(name, thing, self.game.tick, self.game.terms.dt());
    }

    /// Forgets a thing that has gone for good. No client is told of it any more, so do not forget the end of one that a late
    /// joiner's level has.
    pub fn forget(&mut self, name: Name) {
        self.game.things.forget(name);
    }

    /// Ends a tick: it sends what is due, and takes in what has come for the next. Returns who has gone.
    pub fn advance(&mut self) -> Vec<Departure> {
        let Self { link, game } = self;
        game.report(&mut **link);
        game.tick += 1;
        let mut refusals = BTreeMap::new();
        link.receive(game.terms.dt(), &mut |peer, arrival| match arrival {
            Arrival::Packet(packet) => {
                refusals.extend(game.receive(peer, packet).err().map(|it| (peer, it)))
            }
            Arrival::Gone(reason) => game.see_off(peer, reason),
        });
        for (peer, refusal) in refusals {
            wire::seal(&refusal, |it| link.send(peer, it));
        }
        link.flush();
        game.take_inputs();
        std::mem::take(&mut game.departures)
    }
}

impl Game {
    fn add_player(&mut self) -> Option<PlayerId> {
        let mut ids = (self.next_id..PlayerId::COUNT).chain(0..self.next_id);
        let id = ids.find(|&it| self.players[usize::from(it)].is_none())?;
        (self.players[usize::from(id)], self.next_id) = (Some(Player::new(PlayerId(id))), id + 1);
        Some(PlayerId(id))
    }

    /// A packet from a stranger is a wish to join.
    fn receive(&mut self, peer: Peer, packet: &[u8]) -> Result<(), FromServer<'static>> {
        let inputs: Inputs = match wire::open(packet) {
            Ok(inputs) => inputs,
            Err(Unread::Damaged) => return Ok(()),
            // Any answer tells it this one's version.
            Err(Unread::OtherVersion(_)) => return Err(FromServer::Full),
        };
        if inputs.terms != self.digest {
            return Err(FromServer::OtherTerms(self.terms.clone()));
        }
        if let Some(guest) = self.guests.get_mut(&peer) {
            guest.receive(&inputs, self.tick);
        } else {
            let mut guest = Guest::new(self.add_player().ok_or(FromServer::Full)?, &self.terms);
            guest.receive(&inputs, self.tick);
            self.guests.insert(peer, guest);
        }
        Ok(())
    }

    fn see_off(&mut self, peer: Peer, reason: &str) {
        if let Some(Guest { player, .. }) = self.guests.remove(&peer) {
            self.players[usize::from(player.0)] = None;
            self.departures.push(Departure { player, reason: reason.to_owned() });
        }
    }

    fn take_inputs(&mut self) {
        let (mut lost, patience) = (Vec::new(), self.terms.ticks(TIMEOUT_SECONDS));
        for (&peer, guest) in &mut self.guests {
            if let Some(it) = &mut self.players[usize::from(guest.player.0)] {
                it.sent = Some(guest.take_input(self.tick));
            }
            lost.extend((self.tick - guest.last_heard > patience).then_some(peer));
        }
        for it in lost {
            self.see_off(it, "nothing has been heard from it");
        }
    }

    /// Each client has its turn once in a period.
    fn report(&mut self, link: &mut dyn Link) {
        let (tick, period) = (self.tick, self.terms.period());
        let players =
            ArrayVec::<_, { PlayerId::COUNT as usize }>::from_iter(self.players.iter().flatten());
        let roster = players.iter().fold(0, |bits, it| bits | 1 << it.id.0);
        for (&peer, guest) in
            self.guests.iter_mut().filter(|it| player::is_turn(it.1.player, tick, period))
        {
            let Some(own) = &self.players[usize::from(guest.player.0)] else { continue };
            let state = own.state_for_owner(tick);
            let mut room = ROOM - state.map_or(0, |it| it.packed.len());
            let (things, is_whole) = self.things.report(&mut guest.reader, tick, &mut room);
            let mut sightings =
                players.iter().filter_map(|it| it.sighting_for(own, tick, period)).peekable();
            let mut fill = |room: usize| {
                let mut list = ArrayVec::<u8, ROOM>::new();
                while let Some(next) = sightings.next_if(|it| list.len() + it.len() <= room) {
                    _ = list.try_extend_from_slice(next);
                }
                list
            };
            let (tick, lead) = (tick as u32, guest.lead.take());
            let report = Report {
                tick,
                you: own.id.0,
                roster,
                lead,
                state,
                things,
                is_whole,
                sightings: &fill(room),
            };
            wire::seal(&FromServer::Report(report), |it| link.send(peer, it));
            for sightings in std::iter::repeat_with(|| fill(ROOM)).take_while(|it| !it.is_empty()) {
                wire::seal(&FromServer::Others { tick, sightings: &sightings }, |it| {
                    link.send(peer, it)
                });
            }
        }
    }
}
