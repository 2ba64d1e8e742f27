//! The rules of a run: checkpoints, falls, gems, hints and the clock.

use super::{Checkpoint, Gem, Hint, is_local, nodes_with};
use crate::prelude::*;

const CHECKPOINT_RADIUS: f32 = 2.6;
const GEM_RADIUS: f32 = 1.1;
/// A fall to this far below the last checkpoint is over.
const DEEPEST_FALL: f32 = 7.0;

/// Something that the referee has just seen.
#[derive(Clone, Debug, PartialEq)]
pub enum News {
    /// A checkpoint was reached for the first time.
    Reached(String),
    /// The last one was.
    Finished(String),
    /// A gem was taken.
    Collected,
    /// The player was put back at the checkpoint.
    Respawned,
}

/// Keeps the score. It goes on the player's body, after the Character script.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c19e4f73-68b0-4d2a-9e35-f7d08a1b6c26")]
pub struct Referee {
    #[reflect(hidden)]
    #[visit(skip)]
    run: Run,
}

/// How a run stands.
#[derive(Clone, Debug, Default)]
pub struct Run {
    /// The time so far. It stops at the summit.
    pub seconds: f32,
    /// How many ticks the character has taken.
    pub ticks: u64,
    /// The length of the latest.
    pub dt: f32,
    /// Whether a respawn was asked for on it.
    pub was_recalled: bool,
    /// What it brought.
    pub news: Vec<News>,
    /// Gems taken.
    pub gems: usize,
    /// Gems in the level.
    pub all_gems: usize,
    /// Times put back at a checkpoint.
    pub falls: u32,
    /// The advice for where the player is.
    pub hint: Option<String>,
    /// Whether the summit has been reached.
    pub is_finished: bool,
    is_recalled: bool,
    /// The height of the last checkpoint, unless Clamber's own checkpoints watch for falls.
    home_height: Option<f32>,
    /// The lowest that the level goes, if its way does not only lead up.
    bottom: Option<f32>,
    reached: Vec<Handle<Node>>,
    markers: Vec<Handle<Node>>,
}

impl Referee {
    /// How the run stands.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// Lets the player go down to `height` without that counting as a fall.
    pub fn allow_falls_to(&mut self, height: f32) {
        self.run.bottom = Some(height);
    }

    /// Puts the player back at the last checkpoint after the next tick.
    pub fn recall(&mut self) {
        self.run.is_recalled = true;
    }
}

impl Run {
    fn reach(
        &mut self,
        graph: &mut Graph,
        [body, node]: [Handle<Node>; 2],
        checkpoint: &Checkpoint,
    ) {
        if let Some(height) = &mut self.home_height {
            *height = world_position(graph, node).y;
            if let Ok(it) = graph.try_get_script_of_mut::<Character>(body) {
                it.set_checkpoint(node);
            }
        }
        if self.reached.contains(&node) {
            return;
        }
        self.reached.push(node);
        self.is_finished |= checkpoint.is_summit;
        let title = checkpoint.title.clone();
        self.news.push(if checkpoint.is_summit {
            News::Finished(title)
        } else {
            News::Reached(title)
        });
        if is_local(graph, body)
            && let Ok(flag) = graph.try_get_node_mut(checkpoint.flag)
        {
            flag.set_visibility(true);
        }
    }

    /// Answers each marker near the player on `body`.
    fn look_around(&mut self, graph: &mut Graph, body: Handle<Node>) -> GameResult {
        let character = graph.try_get_script_of::<Character>(body)?;
        let (feet, is_grounded) = (world_position(graph, body), character.is_grounded());

        let chest = feet
            + character.command().map_or(Vec3::Y, |command| command.up * command.capsule.centre);
        let mut hint = (f32::MAX, None);
        for node in self.markers.clone() {
            let Ok(marker) = graph.try_get_node(node) else { continue };
            let far = chest.distance(world_position(graph, node));
            if let Some(near) =
                marker.try_get_script::<Hint>().filter(|near| far < near.radius.min(hint.0))
            {
                hint = (far, Some(near.text.clone()));
            } else if marker.has_script::<Gem>() && far < GEM_RADIUS && is_local(graph, body) {
                graph.remove_node(node);
                self.gems += 1;
                self.news.push(News::Collected);
            } else if let Some(checkpoint) = marker
                .try_get_script::<Checkpoint>()
                .filter(|_| is_grounded && far < CHECKPOINT_RADIUS)
                .cloned()
            {
                self.reach(graph, [body, node], &checkpoint);
            }
        }
        self.hint = hint.1;
        Ok(())
    }
}

impl ScriptTrait for Referee {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        super::released::upgrade(&mut context.scene.graph);
        let graph = &context.scene.graph;
        let is_marker = |node: &Node| {
            node.has_script::<Checkpoint>() || node.has_script::<Gem>() || node.has_script::<Hint>()
        };
        self.run.markers = graph
            .pair_iter()
            .filter(|(_, node)| is_marker(node))
            .map(|(handle, _)| handle)
            .collect();
        self.run.all_gems = nodes_with::<Gem>(graph).count();
        let is_unwatched = nodes_with::<fyrox_adapter::Checkpoint>(graph).next().is_none();
        self.run.home_height = is_unwatched.then(|| world_position(graph, context.handle).y);
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let (graph, body, run) = (&mut context.scene.graph, context.handle, &mut self.run);
        run.news.clear();
        let dt = step_seconds(graph, context.dt);
        let character = graph.try_get_script_of::<Character>(body)?;
        if dt == 0.0 || character.command().is_none() || character.is_puppet() {
            return Ok(());
        }
        (run.ticks, run.dt, run.was_recalled) =
            (run.ticks + 1, dt, std::mem::take(&mut run.is_recalled));
        run.seconds += if run.is_finished { 0.0 } else { dt };
        run.look_around(graph, body)?;

        let height = world_position(graph, body).y;
        let character = graph.try_get_script_of_mut::<Character>(body)?;
        let is_lost = |home: f32| {
            height < run.bottom.unwrap_or(home) - DEEPEST_FALL
                || character.latest_events().contains(&Event::Crushed)
        };
        if run.was_recalled || run.home_height.is_some_and(is_lost) {
            character.respawn();
        }
        if character.has_respawned() {
            run.falls += 1;
            run.news.push(News::Respawned);
        }
        Ok(())
    }
}
