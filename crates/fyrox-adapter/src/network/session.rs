//! A server or a client, as the characters of a scene step through it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ledge_core::Name;
use ledge_core::collision::{QueryCache, SceneWorld};
use net_core::{Client, PlayerId, Rollback, Server, Thing};
use player_fsm::{Controller, Input};

use crate::Character;
use crate::character::{Driven, Driver};
use crate::upkeep::SceneNames;
use crate::world::FyroxScene;

#[derive(Debug)]
#[allow(clippy::large_enum_variant, reason = "there is one, and it is on the heap")]
pub(super) enum Session {
    Server(Server),
    Client(Client),
}

impl Session {
    pub(super) fn dt(&self) -> f32 {
        match self {
            Self::Server(server) => server.terms().dt(),
            Self::Client(client) => client.terms().dt(),
        }
    }

    pub(super) fn client(&mut self) -> Option<&mut Client> {
        if let Self::Client(client) = self { Some(client) } else { None }
    }

    pub(super) fn share(&mut self, name: Name, thing: Thing) {
        match self {
            Self::Server(server) => server.share(name, thing),
            Self::Client(client) => client.share(name, thing),
        }
    }

    pub(super) fn forget(&mut self, name: Name) {
        match self {
            Self::Server(server) => server.forget(name),
            Self::Client(client) => client.forget(name),
        }
    }
}

/// A session, and the names of its scene.
#[derive(Clone, Debug)]
pub(super) struct Shared(pub Arc<Mutex<Session>>, pub SceneNames);

impl Shared {
    pub(super) fn lock(&self) -> MutexGuard<'_, Session> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The driver of a `player`, or else of a client's own.
    pub(super) fn driver(&self, player: Option<PlayerId>) -> Driven {
        let is_puppet = player.is_some() && self.lock().client().is_some();
        let seat = Seat { session: Arc::downgrade(&self.0), names: self.1.clone(), player };
        Driven { driver: Arc::new(Mutex::new(seat)), is_puppet }
    }
}

#[derive(Debug)]
struct Seat {
    /// A character must not keep a connection open.
    session: std::sync::Weak<Mutex<Session>>,
    names: SceneNames,
    player: Option<PlayerId>,
}

impl Driver for Seat {
    fn step(
        &mut self,
        controller: &mut Controller,
        input: &mut Input,
        scene: FyroxScene,
        cache: &QueryCache,
        dt: f32,
    ) -> bool {
        let (session, names, cache) =
            (self.session.upgrade(), &self.names.read().names, Some(cache));
        let mut session =
            session.as_ref().map(|it| it.lock().unwrap_or_else(PoisonError::into_inner));
        match (session.as_deref_mut(), self.player) {
            (Some(Session::Server(server)), Some(player)) => {
                let holding = input.holding;
                *input = server.input_of(player).unwrap_or(*input);
                input.holding = holding;
                server.step(player, controller, input, &mut SceneWorld::over(scene, cache), names);
            }
            (Some(Session::Client(client)), Some(player)) => {
                return client
                    .step_other(player, controller, &scene, cache, names)
                    .map(|it| *input = it)
                    .is_some();
            }
            (Some(Session::Client(client)), None) => {
                client.step(controller, input, &scene, cache, names)
            }
            _ => _ = controller.step(input, &mut SceneWorld::over(scene, cache), dt),
        }
        true
    }
}

/// It goes back so many ticks before each step.
#[derive(Debug)]
struct SyncTest(Rollback, usize);

impl Driver for SyncTest {
    fn step(
        &mut self,
        controller: &mut Controller,
        input: &mut Input,
        scene: FyroxScene,
        cache: &QueryCache,
        dt: f32,
    ) -> bool {
        self.0.go_back(self.0.steps().min(self.1), None, controller, &scene, Some(cache));
        self.0.step(controller, input, &scene, Some(cache), dt);
        true
    }
}

impl Character {
    /// Has it go back so many `ticks` before each step and take them again, as a client does for a correction. It should move just as
    /// a kinematic one does, so this shows up a move or a rule of your own that keeps a secret from its snapshots. Call it once it has started.
    pub fn test_rollback(&mut self, ticks: usize) {
        *self.driver_mut() = Some(Driven {
            driver: Arc::new(Mutex::new(SyncTest(Rollback::new(ticks), ticks))),
            is_puppet: false,
        });
    }
}
