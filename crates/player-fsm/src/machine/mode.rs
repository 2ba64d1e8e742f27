//! The move that is under way, as one value.

use glam::Vec3;
use ledge_core::{Hold, Route, Touch};

use crate::event::{Event, ReleaseCause};
use crate::motor::{Motor, Outcome, Support};
use crate::moves::{self, Move};
use crate::state::State;

/// Declares `Mode` with a variant for each move, which answers for it, and `Kind` with their names.
macro_rules! modes {
    ($($module:ident::$Name:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(crate) enum Mode { $($Name(moves::$module::$Name),)* }

        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(super) enum Kind { $($Name,)* }

        impl Kind {
            pub(super) const ALL: &[Self] = &[$(Self::$Name,)*];
        }

        impl Mode {
            #[inline]
            pub(super) fn kind(&self) -> Kind {
                match self { $(Self::$Name(_) => Kind::$Name,)* }
            }

            fn as_move(&self) -> &dyn Move {
                match self { $(Self::$Name(it) => it,)* }
            }
        }

        impl Move for Mode {
            #[inline]
            fn state(&self) -> State {
                match self { $(Self::$Name(it) => it.state(),)* }
            }

            #[inline(always)]
            fn support(&self) -> Support {
                match self { $(Self::$Name(it) => it.support(),)* }
            }

            #[inline]
            fn step(&mut self, motor: &mut Motor) -> Outcome {
                match self { $(Self::$Name(it) => it.step(motor),)* }
            }

            fn leave_event(&self, cause: Option<ReleaseCause>) -> Option<Event> {
                self.as_move().leave_event(cause)
            }

            fn progress(&self) -> f32 {
                self.as_move().progress()
            }

            fn route(&self) -> Option<Route> {
                self.as_move().route()
            }

            fn hold(&self) -> Option<Hold> {
                self.as_move().hold()
            }

            fn contact(&self) -> Option<Touch> {
                self.as_move().contact()
            }

            fn climb_start(&self) -> Option<Vec3> {
                self.as_move().climb_start()
            }

            fn shown_hold(&self, motor: &Motor) -> Option<Hold> {
                self.as_move().shown_hold(motor)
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
    custom::Custom,
    swim::Swim,
    ladder::Ladder,
    pole::Pole,
    rail::Rail,
    glide::Glide,
    stomp::Stomp,
}

impl Mode {
    /// Tells the motor what it may know of this move.
    #[inline(always)]
    pub(crate) fn describe_to(&self, motor: &mut Motor) {
        (motor.state, motor.support) = (self.state(), self.support());
    }
}

impl Default for Mode {
    fn default() -> Self {
        Self::Fall(moves::fall::Fall)
    }
}
