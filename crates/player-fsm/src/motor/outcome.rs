//! How a step ended. What follows from that is for the table of transitions to say.

use glam::Vec3;
use ledge_core::{Ground, Hold, Turn};

use super::support::Standing;

/// Holds and turns are in the parent's frame.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Outcome {
    /// The move goes on.
    Continued,
    /// The move is over, and nothing holds the body up.
    Airborne,
    /// The same, but the body has not moved yet.
    Yielded,
    /// The move is over, and the body is on the ground.
    Stood(Standing),
    /// It came down on walkable ground.
    Landed(Ground),
    /// It met rising ground, with this many seconds of the move left.
    Skimmed(Ground, f32),
    /// It came down on what cannot be stood on. The vector is the level way down, if there is one.
    Slipped(Vec3),
    /// A push from outside lifted it off the ground.
    LiftedOff,
    /// The hands got to a lip.
    Caught(Hold),
    /// The lip goes on round a corner. The body has not moved yet.
    Cornered(Turn),
    /// It is round the corner.
    Turned(Hold),
    /// The ledge has gone, or something has come between it and the body.
    LostLedge,
}

impl Outcome {
    /// Whether the step is still to be taken, by whichever move comes next.
    #[inline]
    pub(crate) fn is_before_moving(&self) -> bool {
        matches!(self, Self::Yielded | Self::Cornered(_))
    }
}
