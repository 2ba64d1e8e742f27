//! A level of the demo in a headless engine.

use demo::level::{self, Level};
pub use demo::prelude::*;
use demo::scripts::{Checkpoint, Referee, nodes_with};
use fyrox_adapter::engine::Headless;
pub use rstest::rstest;

pub const DT: f32 = 1.0 / 60.0;

pub struct Stage {
    pub game: Headless,
    pub player: Handle<Node>,
}

impl Stage {
    pub fn new(level: Level) -> Self {
        fyrox::core::log::Log::set_log_info(false);
        let mut stage = Self { game: level::headless(), player: Handle::NONE };
        stage.start(level);
        stage
    }

    pub fn start(&mut self, level: Level) {
        level::start(&mut self.game, level.path()).unwrap();
        self.player = nodes_with::<Referee>(self.game.graph()).next().unwrap().0;
        *self.script::<fyrox_adapter::PlayerInput>().enabled = false;
        self.run(0.1);
    }

    pub fn script<T: ScriptTrait>(&mut self) -> &mut T {
        self.game.graph_mut().try_get_script_of_mut(self.player).unwrap()
    }

    pub fn character(&mut self) -> &mut Character {
        self.script()
    }

    pub fn feet(&self) -> Vec3 {
        world_pose(self.game.graph(), self.player).position
    }

    pub fn named(&self, name: &str) -> Handle<Node> {
        self.game.graph().find_by_name_from_root(name).unwrap().0
    }

    /// Puts the player at a checkpoint, and returns its pose.
    pub fn visit(&mut self, title: &str) -> fyrox_adapter::ledge_core::Pose {
        let (node, _) = nodes_with::<Checkpoint>(self.game.graph())
            .find(|(_, checkpoint)| checkpoint.title == title)
            .unwrap();
        let pose = world_pose(self.game.graph(), node);
        self.put(pose.position, pose.rotation * Vec3::Z, 0.1);
        pose
    }

    pub fn put(&mut self, feet: Vec3, heading: Vec3, then_seconds: f32) {
        self.character().teleport(feet, heading);
        self.run(then_seconds);
    }

    pub fn run(&mut self, seconds: f32) {
        self.watch(seconds, |_| {});
    }

    pub fn watch(&mut self, seconds: f32, mut look: impl FnMut(&mut Self)) {
        for _ in 0..(seconds / DT).round() as u32 {
            self.game.step(DT);
            look(self);
        }
    }
}
