//! `clamber host` and `clamber join`: a level that is played with other machines.

use std::collections::BTreeSet;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use fyrox::scene::collider::{BitMask, Collider, InteractionGroups};
use fyrox_adapter::Network;
use fyrox_adapter::net_core::udp::{GuestLink, HostLink, Invitation};
use fyrox_adapter::net_core::{Client, PlayerId, Server, Terms};

use crate::Failure;
use crate::dye::dye;
use crate::game::LONGEST_STALL;
use crate::import::LevelFile;
use crate::level::Level;
use crate::pilot::Company;
use crate::prelude::*;
use crate::scripts::{Ember, Fate, nodes_with};

const HZ: u16 = 60;
/// A host's bot that has finished stays until it has been alone for this many ticks, so that a guest can come back.
const LINGER_TICKS: u32 = 15 * HZ as u32;
/// Players are in this collision group alone, and pass through each other.
const PLAYERS: u32 = 1 << 31;
/// An ember's fate as a shared number. Those from here on are its carriers'.
const AT_HOME: u64 = 0;
const DELIVERED: u64 = 1;
const CARRIED: u64 = 2;

/// The terms of a game in a `level`, or in a `file` that every machine must have the same of.
///
/// # Errors
/// If the file cannot be read.
pub fn terms(level: Level, file: Option<&LevelFile>) -> Result<Terms, Failure> {
    let title = match file.map(LevelFile::source) {
        None => format!("{level:?}").to_lowercase(),
        Some((path, scale)) => format!(
            "a file with the checksum {:08x} at scale {scale}",
            crc32fast::hash(&std::fs::read(path)?)
        ),
    };
    Ok(Terms::new(&title, HZ))
}

/// This machine's part in an online game.
#[derive(Debug)]
pub struct Online {
    role: Option<Role>,
    is_host: bool,
    has_begun: bool,
    player: Handle<Node>,
    ember: Handle<Node>,
    others: BTreeSet<PlayerId>,
    ticks_alone: u32,
    news: Vec<String>,
    /// When it last looked at the clock, and how many seconds it was then behind.
    clock: Option<(Instant, f32)>,
}

#[derive(Debug)]
enum Role {
    Host(Box<Server>, Invitation),
    Guest(Box<Client>),
}

impl Online {
    /// Listens at an `address`, which others reach at the `public` one if that differs.
    ///
    /// # Errors
    /// If either cannot be used.
    pub fn host(
        address: SocketAddr,
        public: Option<SocketAddr>,
        terms: Terms,
    ) -> Result<Self, Failure> {
        let (link, invitation) = HostLink::listen(address, public, &terms)
            .map_err(|it| Failure::Usage(it.to_string()))?;
        Ok(Self::new(Role::Host(Box::new(Server::new(link, terms)), invitation)))
    }

    /// Begins to join the host of an `invitation`.
    ///
    /// # Errors
    /// If that has other `terms`, or there is no port to use.
    pub fn join(invitation: &Invitation, terms: Terms) -> Result<Self, Failure> {
        if *invitation.terms() != terms {
            let (theirs, own) = (invitation.terms().title(), terms.title());
            return Err(Failure::Usage(format!(
                "the host plays {theirs}, and this is {own}; give both the same --level"
            )));
        }
        let link = GuestLink::join(invitation).map_err(|it| Failure::Other(it.to_string()))?;
        Ok(Self::new(Role::Guest(Box::new(Client::new(link, terms)))))
    }

    fn new(role: Role) -> Self {
        let (player, ember, others, news) = Default::default();
        let is_host = matches!(role, Role::Host(..));
        Self {
            role: Some(role),
            is_host,
            has_begun: is_host,
            player,
            ember,
            others,
            ticks_alone: 0,
            news,
            clock: None,
        }
    }

