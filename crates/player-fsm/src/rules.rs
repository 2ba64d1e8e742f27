//! How a game adds states and vetoes of its own.

use glam::{Mat3, Quat, Vec3};
use ledge_core::{Ledge, Probes, Surface, Vault};

use crate::input::{GameButton, Input};
use crate::settings::Tuning;
use crate::state::{CustomState, State};

/// A game's own rules, lent to a tick. Every method has a default that changes nothing, and `()`
/// is the rules with none of them. A [`RuleSet`](crate::RuleSet) makes several into one.
///
/// A character remembers only the [`CustomState`] that it is in. Anything else lives in the
/// rules, and is the game's to save.
pub trait Rules {
    /// Changes the input before the character sees it, once on each tick. This is the place for a lock-on.
    /// `situation.input` is the input as it came.
    fn adjust_input(&mut self, _input: &mut Input, _situation: &Situation) {}

    /// Whether `state` may neither begin nor go on, as when stamina has run out. It is asked on every step,
    /// for each of [`State::FORBIDDABLE`]. To forbid [`State::Hang`] is to forbid every move on a ledge.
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

    /// Whether it may begin to swim, glide or stomp, or get onto a ladder, a pole, a rail or a zip
    /// line. `state` says which.
    fn allows_state(&mut self, _state: State, _situation: &Situation) -> bool {
        true
    }

    /// Whether a loose body that the probes accept may be picked up.
    fn allows_pick_up(&mut self, _body: &Surface, _situation: &Situation) -> bool {
        true
    }

    /// A state to enter now. It is asked before the built-in moves, in every built-in state.
    fn enter(&mut self, _situation: &Situation) -> Option<CustomState> {
        None
    }

    /// One step of a state that [`Rules::enter`] began. A launch, a knockback or a teleport ends
    /// the state without a last step.
    fn step(&mut self, _state: CustomState, situation: &Situation) -> CustomStep {
        CustomStep::leaving(situation.velocity)
    }
}

impl Rules for () {}

/// What a game's rules can see.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Situation<'a> {
    /// The state that the character is in.
    pub state: State,
    /// Whether it stands on walkable ground.
    pub is_grounded: bool,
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
    /// Its tuning, with the reach that ledge probes need.
    pub tuning: &'a Tuning,
    pub(crate) pressed: u16,
}

impl Situation<'_> {
    /// Whether one of the game's own buttons went down on this step.
    pub fn was_pressed(&self, button: GameButton) -> bool {
        self.pressed & button.bit() != 0
    }
}

/// What a game's own state does on one step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CustomStep {
    pub(crate) velocity: Vec3,
    /// Where to face, if the state goes on.
    pub(crate) heading: Option<Vec3>,
    pub(crate) keeps_to_ground: bool,
}

impl CustomStep {
    /// Stays in the state, and moves at `velocity` in the world, facing `heading`. The move is
    /// swept, so it cannot enter anything.
    pub fn moving(velocity: Vec3, heading: Vec3) -> Self {
        Self { velocity, heading: Some(heading), keeps_to_ground: false }
    }

    /// Stays in the state, and moves as a clip's root does in this step: by `travel`, where +Z is
    /// ahead, +Y is up and +X is to the left, and by a `turn` to the left in radians.
    pub fn root_motion(travel: Vec3, turn: f32, situation: &Situation) -> Self {
        let (ahead, up) = (situation.heading, situation.probes.up());
        let travel = Mat3::from_cols(up.cross(ahead), up, ahead) * travel;
        Self::moving(travel / situation.dt, Quat::from_axis_angle(up, turn) * ahead)
    }

    /// The same step over the ground, as in a roll. Only its level part counts: the body follows
    /// stairs and slopes, rides platforms, and falls where the ground ends.
    #[must_use]
    pub fn on_ground(self) -> Self {
        Self { keeps_to_ground: true, ..self }
    }

    /// Goes back to the built-in states at `velocity`: by way of a fall, or else straight to walking
    /// if the last step was [on the ground](CustomStep::on_ground).
    pub fn leaving(velocity: Vec3) -> Self {
        Self { velocity, heading: None, keeps_to_ground: false }
    }
}
