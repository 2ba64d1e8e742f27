//! `clamber reach`: which places of a level its player can get to, and how.

mod aids;
mod finding;
mod scout;

use std::io::{self, Write};
use std::path::Path;

use aids::Aids;
use fyrox::scene::collider::Collider;
use fyrox_adapter::engine::Headless;
use fyrox_adapter::{Checkpoint, PlayerInput};
use scout::{DT, Scout};

use crate::Failure;
use crate::level;
use crate::prelude::*;
use crate::scripts::nodes_with;

/// The longest that the player may take to land at the start, in ticks.
const LONGEST_DROP: u32 = 300;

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
    let goals = goals(game.graph(), names)?;
    let mut scout = Scout::new(game, body, detour).ok_or_else(no_player)?;
    let mut findings = Vec::from_iter(goals.iter().map(|(name, place)| scout.search(name, *place)));
    let mut aids = Aids::of(&scout);
    for finding in &mut findings {
        aids.help(&mut scout, finding);
    }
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
            "no route was found to {missed} of {} places",
            findings.len()
        ))),
    }
}

fn open(name: &Path, scale: Option<f32>) -> Result<Headless, Failure> {
    let (own, file) = level::find(name, scale)?;
    if let Some(file) = file {
        return file.headless();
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
        if character.is_grounded() || character.state() == State::Swim {
            return Ok(body);
        }
    }
    Err(Failure::Usage("the level's player has nothing to stand on".to_owned()))
}

/// The name and the place of each.
fn goals(graph: &Graph, names: &[String]) -> Result<Vec<(String, Vec3)>, Failure> {
    let named = |name: &String| {
        let found = graph.find_by_name_from_root(name).map(|it| it.0);
        found.ok_or_else(|| Failure::Usage(format!("the level has no node called \"{name}\"")))
    };
    let nodes = match names.is_empty() {
        true => nodes_with::<Checkpoint>(graph).map(|it| it.0).collect(),
        false => names.iter().map(named).collect::<Result<Vec<_>, _>>()?,
    };
    if nodes.is_empty() {
        return Err(Failure::Usage(
            "the level has no checkpoint, so name a node with --to".to_owned(),
        ));
    }
    Ok(nodes.into_iter().map(|it| (name_of(graph, it), world_position(graph, it))).collect())
}

/// A collider goes by the name of its body.
fn name_of(graph: &Graph, node: Handle<Node>) -> String {
    let parent = graph.try_get_node(graph[node].parent()).ok();
    parent.filter(|_| graph[node].has_component::<Collider>()).unwrap_or(&graph[node]).name_owned()
}
