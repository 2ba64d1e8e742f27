//! The move that is under way, as one value.

use glam::Vec3;
use ledge_core::{ClimbPath, Hold, Touch};

use crate::event::{Event, ReleaseCause};
use crate::game::{Member, MoveSet, Running};
use crate::motor::{Motor, Outcome, Support};
use crate::moves::*;
use crate::state::State;

/// Declares `Mode` with a variant for the memory of each move, and `Kind` with their names.
macro_rules! modes {
    ($($module:ident::$Name:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(crate) enum Mode {
            $($Name(<$module::$Name as Move>::Memory),)*
            Custom(Running),
        }

        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(super) enum Kind {
            $($Name,)*
            Custom,
        }

        impl Kind {
            pub(super) const ALL: &[Self] = &[$(Self::$Name,)* Self::Custom];
        }

        impl Mode {
            #[inline]
            pub(super) fn kind(&self) -> Kind {
                match self { $(Self::$Name(_) => Kind::$Name,)* Self::Custom(_) => Kind::Custom }
            }

            #[inline]
            pub(crate) fn state(&self) -> State {
                match self { $(Self::$Name(it) => $module::$Name::state(it),)* Self::Custom(it) => State::Custom(it.state) }
            }

            #[inline(always)]
            pub(crate) fn support(&self) -> Support {
                match self { $(Self::$Name(it) => $module::$Name::support(it),)* Self::Custom(it) => it.support() }
            }

            #[inline(always)]
            pub(super) fn step(&mut self, moves: &MoveSet, motor: &mut Motor) -> Outcome {
                match self { $(Self::$Name(it) => $module::$Name.step(it, motor),)* Self::Custom(it) => it.step(moves, motor) }
            }

            pub(super) fn end_event(&self, moves: &MoveSet, cause: Option<ReleaseCause>) -> Option<Event> {
                match self {
                    $(Self::$Name(_) => $module::$Name.end_event(cause),)*
                    Self::Custom(it) => it.member(moves)?.behaviour.end_event(cause),
                }
            }

            pub(crate) fn progress(&self) -> f32 {
                match self { $(Self::$Name(it) => $module::$Name::progress(it),)* Self::Custom(_) => 0.0 }
            }

            pub(crate) fn route(&self) -> Option<ClimbPath> {
                match self { $(Self::$Name(it) => $module::$Name::route(it),)* Self::Custom(_) => None }
            }

            pub(crate) fn hold(&self) -> Option<Hold> {
                match self { $(Self::$Name(it) => $module::$Name::hold(it),)* Self::Custom(_) => None }
            }

            pub(crate) fn contact(&self) -> Option<Touch> {
                match self { $(Self::$Name(it) => $module::$Name::contact(it),)* Self::Custom(_) => None }
            }

            pub(crate) fn climb_start(&self) -> Option<Vec3> {
                match self { $(Self::$Name(it) => $module::$Name::climb_start(it),)* Self::Custom(_) => None }
            }

            pub(crate) fn shown_hold(&self, motor: &Motor) -> Option<Hold> {
                match self { $(Self::$Name(it) => $module::$Name::shown_hold(it, motor),)* Self::Custom(_) => None }
            }
        }
    };
}

modes! {
    walk::Walk,
    jump::Jump,
    fall::Fall,
    slide::Slide,
    wall_slide::WallSlide,
    spin::Spin,
    dash::Dash,
    hang::Hang,
    corner::Corner,
    climb::Climb,
    mantle::Mantle,
    lower::Lower,
    hop::Hop,
    vault::Vault,

    swim::Swim,
    ladder::Ladder,
    pole::Pole,
    rail::Rail,
    glide::Glide,
    stomp::Stomp,
}

impl Mode {
    /// The game's own move that is under way, if one is.
    pub(crate) fn games_move<'a>(&self, moves: &'a MoveSet) -> Option<&'a Member> {
        if let Self::Custom(running) = self { running.member(moves) } else { None }
    }

    /// The event that tells of its end, if the game cuts it off.
    pub(crate) fn cut_off(&self, moves: &MoveSet) -> Option<Event> {
        self.end_event(moves, self.support().is_attached().then_some(ReleaseCause::Interrupted))
    }

    /// Tells the motor what it may know of this move.
    #[inline(always)]
    pub(crate) fn describe_to(&self, motor: &mut Motor) {
        (motor.state, motor.support) = (self.state(), self.support());
        motor.tick.game_move.seconds = if let Self::Custom(it) = self { it.seconds } else { 0.0 };
    }
}

impl Default for Mode {
    fn default() -> Self {
        Self::Fall(fall::Nothing)
    }
}
