//! A bad network in one process, which goes the same way for the same seed.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::link::{Arrival, Link, Peer};

const SERVER: Peer = Peer(0);

/// How bad a network is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Conditions {
    /// The mean time there and back, in seconds.
    pub round_trip: f32,
    /// The most by which each packet comes sooner or later than the mean, in seconds.
    pub jitter: f32,
    /// The share of packets that is lost, each way.
    pub loss: f32,
}

/// A server's link and its clients'. Time passes as the server receives.
#[derive(Clone, Debug)]
pub struct SimulatedNet(Arc<Mutex<Wires>>);

#[derive(Debug)]
struct Wires {
    conditions: Conditions,
    rng: fastrand::Rng,
    microseconds: u64,
    /// The packets on their way, by their receiver, their time of arrival and their number, with their sender.
    packets: BTreeMap<(Peer, u64, u64), (Peer, Vec<u8>)>,
    count: u64,
    /// The bytes that have been sent to each end.
    bytes: Vec<u64>,
}

/// One end of a [`SimulatedNet`].
#[derive(Clone, Debug)]
pub struct SimulatedLink(SimulatedNet, Peer);

impl SimulatedNet {
    /// One with no clients yet.
    pub fn new(conditions: Conditions, seed: u64) -> Self {
        let (rng, packets) = (fastrand::Rng::with_seed(seed), BTreeMap::new());
        Self(Arc::new(Mutex::new(Wires {
            conditions,
            rng,
            microseconds: 0,
            packets,
            count: 0,
            bytes: vec![0],
        })))
    }

    /// The server's end.
    pub fn server(&self) -> SimulatedLink {
        SimulatedLink(self.clone(), SERVER)
    }

    /// The end of a new client.
    pub fn client(&self) -> SimulatedLink {
        let bytes = &mut self.wires().bytes;
        bytes.push(0);
        SimulatedLink(self.clone(), Peer(bytes.len() as u64 - 1))
    }

    /// Changes how bad it is, from the next packet on.
    pub fn set_conditions(&self, conditions: Conditions) {
        self.wires().conditions = conditions;
    }

    fn wires(&self) -> MutexGuard<'_, Wires> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl SimulatedLink {
    /// How many bytes have been sent to this end, whether they arrived or not.
    pub fn bytes_sent_here(&self) -> u64 {
        self.0.wires().bytes[self.1.0 as usize]
    }
}

impl Link for SimulatedLink {
    fn receive(&mut self, dt: f32, visit: &mut dyn FnMut(Peer, Arrival)) {
        let (wires, own) = (&mut *self.0.wires(), self.1);
        if own == SERVER {
            wires.microseconds += (dt * 1e6) as u64;
        }
        while let Some((&key, _)) =
            wires.packets.range((own, 0, 0)..=(own, wires.microseconds, u64::MAX)).next()
        {
            if let Some((sender, packet)) = wires.packets.remove(&key) {
                visit(sender, Arrival::Packet(&packet));
            }
        }
    }

    fn send(&mut self, peer: Peer, packet: &[u8]) {
        let (wires, receiver) =
            (&mut *self.0.wires(), if self.1 == SERVER { peer } else { SERVER });
        let (Conditions { round_trip, jitter, loss }, Some(bytes)) =
            (wires.conditions, wires.bytes.get_mut(receiver.0 as usize))
        else {
            return;
        };
        (*bytes, wires.count) = (*bytes + packet.len() as u64, wires.count + 1);
        let seconds = round_trip / 2.0 + jitter * (2.0 * wires.rng.f32() - 1.0);
        if wires.rng.f32() >= loss {
            let due = wires.microseconds.saturating_add((seconds * 1e6) as u64);
            wires.packets.insert((receiver, due, wires.count), (self.1, packet.to_vec()));
        }
    }
}
