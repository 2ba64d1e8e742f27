//! Packets that are damaged, huge, repeated or late, and clients that ask for too much.

use std::sync::{Arc, Mutex};

use crate::stage::*;

type Tamper = Box<dyn FnMut(&[u8]) -> Vec<Vec<u8>> + Send>;

/// A link that sends whatever a function makes of each packet.
struct Tampered(SimulatedLink, Tamper);

impl Link for Tampered {
    fn receive(&mut self, dt: f32, visit: &mut dyn FnMut(Peer, Arrival)) {
        self.0.receive(dt, visit);
    }

    fn send(&mut self, peer: Peer, packet: &[u8]) {
        for it in &(self.1)(packet) {
            self.0.send(peer, it);
        }
    }
}

/// Gives a packet the checksum that it should have.
fn resealed(mut packet: Vec<u8>) -> Vec<u8> {
    let checksum = crc32fast::hash(&packet[4..]);
    packet[..4].copy_from_slice(&checksum.to_le_bytes());
    packet
}

fn mutated(packet: &[u8], rng: &mut fastrand::Rng) -> Vec<u8> {
    let mut packet = packet.to_vec();
    for _ in 0..rng.u8(1..4) {
        let place = rng.usize(7..packet.len());
        match rng.u8(..8) {
            0 => packet.truncate(place + 1),
            1 => packet.insert(place, rng.u8(..)),
            2 => packet[place..].iter_mut().take(5).for_each(|it| *it = 0xff),
            3 => packet[place] = 0,
            _ => packet[place] ^= 1 << rng.u8(..8),
        }
    }
    packet
}

/// A game of two mashers, whose server and whose first client send through these functions.
fn tampered(server: Tamper, client: Tamper) -> Stage {
    let mut stage = Stage::of(terms(), STEADY, 0, 1, false);
    stage.server = Server::new(Tampered(stage.net.server(), server), terms());
    stage.guests.push(Guest::new(
        Tampered(stage.net.client(), client),
        terms(),
        Machine::new(9, false),
    ));
    stage.join();
    stage.guests.iter_mut().zip(1..).for_each(|(it, seed)| it.masher = Some(Masher::new(seed)));
    stage
}

fn faithful() -> Tamper {
    Box::new(|it| vec![it.to_vec()])
}

#[test]
fn damaged_huge_repeated_and_late_packets_change_nothing() {
    let noisy = || -> Tamper {
        let (mut rng, mut old) = (fastrand::Rng::with_seed(1), Vec::new());
        Box::new(move |packet| {
            old.push(packet.to_vec());
            let late = old[old.len().saturating_sub(rng.usize(1..400))].clone();
            vec![
                packet.to_vec(),
                packet.to_vec(),
                late,
                mutated(packet, &mut rng),
                resealed([packet, &[7; 60_000]].concat()),
                Vec::new(),
            ]
        })
    };
    let [clean, noisy] =
        [tampered(faithful(), faithful()), tampered(noisy(), noisy())].map(|mut stage| {
            stage.run(15.0);
            (
                stage.real(0).controller.snapshot(),
                stage.guests[0].own().drawn(),
                stage.seen().drawn(),
                stage.guests[0].corrections.clone(),
            )
        });
    assert_eq!(clean, noisy);
}

/// Each packet is changed at random and given its right checksum, so that it gets as far as the decoder and the rules behind that.
#[rstest]
fn no_packet_makes_a_panic_or_a_nan(#[values(false, true)] is_server: bool) {
    let rounds = std::env::var("CLAMBER_FUZZ_ROUNDS").map_or(40, |it| it.parse().unwrap());
    for seed in 0..rounds {
        let (mut rng, mut count) = (fastrand::Rng::with_seed(seed), 0);
        let fuzzer: Tamper = Box::new(move |packet| {
            count += 1;
            vec![if count > 100 && rng.u8(..3) == 0 {
                resealed(mutated(packet, &mut rng))
            } else {
                packet.to_vec()
            }]
        });
        let mut stage =
            if is_server { tampered(fuzzer, faithful()) } else { tampered(faithful(), fuzzer) };
        stage.watch(8.0, |stage| {
            for hero in stage
                .guests
                .iter()
                .map(|it| &it.machine)
                .chain([&stage.host])
                .flat_map(|it| it.heroes.values())
            {
                assert!(
                    hero.drawn().is_finite() && hero.controller.character().velocity().is_finite(),
                    "with the seed {seed}"
                );
            }
        });
    }
}

