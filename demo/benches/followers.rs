//! How long followers wait for their routes, what that costs a tick, and how often they get there.
//!
//! The arguments are a level's file, and the parts to run: `errand`, `crowd` or `pairs`. Without a file,
//! it is the playground.

use std::path::Path;
use std::time::Instant;

use demo::import::LevelFile;
use demo::level::{self, Level};
use demo::prelude::*;
use fyrox::scene::Scene;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::collider::{Collider, ColliderBuilder, ColliderShape};
use fyrox::scene::rigidbody::{RigidBodyBuilder, RigidBodyType};
use fyrox_adapter::engine::{Headless, world_position};
use fyrox_adapter::ledge_core::{Body, Probes};
use fyrox_adapter::nav_core::News;
use fyrox_adapter::{
    Character, Follower, Input, PlayerBuilder, PlayerInput, State, triangles_of, world_of,
};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

const DT: f32 = 1.0 / 60.0;
const MINUTE: usize = 3600;
const PAIRS: usize = 500;

fn main() {
    fyrox::core::log::Log::set_log_info(false);
    let words = Vec::from_iter(std::env::args().skip(1).filter(|it| !it.starts_with('-')));
    let (parts, files): (Vec<_>, Vec<_>) =
        words.iter().partition(|it| ["errand", "crowd", "pairs"].contains(&it.as_str()));
    let wants = |part: &str| parts.is_empty() || parts.iter().any(|it| *it == part);
    let file = files.first().map(Path::new);
    if wants("errand") {
        let [alone, beside] = [false, true].map(errand);
        println!(
            "a 12 m errand waits {alone:.2} s alone, and {beside:.2} s beside a follower with no way"
        );
    }
    if wants("crowd") {
        for count in [10, 100] {
            crowd(Yard::open(file), count);
        }
    }
    if wants("pairs") {
        pairs(Yard::open(file));
    }
}

/// A level without its player.
struct Yard {
    game: Headless,
    /// Places with room to stand, spread evenly.
    places: Vec<Vec3>,
    rng: TestRng,
}

impl Yard {
    fn open(file: Option<&Path>) -> Self {
        let mut game = file.map_or_else(level::headless, |it| {
            LevelFile::open(it).and_then(|it| it.headless()).expect("a level")
        });
        if file.is_none() {
            level::start(&mut game, Level::Playground.path()).expect("it is built in");
        }
        game.warm_up(DT);
        let (player, _) = PlayerInput::find_player(game.graph()).expect("a level has a player");
        game.graph_mut().remove_node(player);
        game.warm_up(DT);

        let (graph, body, mut rng) =
            (game.graph(), Body::default(), TestRng::from_seed(RngAlgorithm::ChaCha, &[1; 32]));
        let solids = graph
            .linear_iter()
            .filter(|it| it.cast::<Collider>().is_some_and(|it| !it.is_sensor()));
        let mut places = Vec::new();
        for [a, b, c] in solids.flat_map(|it| triangles_of(graph, it.handle().transmute())) {
            let (normal, area) = (b - a).cross(c - a).normalize_and_length();
            for _ in 0..(f32::from(normal.y > 0.8) * area + rng.gen_range(0.0..1.0)) as u32 {
                let (far, side) = (rng.gen_range(0.0f32..1.0).sqrt(), rng.gen_range(0.0..1.0));
                places.push(a.lerp(b.lerp(c, side), far));
            }
        }
        let world = world_of(graph, Handle::NONE);
        places.retain(|&it| Probes::new(&world, &body, Vec3::Y).contacts(it, 0.05).is_empty());
        drop(world);
        Self { game, places, rng }
    }

    fn any_place(&mut self) -> Vec3 {
        self.places[self.rng.gen_range(0..self.places.len())]
    }
}

fn walker(game: &mut Headless, feet: Vec3) -> Handle<Node> {
    PlayerBuilder::new()
        .npc()
        .at(feet)
        .with_follower(Follower::default())
        .build(game.graph_mut())
        .body
}

fn follower(game: &mut Headless, body: Handle<Node>) -> &mut Follower {
    game.graph_mut().try_get_script_of_mut(body).expect("a follower")
}

fn character(game: &mut Headless, body: Handle<Node>) -> &mut Character {
    game.graph_mut().try_get_script_of_mut(body).expect("a character")
}

/// The seconds until a follower sets off round a wall.
fn errand(is_beside_a_lost_one: bool) -> f32 {
    let mut game = Headless::new(Scene::new());
    for (middle, half) in
        [([0.0, -0.5, 0.0], [50.0, 0.5, 50.0]), ([0.0, 2.5, 6.0], [3.0, 2.5, 0.5])]
    {
        let graph = game.graph_mut();
        let collider = ColliderBuilder::new(BaseBuilder::new())
            .with_shape(ColliderShape::cuboid(half[0], half[1], half[2]))
            .build(graph);
        let body = RigidBodyBuilder::new(BaseBuilder::new().with_child(collider))
            .with_body_type(RigidBodyType::Static)
            .build(graph);
        graph[body].set_position(middle.into());
    }
    if is_beside_a_lost_one {
        let lost = walker(&mut game, Vec3::X * 30.0);
        follower(&mut game, lost).go_to(vec3(30.0, 9.0, 5.0));
    }
    let body = walker(&mut game, Vec3::ZERO);
    (0..12).for_each(|_| game.step(DT));
    follower(&mut game, body).go_to(Vec3::Z * 12.0);
    let has_route = |_: &usize| {
        game.step(DT);
        follower(&mut game, body).route().next().is_some()
    };
    (1..).find(has_route).unwrap_or(0) as f32 * DT
}

