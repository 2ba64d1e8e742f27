//! `clamber reach`: which places of a level its player can get to, and how.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use clap::ValueEnum;
use fyrox::scene::rigidbody::{RigidBody, RigidBodyType};
use fyrox_adapter::engine::{Headless, world_pose};
use fyrox_adapter::nav_core::{self, Map, News};
use fyrox_adapter::{
    Character, Checkpoint, FyroxWorld, PlatformMover, PlayerInput, SceneMap, player_fsm,
};
use serde::Serialize;

use crate::Failure;
use crate::import::LevelFile;
use crate::level::{self, Level};
use crate::prelude::*;
use crate::scripts::nodes_with;

const DT: f32 = 1.0 / 60.0;
/// The longest that the player may take to land at the start, in ticks.
const LONGEST_DROP: u32 = 300;
/// The ticks that are rehearsed between two reports of progress.
const SLICE: u32 = 20_000;

/// What was found for one place.
#[derive(Serialize)]
struct Finding {
    name: String,
    place: [f32; 3],
    reachable: bool,
    /// Why not.
    reason: Option<String>,
    /// If it is not reachable, this leads as near as there is a way back from.
    route: Vec<Leg>,
    #[serde(skip)]
    words: Vec<&'static str>,
}

#[derive(Serialize)]
struct Leg {
    deed: &'static str,
    /// It first waits for a platform.
    waits: bool,
    end: [f32; 3],
}

/// Tells `out` how the player of `level` gets to each of the nodes with these `names`, or else to each
/// checkpoint. A route may lead `detour` metres further from the start than its end is.
///
/// # Errors
/// If the level or a name is bad, or there is a place that no route was found to.
pub fn run(
    level: &Path,
    scale: Option<f32>,
    names: &[String],
    detour: f32,
    as_json: bool,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let mut game = open(level, scale)?;
    let body = landed_player(&mut game)?;
    let graph = game.graph();
    let mut map = SceneMap::new(graph, body).ok_or_else(no_player)?.map;
    let player = (body, graph.try_get_script_of(body)?);
    let findings = Vec::from_iter(
        goals(graph, names)?.into_iter().map(|goal| search(graph, &mut map, player, goal, detour)),
    );
    let written = if as_json {
        serde_json::to_writer(&mut *out, &findings)
            .map_err(io::Error::from)
            .and_then(|()| writeln!(out))
    } else {
        findings.iter().try_for_each(|finding| writeln!(out, "{finding}"))
    };
    // A miss is the exit status even if nobody reads on.
    match findings.iter().filter(|it| !it.reachable).count() {
        0 => Ok(written?),
        missed => Err(Failure::Other(format!(
            "no route was found to {missed} of {} places{}",
            findings.len(),
            left_out(graph, player.1)
        ))),
    }
}

