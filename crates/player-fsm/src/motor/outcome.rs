//! How a step ended. What follows from that is for the table of transitions to say.

use glam::Vec3;
use ledge_core::{Ground, Hold, Turn};

use super::support::Standing;
use crate::event::JumpKind;

/// How a step of a move ended. Any outcome but the first ends the move.
///
/// A game's move names the first three itself, and gets the others from the [`Motor`](crate::Motor). Holds and turns are
/// in the space of the collider that is held.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Outcome {
    /// The move goes on.
    Continued,
    /// The move is over. The character walks or falls on at its velocity, in this very step if it has not moved yet.
    Finished,
    /// The move is over, the body has moved, and nothing holds it up.
    Airborne,
    /// The move is over, and the body is on the ground.
    #[non_exhaustive]
    Stood(Standing),
    /// It came down on walkable ground.
    #[non_exhaustive]
    Landed(Ground),
    /// It met rising ground, with this many seconds of the move left.
    #[non_exhaustive]
    Skimmed(Ground, f32),
    /// It came down on what cannot be stood on. The vector is the level way down, if there is one.
    #[non_exhaustive]
    Slipped(Vec3),
    /// It has taken off.
    #[non_exhaustive]
    Jumped(JumpKind),
    /// A push from outside lifted it off the ground.
    #[non_exhaustive]
    LiftedOff,
    /// The hands got to a lip.
    #[non_exhaustive]
    Caught(Hold),
    /// The lip goes on round a corner. The body has not moved yet.
    #[non_exhaustive]
    Cornered(Turn),
    /// It is round the corner.
    #[non_exhaustive]
    Turned(Hold),
    /// What it held has gone, or something has come between that and the body.
    #[non_exhaustive]
    LostLedge,
}

impl Outcome {
    /// Whether the step may still have to be taken, by whichever move comes next.
    #[inline]
    pub(crate) fn is_before_moving(&self) -> bool {
        matches!(self, Self::Finished | Self::Jumped(_) | Self::Cornered(_))
    }
}
