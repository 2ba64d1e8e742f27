//! A controller as a game holds it, on rapier with each kind of body.

mod cutscenes;
mod saving;
mod stepping;
mod time_scale;
mod trolleys;

use std::sync::{Arc, Mutex};

use player_fsm::ledge_core::rapier::Sandbox;
use player_fsm::rapier::{Proxy, RapierCharacter};
use player_fsm::settings::Modifier;
use player_fsm::{
    Controller, Effect, GameButton, Profile, Rules, Situation, Snapshot, SnapshotError,
};

use crate::harness::*;

const DT: f32 = 1.0 / 60.0;
const SPEED: f32 = 5.0;

type Restore = fn(&mut Controller, &Snapshot) -> Result<(), SnapshotError>;

struct Game {
    scene: Sandbox,
    hero: RapierCharacter,
    input: Input,
    events: Vec<Event>,
}

impl Game {
    /// A floor with the usual wall, and a character with its soles at `feet`.
    fn new(kind: ProxyKind, feet: Vec3) -> Self {
        let mut scene = Sandbox::default();
        let controller = Controller::new(feet, Vec3::Z, Profile::default());
        let hero = RapierCharacter::new(controller, kind, &mut scene.bodies, &mut scene.colliders);
        scene.add_block([-90.0, -1.0, -90.0], [90.0, 0.0, 90.0]);
        scene.add_block([-2.0, 0.0, FACE], [2.0, TOP, FACE + 4.0]);
        scene.step(DT);
        Self { scene, hero, input: Input::default(), events: Vec::new() }
    }

    /// The same, on a deck that moves at `velocity`.
    fn aboard(kind: ProxyKind, velocity: Vec3) -> (Self, RigidBodyHandle) {
        let mut game = Self::new(kind, vec3(0.0, 1.0, -20.0));
        let deck = RigidBodyBuilder::kinematic_velocity_based().translation(vec3(0.0, 0.8, -20.0));
        let (deck, _) = game.scene.add_body(deck, ColliderBuilder::cuboid(9.0, 0.2, 9.0));
        game.scene.step(DT);
        game.scene.bodies[deck].set_linvel(velocity, true);
        game.run(0.3);
        (game, deck)
    }

    fn tick(&mut self) {
        let command = self.hero.step(&self.input, &self.scene.queries(), &(), DT);
        self.events.extend(command.events());
        self.hero.apply(&mut self.scene.bodies, &mut self.scene.colliders);
        self.scene.step(DT);
    }

    fn run(&mut self, seconds: f32) {
        (0..(seconds / DT).round() as u32).for_each(|_| self.tick());
    }

    /// Where the engine's body is.
    fn feet(&self) -> Vec3 {
        self.scene.bodies[self.hero.proxy().body()].translation()
    }

    /// How far the body goes in `seconds`.
    fn travel(&mut self, seconds: f32) -> Vec3 {
        let start = self.feet();
        self.run(seconds);
        self.feet() - start
    }

    fn landings(&self) -> Vec<f32> {
        let speed = |event: &Event| {
            if let Event::Landed { speed, .. } = event { Some(*speed) } else { None }
        };
        self.events.iter().filter_map(speed).collect()
    }
}

const OPEN: Vec3 = vec3(0.0, 0.0, -20.0);
const ABOVE_THE_HANG: Vec3 = vec3(0.0, HANGING.y + 0.5, 0.0);
