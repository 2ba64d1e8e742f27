//! `clamber replay`: plays a course in real Fyrox without a window, and prints its trace.

mod link;
mod marks;
mod picture;
mod stage;

use std::io::Write;
use std::path::Path;

use course_core::{Course, Line};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::Scene;
use fyrox::scene::base::BaseBuilder;

use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;

use fyrox_adapter::engine::{self, Headless};
use fyrox_adapter::net_core::{Conditions, Tick};
use fyrox_adapter::{Character, Follower, Network, OrbitCamera, PlayerBuilder, collider_of};
use link::Host;
use stage::Stage;

use crate::Failure;
use crate::import::{Imports, Outfit};

/// How a course is played.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct ReplayFlags {
    /// Give the character a kinematic body in place of a dynamic one
    #[arg(long)]
    pub kinematic: bool,
    /// Add the view of a third-person camera that nobody turns to each line
    #[arg(long)]
    pub camera: bool,
    /// Go back N ticks on every tick, and play them again. The body is kinematic
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(0..=1000), conflicts_with = "link")]
    pub rollback: Option<u16>,
    /// Play as the client of a server, over a simulated link with this round trip and jitter in ms, and this loss in per cent
    #[arg(long, value_name = "RTT,JITTER,LOSS", value_parser = link::conditions)]
    pub link: Option<Conditions>,
}

/// A course that is being played.
pub struct Replay {
    /// The engine.
    pub game: Headless,
    /// The character's body.
    pub body: Handle<Node>,
    course: Course,
    stage: Stage,
    ticks: u64,
    /// The network's tick at which the course begins.
    first_tick: Tick,
}

impl Replay {
    /// Readies the course at `path`, with the character in an `outfit`.
    ///
    /// # Errors
    /// If either file is bad.
    pub fn new(path: &Path, outfit: Outfit) -> Result<Self, Failure> {
        let course =
            Course::read(path).map_err(|error| Failure::BadFile(path.to_owned(), error))?;
        let imports = Imports { level: None, outfit };
        let model = &imports.outfit.model;
        let mut game =
            if model.is_some() { imports.headless() } else { Headless::new(Scene::new()) };
        let mut scene = Scene::new();
        let stage = Stage::build(&course.solids, &mut scene.graph);
        let mut player =
            PlayerBuilder::new().npc().at(course.player.feet.into()).with_yaw(course.player.yaw);
        if let Some(model) = model {
            player = player
                .with_humanoid(model.instantiate(&mut scene, &game.engine().resource_manager)?);
        }
        if let Some(goal) = course.player.goal {
            // A whole search fits in one tick, so the course's clock waits for it.
            let mut follower = Follower::default();
            (*follower.budget, *follower.range) = (u32::MAX, f32::INFINITY);
            follower.go_to(goal.into());
            player = player.with_follower(follower);
        }
        let body = player.with_settings(course.player.settings()).build(&mut scene.graph).body;
        imports.outfit.teach(&mut scene.graph, body, &game.engine().resource_manager)?;
        let character = scene.graph.try_get_script_of_mut::<Character>(body)?;
        character.set_lane(course.player.lane());
        // A trace is of the moves alone, so nothing puts it back.
        *character.void_depth = 0.0;
        game.play(scene);
        game.warm_up(course.hz.recip() as f32);
        Ok(Self { game, body, course, stage, ticks: 0, first_tick: 0 })
    }

    /// Takes one tick, and returns the time at its end.
    ///
    /// # Errors
    /// If the character has gone.
    pub fn step(&mut self) -> Result<f64, Failure> {
        let (course, graph) = (&self.course, self.game.graph_mut());
        // A client's clock may be set, and the solids must stay where the server has them.
        let staged = Network::of(graph)
            .and_then(Network::tick)
            .map_or(self.ticks as f64, |it| (it - self.first_tick) as f64);
        self.stage.advance(course, graph, staged);
        course.press(self.ticks, graph.try_get_script_of_mut::<Character>(self.body)?.input_mut());
        self.ticks += 1;
        self.game.step(course.hz.recip() as f32);
        Ok(self.ticks as f64 / course.hz)
    }
}

/// Plays the course at `path`, and writes one line of JSON for each tick to `trace`.
///
/// # Errors
/// If the course or a file of the `outfit` is bad, or the trace cannot be written.
pub fn run(
    path: &Path,
    outfit: Outfit,
    flags: ReplayFlags,
    trace: &mut impl Write,
) -> Result<(), Failure> {
    let mut replay = Replay::new(path, outfit)?;
    let character = replay.game.graph_mut().try_get_script_of_mut::<Character>(replay.body)?;
    *character.kinematic = flags.kinematic;
    if let Some(ticks) = flags.rollback {
        character.test_rollback(ticks.into());
    }
    let mut host = flags.link.map(|it| Host::connect(path, &mut replay, it)).transpose()?;
    let camera = flags.camera.then(|| add_camera(replay.game.graph_mut(), replay.body));
    let mut t = replay.step()?;
    for _ in 0..replay.course.ticks() {
        let graph = replay.game.graph();
        let character: &Character = graph.try_get_script_of(replay.body)?;
        let place_of = |it| Some(engine::collider_pose(graph, collider_of(it)).position);
        let mut line = Line::new(
            t,
            engine::world_position(graph, replay.body),
            character.controller(),
            place_of,
        );
        line.events.extend(
            graph
                .try_get_script_of(replay.body)
                .ok()
                .and_then(Follower::latest_news)
                .map(|news| news.name()),
        );
        let anchor = character.command().and_then(|command| command.anchor);
        line.correction = Network::of(graph).map(Network::correction);
        host.iter_mut().try_for_each(|it| it.keep_up_with(&mut replay))?;
        // Fyrox draws each tick during the next.
        t = replay.step()?;
        picture::add_joints(&mut line, replay.game.graph(), replay.body, anchor);
        if let Some(camera) = camera {
            picture::add_camera(&mut line, replay.game.graph(), [replay.body, camera], anchor);
        }
        line.write(trace)?;
    }
    Ok(trace.flush()?)
}

fn add_camera(graph: &mut Graph, body: Handle<Node>) -> Handle<Node> {
    let camera = graph.add_node(OrbitCamera::default().into_node(BaseBuilder::new()));
    graph.link_nodes(camera, body);
    camera
}

impl std::fmt::Debug for Replay {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Replay").field("ticks", &self.ticks).finish_non_exhaustive()
    }
}
