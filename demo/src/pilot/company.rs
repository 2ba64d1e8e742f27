//! What a session asks of an online game.

use crate::Failure;
use crate::prelude::*;

/// The other machines that a session plays with.
pub trait Company: std::fmt::Debug {
    /// Goes online in a scene that has just been loaded, with this machine's `player`.
    fn begin(&mut self, graph: &mut Graph, player: Handle<Node>);

    /// Looks at the last tick, and returns what there is to tell.
    ///
    /// # Errors
    /// If it cannot play on with the others, unless it has been with them and `can_play_alone`.
    fn update(&mut self, graph: &mut Graph, can_play_alone: bool) -> Result<Vec<String>, Failure>;

    /// Whether it has been let in.
    fn has_begun(&self) -> bool;

    /// Whether the others can do without it.
    fn may_leave(&self) -> bool;

    /// Sleeps until the next tick of `dt` is due, for a game that has no window to pace it.
    fn wait(&mut self, graph: &mut Graph, dt: f32);
}