/// A minute of followers that go to random places on the level's main floor.
fn crowd(mut yard: Yard, count: usize) {
    let mut heights = Vec::from_iter(yard.places.iter().map(|it| it.y));
    heights.sort_by(f32::total_cmp);
    yard.places.retain(|it| (it.y - heights[heights.len() / 3]).abs() < 1.0);
    let mut errands = Vec::from_iter((0..count).map(|_| {
        let (feet, goal) = (yard.any_place(), yard.any_place());
        let body = walker(&mut yard.game, feet);
        follower(&mut yard.game, body).go_to(goal);
        (body, None)
    }));
    yard.game.warm_up(DT);
    let (mut times, mut arrivals) = (Vec::new(), 0);
    for tick in 0..MINUTE {
        let start = Instant::now();
        yard.game.step(DT);
        let time = start.elapsed();
        let mut is_planning = false;
        for (body, wait) in &mut errands {
            let goal = yard.any_place();
            let follower = follower(&mut yard.game, *body);
            if follower.route().next().is_some() || follower.latest_news().is_some() {
                wait.get_or_insert(tick as f32 * DT);
            }
            is_planning |= follower.is_planning();
            arrivals += usize::from(follower.latest_news() == Some(News::Arrived));
            if follower.latest_news().is_some() {
                follower.go_to(goal);
            }
        }
        times.push((time, is_planning));
    }
    // The first ticks set the characters up.
    let times = &mut times[3..];
    times.sort();
    let planning = Vec::from_iter(times.iter().filter(|it| it.1));
    let [median, busy, most] =
        [times[times.len() / 2].0, planning[planning.len() / 2].0, times[times.len() - 1].0];
    let mut waits = Vec::from_iter(errands.iter().filter_map(|it| it.1));
    waits.sort_by(f32::total_cmp);
    println!(
        "{count} followers, {arrivals} arrivals: a tick takes {median:.1?}, {busy:.1?} while any plans, and {most:.1?} at most"
    );
    println!(
        "  {} had an answer within the minute; the median after {:.1?} s, and the last after {:.1?} s",
        waits.len(),
        waits.get(count / 2),
        waits.last()
    );
}

/// Sends a follower between places that random input has taken it between.
fn pairs(mut yard: Yard) {
    let body = walker(&mut yard.game, yard.places[0]);
    *follower(&mut yard.game, body).budget = 20_000;
    let (mut tried, mut offered, mut arrived) = (0, 0, 0);
    while tried < PAIRS {
        let Some([from, to]) = wander(&mut yard, body) else { continue };
        let game = &mut yard.game;
        character(game, body).teleport(from, Vec3::Z);
        (0..10).for_each(|_| game.step(DT));
        follower(game, body).go_to(to);
        let mut has_set_off = false;
        let news = (0..2 * MINUTE).find_map(|_| {
            game.step(DT);
            let follower = follower(game, body);
            follower.latest_news().or_else(|| {
                has_set_off |= follower.route().next().is_some();
                None
            })
        });
        follower(game, body).stop();
        let end = world_position(game.graph(), body);
        let is_there = news == Some(News::Arrived) && end.distance(to) < 0.75;
        if !is_there {
            println!("  from {from:.2} to {to:.2}: {news:?} at {end:.2}");
        }
        (tried, offered, arrived) = (
            tried + 1,
            offered + usize::from(has_set_off || is_there),
            arrived + usize::from(is_there),
        );
    }
    println!("{tried} pairs: a route was offered for {offered}, and it arrived for {arrived}");
}

/// A place, and one 3 to 15 m from there that walks, jumps and climbs at random came to.
fn wander(yard: &mut Yard, body: Handle<Node>) -> Option<[Vec3; 2]> {
    let (start, far) = (yard.any_place(), yard.rng.gen_range(3.0..15.0));
    let (Yard { game, rng, .. }, mut input) = (yard, Input::default());
    let rest = |game: &mut Headless| {
        *character(game, body).input_mut() = Input::default();
        (0..60).for_each(|_| game.step(DT));
        (character(game, body).state() == State::Idle).then(|| world_position(game.graph(), body))
    };
    character(game, body).teleport(start, Vec3::Z);
    let from = rest(game)?;
    for tick in 0..MINUTE / 4 {
        if tick % 60 == 0 {
            input = Input::moving(
                Quat::from_rotation_y(rng.gen_range(0.0..std::f32::consts::TAU)) * Vec3::Z,
            );
        }
        (input.jump, input.climb) = (input.jump ^ rng.gen_bool(0.04), true);
        *character(game, body).input_mut() = input;
        game.step(DT);
        if character(game, body).has_respawned() {
            return None;
        } else if character(game, body).is_grounded()
            && world_position(game.graph(), body).distance(from) > far
        {
            return rest(game).filter(|it| it.distance(from) < 15.0).map(|to| [from, to]);
        }
    }
    None
}
