//! Online play: the script that wires a scene to a session of `net-core`.

mod cast;
mod session;
mod things;

use std::sync::{Arc, Mutex};

use cast::Cast;
use fyrox::resource::model::ModelResource;
use fyrox::script::{ScriptMessageContext, ScriptMessagePayload};
use net_core::{Client, Departure, Failure, PlayerId, Server, Tick};
use session::{Session, Shared};
use things::Things;

use crate::engine::AfterUpdates;
use crate::prelude::*;
use crate::report::{self, Once};
use crate::{PlayerInput, upkeep};

/// The most departures that wait for the game to take them.
const MOST_DEPARTURES: usize = 256;

/// Keeps a scene in step with other machines: its players and other characters, Clamber's platforms and props, and its loose bodies.
///
/// [`Network::host`] and [`Network::join`] put it on the scene's root, and start it. To change its fields, add it to any node first.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c58e17a4-0b63-4d92-a7f1-94d2e6b3058c")]
#[visit(optional)]
#[non_exhaustive]
pub struct Network {
    /// The body of this machine's player. If unset, it is the first that a Player Input drives.
    pub player: InheritableVariable<Handle<Node>>,
    /// A prefab with a Character and no camera, for each other player. If unset, they are copies of this machine's.
    pub guest: InheritableVariable<Option<ModelResource>>,
    /// A host has no player of its own. The scene's is then given to the first who joins.
    pub is_dedicated: InheritableVariable<bool>,
    #[reflect(hidden)]
    #[visit(skip)]
    live: Live,
}

/// A copy of the script, or of its scene, is not online.
#[derive(Debug, Default)]
struct Live(Option<Box<Online>>);

impl Clone for Live {
    fn clone(&self) -> Self {
        Self(None)
    }
}

#[derive(Debug)]
struct Online {
    session: Shared,
    cast: Cast,
    things: Things,
    /// The ticks that the engine has yet to gain.
    haste: f32,
    departures: Vec<Departure>,
    fault: Once,
    /// The length of the scene's physics step before the session.
    own_step: Option<f32>,
}

impl Network {
    /// Serves the scene of `graph`, which should just have been loaded.
    pub fn host(graph: &mut Graph, server: Server) {
        Self::start(graph, Session::Server(server));
    }

    /// Plays the scene of `graph`, which should just have been loaded, as a client.
    pub fn join(graph: &mut Graph, client: Client) {
        Self::start(graph, Session::Client(client));
    }

    fn start(graph: &mut Graph, session: Session) {
        Self::leave(graph);
        let (root, names) = (graph.get_root(), upkeep::names(graph));
        let mut own = graph
            .linear_iter()
            .find_map(|it| it.try_get_script::<Self>())
            .cloned()
            .unwrap_or_default();
        let player = Some(*own.player)
            .filter(|it| it.is_some())
            .or(PlayerInput::find_player(graph).map(|it| it.0));
        // Every machine must take steps of just this length, however long its frames are.
        let own_step = graph.physics.integration_parameters.dt.replace(session.dt());
        let session = Shared(Arc::new(Mutex::new(session)), names);
        let mut cast =
            Cast::new(graph, player.unwrap_or_default(), (*own.guest).clone(), *own.is_dedicated);
        cast.seat(graph, &session);
        let (things, haste, departures, fault) = Default::default();
        own.live = Live(Some(Box::new(Online {
            session,
            cast,
            things,
            haste,
            departures,
            fault,
            own_step,
        })));
        match graph[root].try_get_script_mut() {
            Some(old) => *old = own,
            None => graph[root].add_script(own),
        }
    }

    /// Ends the scene's session, and tells the other machines. Their players go, and the scene plays on.
    pub fn leave(graph: &mut Graph) {
        if let Some(online) = Self::of_mut(graph).and_then(|it| it.live.0.take()) {
            online.cast.dismiss(graph, &online.session);
            graph.physics.integration_parameters.dt = online.own_step;
        }
    }

