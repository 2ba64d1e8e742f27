//! What online play costs, on rapier and over a simulated link.

#[path = "../tests/online/level.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod level;
#[path = "../tests/online/stage.rs"]
#[allow(unused_imports, reason = "the tests use the rest")]
mod stage;

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use stage::*;

const HERO: PlayerId = PlayerId(0);

/// A link that keeps count of the time that is spent in it, which is not the server's.
struct Timed(SimulatedLink, Arc<Mutex<Duration>>, Vec<(Peer, Vec<u8>)>);

impl Link for Timed {
    fn receive(&mut self, dt: f32, visit: &mut dyn FnMut(Peer, Arrival)) {
        let (start, Self(link, spent, packets)) = (Instant::now(), self);
        packets.clear();
        link.receive(dt, &mut |peer, arrival| {
            if let Arrival::Packet(packet) = arrival {
                packets.push((peer, packet.to_vec()));
            }
        });
        *spent.lock().unwrap() += start.elapsed();
        for (peer, packet) in packets.iter() {
            visit(*peer, Arrival::Packet(packet));
        }
    }

    fn send(&mut self, peer: Peer, packet: &[u8]) {
        let start = Instant::now();
        self.0.send(peer, packet);
        *self.1.lock().unwrap() += start.elapsed();
    }
}

fn median(mut all: Vec<f64>) -> f64 {
    all.sort_by(f64::total_cmp);
    all[all.len() / 2]
}

fn micros(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e6
}

fn corrections() {
    let (mut felt, mut ticks) = (0, 0);
    for seed in 0..20 {
        let mut stage = Stage::of(terms(), POOR, 1, seed, false);
        stage.guests[0].masher = Some(Masher::new(seed));
        stage.run(300.0);
        let all = &stage.guests[0].corrections;
        (felt, ticks) = (felt + all.iter().filter(|&&it| it > 0.01).count(), ticks + all.len());
    }
    println!("ticks with a correction over 1 cm: {felt} of {ticks}");
}

fn replay() {
    let (mut machine, mut rollback, mut masher) =
        (Machine::new(0, false), Rollback::new(12), Masher::new(1));
    machine.cast(&[HERO]);
    let (mut plain, mut again) = (0.0, 0.0);
    for _ in 0..60_000 {
        let input = masher.next(DT);
        machine.step(DT, |_, controller, world, cache, _| {
            let mut twin = controller.clone();
            plain += 12.0 * micros(|| _ = twin.step(&input, world, DT));
            again +=
                micros(|| _ = rollback.go_back(12, None, controller, world.scene(), Some(cache)));
            rollback.step(controller, &input, world.scene(), None, DT);
        });
    }
    println!("replaying 12 ticks, against 12 plain ones: {:.2}", again / plain);
}

/// The clients only send input, so that they do not crowd the server out of the processor's cache.
fn crowd(count: u8) {
    let (net, spent) = (SimulatedNet::new(POOR, 1), Arc::default());
    let mut server = Server::new(Timed(net.server(), Arc::clone(&spent), Vec::new()), terms());
    let (mut host, mut alone, mut lobby) =
        (Machine::new(0, false), Machine::new(0, false), Machine::new(0, false));
    let links = Vec::from_iter((0..count).map(|_| net.client()));
    let mut clients = Vec::from_iter((0..).zip(&links).map(|(seed, it)| {
        (Client::new(it.clone(), terms()), Masher::new(seed), Controller::default())
    }));
    let (mut times, mut sent) = ([Vec::new(), Vec::new()], 0);
    lobby.level.scene = Default::default();
    for second in 0..40 {
        if second == 10 {
            (times, sent) = (Default::default(), links[0].bytes_sent_here());
        }
        let mut sums = [0.0; 2];
        for _ in 0..60 {
            let players = Vec::from_iter(server.players());
            alone.cast(&players);
            let inputs = Vec::from_iter(
                (0..count).map(|it| server.input_of(PlayerId(it)).unwrap_or_default()),
            );
            sums[0] += micros(|| {
                alone.step(DT, |player, controller, world, _, _| {
                    _ = controller.step(&inputs[usize::from(player.0)], world, DT)
                })
            });
            sums[1] += micros(|| _ = host.serve(&mut server))
                - std::mem::take(&mut *spent.lock().unwrap()).as_secs_f64() * 1e6;
            for (client, masher, controller) in &mut clients {
                client.step(
                    controller,
                    &masher.next(DT),
                    lobby.level.scene.world(None, &()).scene(),
                    None,
                    &lobby.level.names,
                );
                client.advance();
            }
        }
        times.iter_mut().zip(sums).for_each(|(all, sum)| all.push(sum / 60.0));
    }
    let ([plain, served], bytes) = (times.map(median), (links[0].bytes_sent_here() - sent) / 30);
    println!(
        "{count} players: a tick takes {served:.0} µs, against {plain:.0} with no network, which is {:.2} times; {bytes} B/s to a client",
        served / plain
    );
}

fn traffic() {
    let cost = |place: Option<f32>| {
        let mut stage = Stage::of(terms(), POOR, 1 + u8::from(place.is_some()), 1, false);
        stage.put(0, Vec3::X * place.unwrap_or_default(), Vec3::Z);
        stage.guests.iter_mut().skip(1).for_each(|it| it.masher = Some(Masher::new(7)));
        let before = stage.links[0].bytes_sent_here();
        stage.run(120.0);
        (stage.links[0].bytes_sent_here() - before) / 120
    };
    let alone = cost(None);
    println!("B/s to a client that is alone: {alone}");
    for far in [0.0, 42.0, 90.0] {
        println!("more for a player that moves {far} m away: {}", cost(Some(far)) - alone);
    }
}

fn main() {
    corrections();
    traffic();
    replay();
    [8, 16, 32, 64].into_iter().for_each(crowd);
}
