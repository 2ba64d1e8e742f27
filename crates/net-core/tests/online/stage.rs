//! A server and its clients, each with a level of its own, in step with one clock.

#![allow(dead_code, reason = "the benchmark uses a part")]

use std::collections::BTreeMap;

pub use glam::{Vec3, vec3};
use ledge_core::collision::QueryCache;
use ledge_core::rapier::rapier3d::prelude::{Group, InteractionGroups};
use ledge_core::rapier::{RapierWorld, body_id, collider_id};
pub use net_core::*;
use player_fsm::rapier::{Proxy, ProxyKind};
pub use player_fsm::{Controller, Effect, Event, Input, State};
pub use rstest::rstest;

pub use crate::level::*;

pub const DT: f32 = 1.0 / 60.0;
pub const POOR: Conditions = Conditions { round_trip: 0.2, jitter: 0.03, loss: 0.1 };
pub const STEADY: Conditions = Conditions { round_trip: 0.2, jitter: 0.0, loss: 0.0 };

pub fn terms() -> Terms {
    Terms::new("yard", 60)
}

pub struct Hero {
    pub controller: Controller,
    pub proxy: Proxy,
    pub cache: Box<QueryCache>,
    pub events: Vec<Event>,
}

/// One machine's world.
pub struct Machine {
    pub level: Level,
    pub heroes: BTreeMap<PlayerId, Hero>,
}

impl Machine {
    pub fn new(seed: u64, has_crate: bool) -> Self {
        Self { level: Level::new(seed, has_crate), heroes: BTreeMap::new() }
    }

    /// Gives it just these `players`. They pass through each other.
    pub fn cast(&mut self, players: &[PlayerId]) {
        let Level { scene, names, .. } = &mut self.level;
        self.heroes.retain(|player, hero| {
            if !players.contains(player) {
                scene.remove(hero.proxy.collider());
            }
            players.contains(player)
        });
        for &player in players {
            self.heroes.entry(player).or_insert_with(|| {
                let controller = Controller::new(Vec3::ZERO, Vec3::Z, profile());
                let proxy = Proxy::new(
                    ProxyKind::Kinematic,
                    Vec3::ZERO,
                    controller.tuning(),
                    &mut scene.bodies,
                    &mut scene.colliders,
                );
                let groups = InteractionGroups::all()
                    .with_memberships(Group::GROUP_2)
                    .with_filter(Group::GROUP_1);
                scene.colliders[proxy.collider()].set_collision_groups(groups);
                names.name_collider(collider_id(proxy.collider()), player.name());
                names.name_body(body_id(proxy.body()), player.name());
                Hero { controller, proxy, cache: Box::default(), events: Vec::new() }
            });
        }
    }

    /// Has each hero take a `step`, and then the level.
    pub fn step(
        &mut self,
        dt: f32,
        mut step: impl FnMut(
            PlayerId,
            &mut Controller,
            &mut RapierWorld,
            &QueryCache,
            &ledge_core::Names,
        ),
    ) {
        let Level { scene, names, .. } = &mut self.level;
        for (&player, Hero { controller, proxy, cache, .. }) in &mut self.heroes {
            let world =
                &mut RapierWorld::with_cache(&scene.queries(), Some(proxy.body()), &Marks, cache);
            step(player, controller, world, cache, names);
        }
        for Hero { controller, proxy, events, .. } in self.heroes.values_mut() {
            if let Some(command) = controller.command() {
                proxy.follow(command, &mut scene.bodies, &mut scene.colliders, dt);
                events.extend(command.events());
            }
        }
        self.level.step(dt);
    }

    fn is_crate_held(&self) -> bool {
        self.heroes.values().any(|it| it.controller.character().load().is_some())
    }

    /// Takes a tick of a `server`.
    pub fn serve(&mut self, server: &mut Server) -> Vec<Departure> {
        self.cast(&Vec::from_iter(server.players()));
        self.step(server.terms().dt(), |player, controller, world, _, names| {
            server.step(
                player,
                controller,
                &server.input_of(player).unwrap_or_default(),
                world,
                names,
            );
        });
        self.level.things(self.is_crate_held()).for_each(|(name, thing)| server.share(name, thing));
        server.advance()
    }
}

pub struct Guest {
    pub machine: Machine,
    pub client: Client,
    pub input: Input,
    pub masher: Option<Masher>,
    /// How far each of its ticks was corrected.
    pub corrections: Vec<f32>,
    /// The ticks that are due.
    backlog: f32,
}

