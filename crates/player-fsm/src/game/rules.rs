//! How a game vetoes moves and changes the input.

use ledge_core::{Ledge, Surface, Vault};

use crate::input::Input;
use crate::motor::Situation;
use crate::state::State;

/// A game's own rules. Every method has a default that changes nothing, and a [`RuleSet`](crate::RuleSet) makes
/// several into one. What they remember is the game's to save.
pub trait Rules {
    /// Changes the input before the character sees it, once on each tick. This is the place for a lock-on.
    /// `situation.input` is the input as it came.
    fn adjust_input(&mut self, _input: &mut Input, _situation: &Situation) {}

    /// Whether `state` may neither begin nor go on, as when stamina has run out. It is asked on every step,
    /// for each of [`State::FORBIDDABLE`] and for a move of the game's own.
    /// To forbid [`State::Hang`] is to forbid a mantle too. A climb that is under way goes on, and one out of water or
    /// off a ladder can still begin.
    fn forbids(&mut self, _state: State, _situation: &Situation) -> bool {
        false
    }

    /// Whether a ledge that the probes accept may be hung from, by a grab, a shimmy, a hop or a
    /// lowering.
    fn allows_grab(&mut self, _ledge: &Ledge, _situation: &Situation) -> bool {
        true
    }

    /// Whether the character may climb from the ledge that it hangs on.
    fn allows_climb(&mut self, _ledge: &Ledge, _situation: &Situation) -> bool {
        true
    }

    /// Whether a vault that the probes accept may begin.
    fn allows_vault(&mut self, _vault: &Vault, _situation: &Situation) -> bool {
        true
    }

    /// Whether it may begin to swim, glide or stomp, get onto a ladder, a pole, a rail or a zip line, or begin a move
    /// of the game's own. `state` says which.
    fn allows_state(&mut self, _state: State, _situation: &Situation) -> bool {
        true
    }

    /// Whether a loose body that the probes accept may be picked up.
    fn allows_pick_up(&mut self, _body: &Surface, _situation: &Situation) -> bool {
        true
    }
}

impl Rules for () {}