/// What a player could use that a search does not, as the end of a sentence.
fn left_out(graph: &Graph, player: &Character) -> String {
    let stopped = nodes_with::<PlatformMover>(graph).filter(|it| !*it.1.running).map(|it| it.0);
    let is_loose = |node: &&Node| {
        node.component_ref::<RigidBody>().is_some_and(|it| it.body_type() == RigidBodyType::Dynamic)
            && !node.has_script::<Character>()
    };
    let can_carry = player.effective_settings().carry.enabled;
    let loose = graph.linear_iter().filter(|it| can_carry && is_loose(it)).map(|it| it.handle());
    let clause = |what: &str, nodes: Vec<Handle<Node>>| {
        let names =
            BTreeSet::from_iter(nodes.iter().map(|&it| format!("\"{}\"", graph[it].name())));
        (!names.is_empty()).then(|| {
            format!(
                "; the search {what}, such as {}",
                Vec::from_iter(names.into_iter().take(3)).join(" or ")
            )
        })
    };
    [
        clause("starts no stopped platform", stopped.collect()),
        clause("carries no loose body", loose.collect()),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn open(name: &Path, scale: Option<f32>) -> Result<Headless, Failure> {
    let Ok(own) = Level::from_str(&name.to_string_lossy(), false) else {
        return LevelFile::open(name)?.scaled(scale)?.headless();
    };
    if scale.is_some() {
        return Err(LevelFile::cannot_be_scaled());
    }
    let mut game = level::headless();
    level::start(&mut game, own.path())?;
    Ok(game)
}

fn no_player() -> Failure {
    Failure::Usage("the level's Player Input drives no Character".to_owned())
}

fn landed_player(game: &mut Headless) -> Result<Handle<Node>, Failure> {
    game.warm_up(DT);
    for _ in 0..LONGEST_DROP {
        game.step(DT);
        let graph = game.graph();
        let (body, character) = PlayerInput::find_player(graph).ok_or_else(no_player)?;
        if character.is_grounded() || character.state() == player_fsm::State::Swim {
            return Ok(body);
        }
    }
    Err(Failure::Usage("the level's player has nothing to stand on".to_owned()))
}

fn goals(graph: &Graph, names: &[String]) -> Result<Vec<Handle<Node>>, Failure> {
    let named = |name: &String| {
        let found = graph.find_by_name_from_root(name).map(|it| it.0);
        found.ok_or_else(|| Failure::Usage(format!("the level has no node called \"{name}\"")))
    };
    if !names.is_empty() {
        return names.iter().map(named).collect();
    }
    Some(Vec::from_iter(nodes_with::<Checkpoint>(graph).map(|it| it.0)))
        .filter(|it| !it.is_empty())
        .ok_or_else(|| {
            Failure::Usage("the level has no checkpoint, so name a node with --to".to_owned())
        })
}

fn search(
    graph: &Graph,
    map: &mut Map,
    (body, character): (Handle<Node>, &Character),
    goal: Handle<Node>,
    detour: f32,
) -> Finding {
    let [feet, place] = [body, goal].map(|node| world_pose(graph, node).position);
    let named = if graph[goal].has_component::<fyrox::scene::collider::Collider>() {
        graph[goal].parent()
    } else {
        goal
    };
    let (name, mut pilot) = (graph[named].name(), nav_core::Follower::default());
    let mut world = FyroxWorld::new(graph, body).without_characters();
    let (mut standing, up) = (player_fsm::Character::default(), Vec3::from(*character.up));
    standing.tick(
        &player_fsm::Moment::new(feet, Vec3::ZERO, up, DT),
        &player_fsm::Input::default(),
        &character.tuning(graph, body),
        &mut world,
    );
    pilot.range = feet.distance(place) + detour;
    pilot.go_to(place);
    loop {
        pilot.plan(map, &mut world, &standing, feet, SLICE);
        show_progress(
            pilot.is_planning().then(|| format!("{name}: {} places so far", map.places().len())),
        );
        if !pilot.is_planning() {
            break;
        }
    }
    let reason = match pilot.take_news() {
        Some(News::NoWay(why)) => Some(why.to_string()),
        _ => None,
    };
    let route = Vec::from_iter(pilot.route().map(|leg| Leg {
        deed: leg.deed.name(),
        waits: leg.waits,
        end: leg.end.into(),
    }));
    let mut words = Vec::from_iter(pilot.route().flat_map(|leg| leg.words()));
    words.dedup();
    Finding {
        words,
        name: name.to_owned(),
        place: place.into(),
        reachable: reason.is_none() && !route.is_empty(),
        reason,
        route,
    }
}

/// Replaces the last report, for a person who is watching.
fn show_progress(report: Option<String>) {
    if io::stderr().is_terminal() {
        eprint!("\r{:79}\r", report.unwrap_or_default());
    }
}

impl std::fmt::Display for Finding {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{} at {:.1}: ", self.name, Vec3::from(self.place))?;
        let Some(reason) = &self.reason else {
            return write!(formatter, "reachable by {}", self.words.join(", "));
        };
        write!(formatter, "{reason}")?;
        self.route.last().map_or(Ok(()), |leg| {
            write!(formatter, "; it gets as near as {:.1}", Vec3::from(leg.end))
        })
    }
}
