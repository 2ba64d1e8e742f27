//! How a game adds states and vetoes of its own.

use glam::Vec3;
use ledge_core::{Ledge, Probes};

use crate::{CustomState, Input, State};

/// A game's own rules, lent to a tick. Every method has a default that changes nothing, and `()`
/// is the rules with none of them.
///
/// A character remembers only the [`CustomState`] that it is in. Anything else lives in the
/// rules, and is the game's to save.
pub trait Rules {
    /// Whether a ledge that the probes accept may be hung from, by a grab, a shimmy, a hop or a
    /// lowering.
    fn allows_grab(&mut self, _ledge: &Ledge) -> bool {
        true
    }

    /// Whether the character may climb from the ledge that it hangs on.
    fn allows_climb(&mut self, _ledge: &Ledge) -> bool {
        true
    }

    /// A state to enter now. It is asked before the built-in moves, in every built-in state.
    fn enter(&mut self, _situation: &Situation) -> Option<CustomState> {
        None
    }

    /// One step of a state that [`Rules::enter`] began.
    fn step(&mut self, _state: CustomState, situation: &Situation) -> CustomStep {
        CustomStep::Leave { velocity: situation.velocity }
    }
}

impl Rules for () {}

/// What a game's rules can see.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Situation<'a> {
    /// The state that the character is in.
    pub state: State,
    /// The centre of the soles.
    pub feet: Vec3,
    /// Its own velocity.
    pub velocity: Vec3,
    /// Where it faces.
    pub heading: Vec3,
    /// The input, level and in range.
    pub input: &'a Input,
    /// Jump went down on this step.
    pub jump_pressed: bool,
    /// The length of this step. A long tick is taken in several.
    pub dt: f32,
    /// The character's own probes.
    pub probes: Probes<'a>,
}

/// What a game's own state does on one step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum CustomStep {
    /// Stays in the state. The move is swept, so it cannot enter anything.
    Move {
        /// In world space.
        velocity: Vec3,
        /// Where to face.
        heading: Vec3,
    },
    /// Goes back to the built-in states, by way of a fall.
    Leave {
        /// The velocity to leave with.
        velocity: Vec3,
    },
}