impl Guest {
    pub fn new(link: impl Link + 'static, terms: Terms, machine: Machine) -> Self {
        Self {
            machine,
            client: Client::new(link, terms),
            input: Input::default(),
            masher: None,
            corrections: Vec::new(),
            backlog: 0.0,
        }
    }

    /// Lets the time of one tick pass, in which it usually takes one.
    pub fn pass(&mut self, mut look: impl FnMut(&mut Self)) {
        self.backlog += 1.0;
        while self.backlog >= 0.5 {
            self.tick();
            self.backlog += self.client.haste() - 1.0;
            look(self);
        }
    }

    fn tick(&mut self) {
        let Self { machine, client, input, .. } = self;
        let (own, dt) = (client.player(), client.terms().dt());
        *input = self.masher.as_mut().map_or(*input, |it| it.next(dt));
        machine.cast(&Vec::from_iter(own.into_iter().chain(client.others())));
        machine.step(dt, |player, controller, world, cache, names| match Some(player) == own {
            true => client.step(controller, input, world.scene(), Some(cache), names),
            false => _ = client.step_other(player, controller, world.scene(), Some(cache), names),
        });
        machine
            .level
            .things(machine.is_crate_held())
            .for_each(|(name, thing)| client.share(name, thing));
        for (name, thing) in client.corrections() {
            machine.level.correct(name, thing);
        }
        self.corrections.push(client.correction());
        client.advance();
    }

    pub fn id(&self) -> PlayerId {
        self.client.player().unwrap()
    }

    pub fn own(&mut self) -> &mut Hero {
        self.machine.heroes.get_mut(&self.client.player().unwrap()).unwrap()
    }
}

pub struct Stage {
    pub net: SimulatedNet,
    pub host: Machine,
    pub server: Server,
    pub guests: Vec<Guest>,
    pub links: Vec<SimulatedLink>,
    pub departures: Vec<Departure>,
}

impl Stage {
    /// A game that so many `guests` have been in for a while.
    pub fn new(conditions: Conditions, guests: u8) -> Self {
        Self::of(terms(), conditions, guests, 1, true)
    }

    pub fn of(
        terms: Terms,
        conditions: Conditions,
        guests: u8,
        seed: u64,
        has_crate: bool,
    ) -> Self {
        let net = SimulatedNet::new(conditions, seed);
        let server = Server::new(net.server(), terms);
        let mut stage = Self {
            net,
            host: Machine::new(0, has_crate),
            server,
            guests: Vec::new(),
            links: Vec::new(),
            departures: Vec::new(),
        };
        (0..guests).for_each(|_| stage.join());
        stage.run(3.0);
        for it in &mut stage.guests {
            it.corrections.clear();
        }
        stage
    }

    pub fn join(&mut self) {
        let (link, machine) = (
            self.net.client(),
            Machine::new(self.links.len() as u64 + 1, self.host.level.crate_body.is_some()),
        );
        self.guests.push(Guest::new(link.clone(), self.server.terms().clone(), machine));
        self.links.push(link);
    }

    pub fn watch(&mut self, seconds: f32, mut look: impl FnMut(&mut Self)) {
        for _ in 0..(seconds / self.server.terms().dt()).round() as u32 {
            self.departures.extend(self.host.serve(&mut self.server));
            for it in &mut self.guests {
                it.pass(|_| {});
            }
            look(self);
        }
    }

    pub fn run(&mut self, seconds: f32) {
        self.watch(seconds, |_| {});
    }

    /// The server's character for a guest.
    pub fn real(&mut self, guest: usize) -> &mut Hero {
        self.host.heroes.get_mut(&self.guests[guest].id()).unwrap()
    }

    /// How the second guest shows the first.
    pub fn seen(&self) -> &Hero {
        &self.guests[1].machine.heroes[&self.guests[0].id()]
    }

    /// Has the server put a guest somewhere, and lets all see that.
    pub fn put(&mut self, guest: usize, feet: Vec3, heading: Vec3) {
        self.real(guest).controller.queue(Effect::Teleport { feet, heading });
        self.run(1.5);
    }
}

impl Hero {
    pub fn drawn(&self) -> Vec3 {
        self.controller.visual(1.0).feet
    }

    pub fn count(&self, name: &str) -> usize {
        self.events.iter().filter(|it| it.name() == name).count()
    }
}

#[track_caller]
pub fn near_point(got: Vec3, want: Vec3, within: f32) {
    assert!(got.distance(want) <= within, "got {got}, want {want} within {within}");
}
