//! What a move owes the machine.

use glam::Vec3;
use ledge_core::{ClimbPath, Hold, Objection, Touch};

use super::routing::Routing;
use crate::input::Input;

use crate::event::{Event, ReleaseCause};
use crate::motor::path::Path;
use crate::motor::{Motor, Outcome, Situation, Start, Support, grip};
use crate::move_pose::MovePose;
use crate::state::{CustomState, State};

/// A way of moving, such as a dash or a swing on a rope. The built-in moves implement this too.
///
/// The value holds the move's settings, and any number of characters can share it. What changes while the move is under
/// way is its [`Memory`](Self::Memory). Add a move to a character's [`MoveSet`](crate::MoveSet).
pub trait Move {
    /// What the character keeps for the move while that lasts. It is saved in snapshots.
    type Memory: Copy;

    /// Whether to begin now. This is asked before each step of any other move that it can interrupt.
    fn check(&self, now: &Situation) -> Option<Start<Self::Memory>>;

    /// Whether its memory is kept after it has ended in the air, for [`check_again`](Self::check_again).
    fn is_remembered(&self) -> bool {
        false
    }

    /// Takes the place of `check` from then until the character stands or holds on again. It is given the `last` memory, and the
    /// `seconds` since the end. This is how a move keeps from beginning again at once, or counts its uses.
    fn check_again(
        &self,
        _last: &Self::Memory,
        _seconds: f32,
        now: &Situation,
    ) -> Option<Start<Self::Memory>> {
        self.check(now)
    }

    /// Moves the body by one step. A launch, a knockback, a teleport or a veto ends the move without a last step.
    fn step(&self, memory: &mut Self::Memory, motor: &mut Motor) -> Outcome;

    /// The event for its end. There is a `cause` if it was cut short while it held on to something.
    fn end_event(&self, _cause: Option<ReleaseCause>) -> Option<Event> {
        None
    }

    /// Whether the move with this name can interrupt it. That may be one of the game's own, or one of
    /// [`MoveSet::BUILT_IN`](crate::MoveSet::BUILT_IN) that could begin from a walk or a fall, as the body then is.
    fn yields_to(&self, _name: &str) -> bool {
        false
    }

    /// How to pose the figure after a step. By default it walks, climbs or falls, to suit what is around it.
    fn pose(&self, _memory: &Self::Memory, _now: &Situation) -> MovePose {
        MovePose::default()
    }

    /// The name of the model's clip to play in it.
    fn clip(&self) -> Option<&str> {
        None
    }

    /// Each reason of its own for which it may [refuse](Motor::refuse), so that the overlay can put that into words.
    fn objections(&self) -> &[Objection] {
        &[]
    }

    /// Holds down each of Clamber's buttons that it answers, while it `is_under_way` or else to begin. Touch controls show those.
    fn buttons(&self, _is_under_way: bool, _buttons: &mut Input) {}

    /// How followers use it, if they do.
    fn routing(&self) -> Option<&dyn Routing> {
        None
    }

    /// The number that game code sees it by, if that should not be [made from its name](CustomState::named).
    fn number(&self) -> Option<CustomState> {
        None
    }
}

/// What the machine reads from the memory of a built-in move. Places are in the parent's space.
pub(crate) trait BuiltIn: Move {
    /// What game code sees.
    fn state(memory: &Self::Memory) -> State;

    /// What holds the body up.
    fn support(_: &Self::Memory) -> Support {
        Support::Air
    }

    /// The path that it follows to or from a hold, if any.
    fn path(_: &Self::Memory) -> Option<&Path> {
        None
    }

    /// How far it has got, from 0 to 1, if it follows a path.
    fn progress(memory: &Self::Memory) -> f32 {
        Self::path(memory).map_or(0.0, |it| it.progress)
    }

    /// The route that it follows, if any.
    fn route(memory: &Self::Memory) -> Option<ClimbPath> {
        Self::path(memory).map(|it| it.route)
    }

    /// The hold that it is in, has left or is bound for.
    fn hold(memory: &Self::Memory) -> Option<Hold> {
        Self::path(memory).map(|it| it.hold).or_else(|| Self::support(memory).hold().copied())
    }

    /// The point of the ladder, wall, pole or rail that it is on.
    fn contact(_: &Self::Memory) -> Option<Touch> {
        None
    }

    /// Where the soles began, if it is a climb.
    fn climb_start(_: &Self::Memory) -> Option<Vec3> {
        None
    }

    /// Where to show the hands, in world space.
    fn shown_hold(_: &Self::Memory, motor: &Motor) -> Option<Hold> {
        grip::hold(motor)
    }
}