#[test]
fn memory_does_not_grow_under_a_flood() {
    let flood =
        |seed| -> Tamper {
            let mut rng = fastrand::Rng::with_seed(seed);
            Box::new(move |packet| {
                Vec::from_iter((0..8).map(|it| {
                    if it % 2 == 0 { packet.to_vec() } else { mutated(packet, &mut rng) }
                }))
            })
        };
    let mut stage = tampered(flood(1), flood(2));
    let mut kept = |seconds| {
        allocation_counter::measure(|| {
            stage.run(seconds);
            for it in &mut stage.guests {
                it.corrections = Vec::new();
            }
            let machines =
                stage.guests.iter_mut().map(|it| &mut it.machine).chain([&mut stage.host]);
            machines.flat_map(|it| it.heroes.values_mut()).for_each(|it| it.events = Vec::new());
        })
        .bytes_current
    };
    // Its buffers grow to fit the busiest parts of the yard, and then no more.
    let [_, more] = [kept(240.0), kept(240.0)];
    assert!(more < 100_000, "{more}");
}

#[test]
fn a_client_that_ticks_three_times_as_often_with_a_long_stick_is_no_faster() {
    let mut stage = Stage::new(STEADY, 1);
    stage.put(0, vec3(20.0, 0.0, 0.0), Vec3::X);
    let (start, guest) = (stage.real(0).controller.feet(), &mut stage.guests[0]);
    (guest.input.movement, guest.input.run) = (Vec3::X * 1e6, true);
    stage.watch(10.0, |stage| (0..2).for_each(|_| stage.guests[0].pass(|_| {})));
    let far = stage.real(0).controller.feet().distance(start);
    assert!((40.0..=8.0 * 10.0).contains(&far), "{far}");
}

#[test]
fn each_refusal_has_its_words() {
    let version = Arc::new(Mutex::new(Version::OWN.0));
    let other = Arc::clone(&version);
    let reversion: Tamper =
        Box::new(move |it| vec![resealed([&it[..4], &*other.lock().unwrap(), &it[7..]].concat())]);
    let mut stage = tampered(reversion, faithful());
    let words =
        |stage: &Stage, guest: usize| stage.guests[guest].client.failure().unwrap().to_string();
    stage.guests.push(Guest::new(
        stage.net.client(),
        Terms::new("cellar", 30),
        Machine::new(0, false),
    ));
    stage.run(1.0);
    assert_eq!(
        words(&stage, 2),
        r#"the host plays "yard" at 60 ticks a second, and this is "cellar" at 30 ticks a second"#
    );

    while stage.server.add_player().is_some() {}
    stage.join();
    stage.run(0.5);
    assert_eq!(words(&stage, 3), "the game is full");
    *version.lock().unwrap() = [9, 1, 0];
    stage.run(0.5);
    assert_eq!(
        words(&stage, 0),
        format!("the host has Clamber 9.1.0, and this is {}", env!("CARGO_PKG_VERSION"))
    );
}

#[test]
fn a_silent_host_is_told_of() {
    let mut stage = Stage::new(STEADY, 1);
    stage.net.set_conditions(Conditions { loss: 1.0, ..STEADY });
    stage.join();
    stage.run(8.5);
    assert_eq!(
        [0, 1].map(|it| stage.guests[it].client.failure().cloned()),
        [Failure::Lost, Failure::NoAnswer].map(Some)
    );
}