    /// The script of a scene that has been online.
    pub fn of(graph: &Graph) -> Option<&Self> {
        graph.try_get_script_of(graph.get_root()).ok()
    }

    /// The same, to change.
    pub fn of_mut(graph: &mut Graph) -> Option<&mut Self> {
        graph.try_get_script_of_mut(graph.get_root()).ok()
    }

    /// Each player with its body, this machine's own among them.
    pub fn players(&self) -> impl Iterator<Item = (PlayerId, Handle<Node>)> {
        self.live.0.iter().flat_map(|it| it.cast.players())
    }

    /// The tick that is being taken, once it is known. Whatever the game moves as a function of this is in step on every machine.
    pub fn tick(&self) -> Option<Tick> {
        match &*self.live.0.as_ref()?.session.lock() {
            Session::Server(server) => Some(server.tick()),
            Session::Client(client) => client.player().map(|_| client.tick()),
        }
    }

    /// Why a client cannot play on, if so.
    pub fn failure(&self) -> Option<Failure> {
        self.live.0.as_ref()?.session.lock().client()?.failure().cloned()
    }

    /// How far a client's own character was corrected on its latest tick, in metres.
    pub fn correction(&self) -> f32 {
        self.live
            .0
            .as_ref()
            .and_then(|it| it.session.lock().client().map(|it| it.correction()))
            .unwrap_or(0.0)
    }

    /// The players who have left a host since the last call.
    pub fn take_departures(&mut self) -> Vec<Departure> {
        self.live.0.as_mut().map(|it| std::mem::take(&mut it.departures)).unwrap_or_default()
    }

    /// Shares a `number` of the game's own under a `name`, such as a score, and returns what it should be. That is the host's, unless a
    /// client has changed its own so lately that the host may yet do the same. It must begin the same on every machine.
    pub fn share(&mut self, name: &str, number: u64) -> u64 {
        self.live
            .0
            .as_mut()
            .map_or(number, |it| it.things.share_own(&mut it.session.lock(), name, number))
    }

    /// Has the game's loop keep to a client's clock, by changing the `lag` that is left to it after this tick of `dt`.
    /// [`update`](crate::update) does this for Fyrox's own loop.
    pub fn pace(graph: &mut Graph, dt: f32, lag: &mut f32) {
        let Some(online) = Self::of_mut(graph).and_then(|it| it.live.0.as_mut()) else { return };
        let step = online.session.lock().dt();
        // The executor has handed out its whole backlog as this tick, which is only one step long.
        if *lag == 0.0 && dt > 2.0 * step {
            *lag = dt;
        }
        // A lag that is less than a step would not be charged for this one.
        let gained = (online.haste * step).max((step - *lag).min(0.0) * 0.99);
        (*lag, online.haste) = (*lag + gained, online.haste - gained / step);
    }
}

impl ScriptTrait for Network {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        if self.live.0.is_some() {
            AfterUpdates::request::<Self>(context);
        }
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        context: &mut ScriptMessageContext,
    ) -> GameResult {
        if let Some(online) = self.live.0.as_mut().filter(|_| AfterUpdates::is_for::<Self>(message))
        {
            report::relayed(|| online.end_tick(context.scene));
        }
        Ok(())
    }
}

impl Online {
    fn end_tick(&mut self, scene: &mut fyrox::scene::Scene) {
        self.things.keep_in_step(&mut scene.graph, &self.session, &mut self.cast);
        match &mut *self.session.lock() {
            Session::Server(server) => self.departures.extend(server.advance()),
            Session::Client(client) => {
                client.advance();
                self.haste += client.haste();
                self.fault.check(
                    client
                        .failure()
                        .map_or(Ok(()), |it| Err(format!("The game is offline: {it}."))),
                );
            }
        }
        self.departures.drain(..self.departures.len().saturating_sub(MOST_DEPARTURES));
        self.cast.update(scene, &self.session);
    }
}