    /// Tells of those who have come and gone, and gives each a colour.
    fn greet(&mut self, graph: &mut Graph, players: &[(PlayerId, Handle<Node>)]) {
        let departures = Network::of_mut(graph).map(Network::take_departures).unwrap_or_default();
        let others = players.iter().filter(|it| it.1 != self.player);
        let before = std::mem::replace(&mut self.others, others.clone().map(|it| it.0).collect());
        for &(id, body) in others.filter(|it| !before.contains(&it.0)) {
            dye(graph, body, id.0 + 1);
            self.news.push(format!("Player {} is here.", u16::from(id.0) + 1));
        }
        for id in before.difference(&self.others) {
            let departure = departures.iter().find(|it| it.player == *id);
            let reason = departure.map(|it| format!(": {}", it.reason)).unwrap_or_default();
            self.news.push(format!("Player {} has left{reason}.", u16::from(id.0) + 1));
        }
        self.ticks_alone =
            if self.others.is_empty() { self.ticks_alone.saturating_add(1) } else { 0 };
    }

    fn share_ember(&self, graph: &mut Graph, players: &[(PlayerId, Handle<Node>)]) -> Option<()> {
        let fate = graph.try_get_script_of::<Ember>(self.ember).ok()?.fate();
        let number_of = |id: PlayerId| CARRIED + u64::from(id.0);
        let own = match fate {
            Fate::AtHome => AT_HOME,
            Fate::Delivered => DELIVERED,
            Fate::Carried(body) => {
                players.iter().find(|it| it.1 == body).map_or(AT_HOME, |it| number_of(it.0))
            }
        };
        let ruled = Network::of_mut(graph)?.share("ember", own);
        let carrier =
            players.iter().find(|it| number_of(it.0) == ruled).map(|it| Fate::Carried(it.1));
        let ruling =
            if ruled == DELIVERED { Fate::Delivered } else { carrier.unwrap_or(Fate::AtHome) };
        graph.try_get_script_of_mut::<Ember>(self.ember).ok()?.ruling =
            (ruled != own).then_some(ruling);
        Some(())
    }
}

impl Company for Online {
    fn begin(&mut self, graph: &mut Graph, player: Handle<Node>) {
        (self.player, self.ember) =
            (player, nodes_with::<Ember>(graph).next().map(|it| it.0).unwrap_or_default());
        let collider =
            graph.try_get_script_of::<Character>(player).map(|it| *it.collider).unwrap_or_default();
        if let Ok(collider) = graph.try_get_mut::<Collider>(collider) {
            collider
                .set_collision_groups(InteractionGroups::new(BitMask(PLAYERS), BitMask(!PLAYERS)));
        }
        match self.role.take() {
            Some(Role::Host(server, invitation)) => {
                crate::pilot::tell(format_args!("{invitation}"));
                let reach = if invitation.address().ip().is_loopback() {
                    "Only this machine can join; see --address."
                } else {
                    "Anyone who has it can join."
                };
                self.news.push(format!("To invite a player, give the line that begins with \"clamber-\" in the terminal to `clamber join`. {reach}"));
                Network::host(graph, *server);
            }
            Some(Role::Guest(client)) => Network::join(graph, *client),
            None => {}
        }
    }

    fn update(&mut self, graph: &mut Graph, can_play_alone: bool) -> Result<Vec<String>, Failure> {
        let Some(network) = Network::of(graph) else { return Ok(Vec::new()) };
        self.has_begun |= network.tick().is_some();
        let players = Vec::from_iter(network.players());
        if let Some(failure) = network.failure() {
            if !(self.has_begun && can_play_alone) {
                return Err(Failure::Other(failure.to_string()));
            }
            Network::leave(graph);
            self.others.clear();
            return Ok(vec![format!("You play on alone, since {failure}.")]);
        }
        self.greet(graph, &players);
        self.share_ember(graph, &players);
        Ok(std::mem::take(&mut self.news))
    }

    fn has_begun(&self) -> bool {
        self.has_begun
    }

    fn may_leave(&self) -> bool {
        !self.is_host || self.ticks_alone > LINGER_TICKS
    }

    fn wait(&mut self, graph: &mut Graph, dt: f32) {
        let (then, mut lag) = self.clock.unwrap_or((Instant::now(), dt));
        std::thread::sleep(Duration::from_secs_f32(
            (dt - lag - then.elapsed().as_secs_f32()).max(0.0),
        ));
        let now = Instant::now();
        lag = (lag + (now - then).as_secs_f32()).min(LONGEST_STALL);
        Network::pace(graph, dt, &mut lag);
        self.clock = Some((now, lag - dt));
    }
}
