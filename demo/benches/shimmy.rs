//! Whole Fyrox ticks of characters that shimmy on a level's own ledges, against the same on boxes.
//!
//! Its argument is a model file. Without one, the level is the harbour.

use std::path::Path;
use std::time::Instant;

use demo::import::LevelFile;
use demo::level::{self, Level};
use demo::prelude::*;
use fyrox::scene::Scene;
use fyrox::scene::collider::{Collider, ColliderBuilder, ColliderShape};
use fyrox::scene::rigidbody::{RigidBodyBuilder, RigidBodyType};
use fyrox_adapter::engine::Headless;
use fyrox_adapter::ledge_core::{Hold, Probes};
use fyrox_adapter::nav_core::ledges::{Climber, LedgeSurvey};
use fyrox_adapter::{PlayerBuilder, PlayerInput, Settings, Tuning, scenery_of, triangles_of};

const DT: f32 = 1.0 / 60.0;
const MOST_CHARACTERS: usize = 50;
/// A round goes this many ticks each way, which is half a metre.
const TICKS: u8 = 20;
/// The least distance between two characters, in metres.
const APART: f32 = 2.5;

struct Crowd {
    game: Headless,
    bodies: Vec<Handle<Node>>,
}

impl Crowd {
    /// A character hangs at each of the `places`, which are soles and headings.
    fn new(mut game: Headless, places: &[[Vec3; 2]], is_kinematic: bool) -> Self {
        let build = |&[feet, heading]: &[Vec3; 2]| {
            let builder = PlayerBuilder::new()
                .npc()
                .at(feet + Vec3::Y * 0.1)
                .with_yaw(heading.x.atan2(heading.z).to_degrees());
            if is_kinematic { builder.kinematic() } else { builder }.build(game.graph_mut()).body
        };
        let bodies = places.iter().map(build).collect();
        (0..30).for_each(|_| game.step(DT));
        Self { game, bodies }
    }

    /// Microseconds for each character in each tick.
    fn round(&mut self) -> f64 {
        let clock = Instant::now();
        for way in [1.0, -1.0] {
            for &body in &self.bodies {
                self.game
                    .graph_mut()
                    .try_get_script_of_mut::<Character>(body)
                    .expect("a character")
                    .input_mut()
                    .shimmy = way;
            }
            (0..TICKS).for_each(|_| self.game.step(DT));
        }
        let spent = clock.elapsed().as_secs_f64();
        let hangs = |body: &&Handle<Node>| {
            self.game
                .graph()
                .try_get_script_of::<Character>(**body)
                .is_ok_and(|it| it.state() == State::Hang)
        };
        assert!(
            10 * self.bodies.iter().filter(hangs).count() >= 9 * self.bodies.len(),
            "too few hang"
        );
        1e6 * spent / (2.0 * f64::from(TICKS) * self.bodies.len() as f64)
    }
}

fn open(file: Option<&Path>) -> Headless {
    let mut game = file.map_or_else(level::headless, |it| {
        LevelFile::open(it).and_then(|it| it.headless()).expect("a level")
    });
    if file.is_none() {
        level::start(&mut game, Level::Harbour.path()).expect("it is built in");
    }
    game.warm_up(DT);
    let (player, _) = PlayerInput::find_player(game.graph()).expect("a level has a player");
    game.graph_mut().remove_node(player);
    game.warm_up(DT);
    game
}

/// Places to hang in, all over the level, with room to shimmy both ways.
fn places(game: &Headless, most: usize) -> Vec<[Vec3; 2]> {
    let (graph, tuning) = (game.graph(), Tuning::default());
    let mut survey = LedgeSurvey::new(Climber::new(&Settings::default(), 1.0, Vec3::Y));
    let solids =
        graph.linear_iter().filter(|it| it.cast::<Collider>().is_some_and(|it| !it.is_sensor()));
    solids.for_each(|it| survey.add(triangles_of(graph, it.handle().transmute())));
    let mut world = scenery_of(graph, Handle::NONE);
    while !survey.is_done() {
        survey.work(&mut world);
    }
    let probes = Probes::new(&world, tuning.body(), Vec3::Y);
    let goes = |hold: Hold, stride| {
        (0..12)
            .try_fold(hold, |hold, _| {
                probes.shimmy(&hold, stride, tuning.reach()).map(|it| it.hold)
            })
            .is_ok()
    };
    let has_room = |hold: &&Hold| goes(**hold, 0.05) && goes(**hold, -0.02);
    let mut places: Vec<[Vec3; 2]> = Vec::new();
    for hold in survey.pieces().iter().filter_map(|it| it.verdict.hold()).filter(has_room) {
        let feet = probes.hanging_feet(hold);
        if places.iter().all(|it| it[0].distance(feet) > APART) {
            places.push([feet, -hold.normal]);
        }
    }
    let every = places.len().div_ceil(most).max(1);
    places.into_iter().step_by(every).collect()
}

/// A wall for each of `count` characters, and their places.
fn boxes(count: usize, is_kinematic: bool) -> Crowd {
    let mut scene = Scene::new();
    let wall = |index: usize| {
        let (graph, x) = (&mut scene.graph, 6.0 * index as f32);
        let shape = ColliderBuilder::new(BaseBuilder::new())
            .with_shape(ColliderShape::cuboid(2.5, 2.0, 1.0))
            .build(graph);
        let body = RigidBodyBuilder::new(BaseBuilder::new().with_child(shape))
            .with_body_type(RigidBodyType::Static)
            .build(graph);
        graph[body].set_position_xyz(x, -2.0, 1.32);
        [vec3(x, -1.85, 0.0), Vec3::Z]
    };
    let places = Vec::from_iter((0..count).map(wall));
    Crowd::new(Headless::new(scene), &places, is_kinematic)
}

fn main() {
    fyrox::core::log::Log::set_log_info(false);
    // `cargo test --benches` runs this too, and only wants to know that the crowds do their work.
    let (most, rounds) =
        if std::env::args().any(|it| it == "--bench") { (MOST_CHARACTERS, 31) } else { (4, 1) };
    let file = std::env::args().skip(1).find(|it| !it.starts_with('-'));
    let file = file.as_deref().map(Path::new);
    let places = places(&open(file), most);
    let mut crowds =
        [false, true].map(|it| [Crowd::new(open(file), &places, it), boxes(places.len(), it)]);
    // They take turns, so that noise falls on all alike.
    let times = Vec::from_iter(
        (0..rounds).map(|_| crowds.each_mut().map(|pair| pair.each_mut().map(Crowd::round))),
    );
    println!("microseconds per character per Fyrox tick at 60 Hz, for {}", places.len());
    for (kind, name) in ["dynamic", "kinematic"].into_iter().enumerate() {
        let [there, on_a_box] = [0, 1].map(|scenery| {
            let mut own = Vec::from_iter(times.iter().map(|round| round[kind][scenery]));
            own.sort_by(f64::total_cmp);
            own[rounds / 2]
        });
        println!("{name:9} {there:6.2} there, {on_a_box:6.2} on a box: {:.2}", there / on_a_box);
    }
}
