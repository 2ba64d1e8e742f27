//! A character with all six moves, on rapier.

#![allow(dead_code, reason = "each test binary uses a part")]

use std::collections::HashMap;

pub use player_fsm::glam::{Quat, Vec3, vec3};
pub use player_fsm::ledge_core::rapier::rapier3d::prelude::{
    ColliderBuilder, ColliderHandle, RigidBodyBuilder,
};
use player_fsm::ledge_core::rapier::{Labels, Sandbox, rapier3d::prelude::Collider};
use player_fsm::ledge_core::{Rail, Surface, Tag};
use player_fsm::rapier::{ProxyKind, RapierCharacter};
use player_fsm::{Controller, Profile};
pub use player_fsm::{Event, Input, Settings};
pub use rstest::rstest;

use crate::{Ceiling, PowerSlide, Push, Roll, Swing, WallRun};

/// The default character's running speed, and its gravity.
pub const RUN: f32 = 8.0;
pub const GRAVITY: f32 = 25.0;

pub type Block = [[f32; 3]; 2];
pub const FLOOR: Block = [[-60.0, -1.0, -60.0], [60.0, 0.0, 60.0]];

#[track_caller]
pub fn near(got: f32, want: f32, within: f32) {
    assert!((got - want).abs() <= within, "got {got}, want {want} within {within}");
}

/// The default settings, with all six moves on.
pub fn settings() -> Settings {
    let mut settings = Settings::default();
    settings.moves.insert(Roll { enabled: true, ..Roll::default() });
    settings.moves.insert(PowerSlide { enabled: true, ..PowerSlide::default() });
    settings.moves.insert(Push::default());
    settings.moves.insert(Swing::default());
    settings.moves.insert(Ceiling::default());
    settings.moves.insert(WallRun { enabled: true, ..WallRun::default() });
    settings
}

/// An input that runs so many `degrees` from +Z toward +X.
pub fn running(degrees: f32) -> Input {
    let mut input = Input::moving(Quat::from_rotation_y(degrees.to_radians()) * Vec3::Z);
    input.run = true;
    input
}

#[derive(Default)]
pub struct Marks {
    tags: HashMap<ColliderHandle, Tag>,
    ropes: HashMap<ColliderHandle, [Vec3; 2]>,
}

impl Labels for Marks {
    fn surface(&self, handle: ColliderHandle, _: &Collider, surface: &mut Surface) {
        surface.tag = self.tags.get(&handle).copied().unwrap_or_default();
        surface.marks.hang = (surface.tag == Tag::named(Push::TAG)).then_some(true);
    }

    fn rail(&self, handle: ColliderHandle, _: &Collider) -> Option<Rail<'_>> {
        self.ropes.get(&handle).map(Rail::rope)
    }
}

pub struct Stage {
    pub scene: Sandbox,
    pub marks: Marks,
    pub hero: RapierCharacter,
    pub input: Input,
    pub dt: f32,
    pub events: Vec<Event>,
    /// The name of each move that it has made, in order.
    pub moves: Vec<String>,
}

impl Stage {
    /// A character at `feet` that faces +Z, among `blocks` that are given by their corners.
    pub fn new(hz: f32, feet: Vec3, blocks: &[Block]) -> Self {
        let mut scene = Sandbox::default();
        for &[min, max] in blocks {
            scene.add_block(min, max);
        }
        let controller = Controller::new(feet, Vec3::Z, Profile::new(settings()));
        let hero = RapierCharacter::new(
            controller,
            ProxyKind::Dynamic,
            &mut scene.bodies,
            &mut scene.colliders,
        );
        let (marks, input, events, moves) = Default::default();
        Self { scene, marks, hero, input, dt: hz.recip(), events, moves }
    }

    /// Adds a box on a `body`, with a `tag`.
    pub fn add(&mut self, body: RigidBodyBuilder, [min, max]: Block, tag: &str) -> ColliderHandle {
        let (min, max) = (Vec3::from(min), Vec3::from(max));
        let half = (max - min) / 2.0;
        let handle = self
            .scene
            .add_body(
                body.translation(min + half),
                ColliderBuilder::cuboid(half.x, half.y, half.z).mass(80.0),
            )
            .1;
        self.marks.tags.insert(handle, Tag::named(tag));
        handle
    }

    /// Hangs a rope from a `body`.
    pub fn add_rope(&mut self, body: RigidBodyBuilder, length: f32) -> ColliderHandle {
        let handle = self
            .scene
            .add_body(body, ColliderBuilder::cuboid(2.0, length + 2.0, 2.0).sensor(true))
            .1;
        self.marks.ropes.insert(handle, [Vec3::ZERO, Vec3::NEG_Y * length]);
        handle
    }

    pub fn tick(&mut self) {
        if self.moves.is_empty() {
            self.scene.step(0.0);
        }
        let command = self.hero.step(&self.input, &self.scene.queries(), &self.marks, self.dt);
        self.events.extend(command.events());
        self.hero.apply(&mut self.scene.bodies, &mut self.scene.colliders);
        self.scene.step(self.dt);
        if self.moves.last().is_none_or(|it| it != self.name()) {
            self.moves.push(self.name().to_owned());
        }
    }

    pub fn watch(&mut self, seconds: f32, mut look: impl FnMut(&mut Self)) {
        for _ in 0..(seconds / self.dt).round() as u32 {
            self.tick();
            look(self);
        }
    }

    pub fn run(&mut self, seconds: f32) {
        self.watch(seconds, |_| {});
    }

    /// Plays until something `has_come`, and returns how long that took.
    #[track_caller]
    pub fn until(&mut self, has_come: impl Fn(&Self) -> bool) -> f32 {
        let ticks = (1..=(12.0 / self.dt) as u16).find(|_| {
            self.tick();
            has_come(self)
        });
        f32::from(
            ticks.unwrap_or_else(|| panic!("it is at {} after {:?}", self.feet(), self.moves)),
        ) * self.dt
    }

    /// Holds a button down for one tick.
    pub fn press(&mut self, button: impl Fn(&mut Input)) {
        let before = self.input;
        button(&mut self.input);
        self.tick();
        self.input = before;
    }

    pub fn name(&self) -> &str {
        self.hero.controller.move_name()
    }

    pub fn count(&self, name: &str) -> usize {
        self.moves.iter().filter(|it| *it == name).count()
    }

    pub fn feet(&self) -> Vec3 {
        self.hero.controller.feet()
    }

    pub fn velocity(&self) -> Vec3 {
        self.hero.controller.character().velocity()
    }

    pub fn is_grounded(&self) -> bool {
        self.hero.controller.character().is_grounded()
    }

    pub fn refusal(&self) -> String {
        self.hero.controller.explain_refusal().unwrap_or_default()
    }

    pub fn place_of(&self, collider: ColliderHandle) -> Vec3 {
        self.scene.colliders[collider].translation()
    }
}
