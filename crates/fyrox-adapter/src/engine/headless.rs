//! Real Fyrox without a window, stepped by hand.

use std::cell::Cell;

use fyrox::core::futures::executor::block_on;
use fyrox::engine::executor::Executor;
use fyrox::engine::{ApplicationLoopController, Engine};
use fyrox::plugin::PluginRegistrationContext;
use fyrox::scene::Scene;

use crate::prelude::*;

/// An engine with Clamber's scripts registered and one scene, for tests, bots and replays. It
/// runs as fast as it is stepped, and touches no file unless a resource is asked for.
pub struct Headless {
    executor: Executor,
    scene: Handle<Scene>,
}

impl Headless {
    /// An engine that plays `scene`.
    pub fn new(scene: Scene) -> Self {
        let mut headless = Self { executor: Executor::new(None), scene: Handle::NONE };
        let engine = &*headless.executor;
        crate::register(&PluginRegistrationContext {
            serialization_context: &engine.serialization_context,
            widget_constructors: &engine.widget_constructors,
            dyn_type_constructors: &engine.dyn_type_constructors,
            resource_manager: &engine.resource_manager,
        });
        headless.play(scene);
        headless
    }

    /// Plays `scene` in place of the present one. Fyrox runs no script while a resource is loading, so
    /// this waits for those.
    pub fn play(&mut self, scene: Scene) {
        let resources = Vec::from_iter(self.executor.resource_manager.state().iter().cloned());
        for resource in resources.into_iter().filter(|it| it.is_loading()) {
            _ = block_on(resource);
        }
        if self.scene.is_some() {
            self.executor.scenes.remove(self.scene);
        }
        self.scene = self.executor.scenes.add(scene);
        self.executor.register_scripted_scene(self.scene);
    }

    /// Runs the scripts and one physics step of `dt` seconds.
    pub fn step(&mut self, dt: f32) {
        crate::upkeep::attach(self.graph_mut());
        let controller = ApplicationLoopController::Headless { running: &Cell::new(true) };
        self.executor.update(dt, controller, &mut 0.0, Default::default());
    }

    /// Takes the steps that scripts sit out in a new scene, while queries cannot see it yet.
    pub fn warm_up(&mut self, dt: f32) {
        let mut warm_up = super::WarmUp::default();
        while warm_up.sit_out() {
            self.step(dt);
        }
    }

    /// The scene.
    pub fn scene(&self) -> &Scene {
        &self.executor.scenes[self.scene]
    }

    /// The scene, to change.
    pub fn scene_mut(&mut self) -> &mut Scene {
        &mut self.executor.scenes[self.scene]
    }

    /// The scene's graph.
    pub fn graph(&self) -> &Graph {
        &self.scene().graph
    }

    /// The scene's graph, to change.
    pub fn graph_mut(&mut self) -> &mut Graph {
        &mut self.scene_mut().graph
    }

    /// The engine, for its resources and its registry of scripts.
    pub fn engine(&self) -> &Engine {
        &self.executor
    }

    /// The engine, to change.
    pub fn engine_mut(&mut self) -> &mut Engine {
        &mut self.executor
    }
}

impl std::fmt::Debug for Headless {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Headless").field("scene", &self.scene).finish_non_exhaustive()
    }
}
