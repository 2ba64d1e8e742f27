//! `replay --link`: the server that a replay is the client of.

use std::path::Path;

use fyrox_adapter::net_core::{Client, Conditions, Server, SimulatedNet, Terms};
use fyrox_adapter::{Follower, Network, engine};

use super::Replay;
use crate::Failure;
use crate::import::Outfit;

const SEED: u64 = 1;
/// The most that `--link` takes, in its own units.
const WORST: [f32; 3] = [2000.0, 500.0, 90.0];

/// Reads `RTT,JITTER,LOSS`.
pub(super) fn conditions(text: &str) -> Result<Conditions, String> {
    let numbers: Result<Vec<f32>, _> = text.split(',').map(|it| it.trim().parse()).collect();
    match numbers.unwrap_or_default()[..] {
        [round_trip, jitter, loss]
            if [round_trip, jitter, loss]
                .iter()
                .zip(WORST)
                .all(|(it, most)| (0.0..=most).contains(it)) =>
        {
            Ok(Conditions {
                round_trip: round_trip / 1000.0,
                jitter: jitter / 1000.0,
                loss: loss / 100.0,
            })
        }
        _ => {
            let [round_trip, jitter, loss] = WORST;
            Err(format!(
                "it must be like 200,30,10: a round trip of up to {round_trip} ms, up to {jitter} ms of jitter, and up to {loss} per cent of loss"
            ))
        }
    }
}

/// The same course in another engine.
pub(super) struct Host {
    replay: Replay,
    /// The server, until its clock gets to the tick at which the client began.
    waiting: Option<Server>,
    /// The ticks that it has yet to take.
    due: f32,
}

impl Host {
    /// Has `own`, a new replay of the course at `path`, join a server of that.
    pub(super) fn connect(
        path: &Path,
        own: &mut Replay,
        conditions: Conditions,
    ) -> Result<Self, Failure> {
        let (hz, net) = (own.course.hz, SimulatedNet::new(conditions, SEED));
        let terms = Terms::new("course", hz as u16);
        if terms.dt() != hz.recip() as f32 {
            return Err(Failure::Usage(format!(
                "--link needs a whole number of ticks in a second, at least 10, and the course has {hz}"
            )));
        }
        let (mut server, mut client) =
            (Server::new(net.server(), terms.clone()), Client::new(net.client(), terms));
        while client.player().is_none() {
            client.advance();
            server.advance();
            client.failure().map_or(Ok(()), |it| Err(Failure::Other(it.to_string())))?;
        }
        let mut replay = Replay::new(path, Outfit::default())?;
        (own.first_tick, replay.first_tick) = (client.tick(), client.tick());
        engine::remove_scripts::<Follower>(&mut replay.game.graph_mut()[replay.body]);
        for it in [&mut *own, &mut replay] {
            let mut network = Network::default();
            (*network.player, *network.is_dedicated) = (it.body, true);
            let graph = it.game.graph_mut();
            let root = graph.get_root();
            graph[root].add_script(network);
        }
        Network::join(own.game.graph_mut(), client);
        Ok(Self { replay, waiting: Some(server), due: 0.0 })
    }

    /// Lets as much time pass as the latest tick of the `client` has taken.
    pub(super) fn keep_up_with(&mut self, client: &mut Replay) -> Result<(), Failure> {
        let (graph, dt) = (client.game.graph_mut(), client.course.hz.recip() as f32);
        Network::of(graph)
            .and_then(Network::failure)
            .map_or(Ok(()), |it| Err(Failure::Other(it.to_string())))?;
        let mut lag = 2.0 * dt;
        Network::pace(graph, dt, &mut lag);
        self.due += 3.0 - lag / dt;
        while self.due > 0.5 {
            self.due -= 1.0;
            if let Some(server) = self.waiting.take_if(|it| it.tick() >= self.replay.first_tick) {
                Network::host(self.replay.game.graph_mut(), server);
            }
            match &mut self.waiting {
                Some(server) => _ = server.advance(),
                None => _ = self.replay.step()?,
            }
        }
        Ok(())
    }
}
