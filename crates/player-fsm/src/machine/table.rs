//! Every transition, in order of priority.
//!
//! Before each step, the first of the `starts` whose function agrees is taken. After it, so is the
//! first of the `outcomes` that fits how it ended. The words label the manual's diagram.

use super::mode::Kind::{self, *};
use super::mode::Mode;
use super::rows::{Group, transitions};
use super::switch::switch;
use crate::motor::{Motor, Outcome};
use crate::moves::*;

const ANY: Group = Group(Kind::ALL);
pub(super) const AIR: Group = Group(&[Jump, Fall, Slide, WallSlide, Spin]);
pub(super) const LEDGE: Group = Group(&[Hang, Corner, Climb, Mantle, Lower, Hop, Vault]);

transitions! {
    starts {
        Walk | Dash        => Walk,   launch::skid,       "low knockback";
        ANY                => Fall,   launch::by_game,    "launch, knockback";
        Walk | Dash        => Fall,   launch::by_pad,     "launch pad";
        ANY                => Custom, custom::start,      "your rules";

        Walk               => Vault,  vault::start,       "obstacle";
        Walk | Dash | AIR  => Jump,   jump::from_ground,  "jump";
        AIR                => Vault,  vault::start,       "obstacle";
        AIR                => Jump,   wall_jump::start,   "wall jump";
        AIR                => Jump,   air_jump::start,    "air jump";
        Walk | AIR         => Dash,   dash::start,        "dash";
        AIR                => Spin,   spin::start,        "spin";
        AIR                => Mantle, mantle::start,      "climb at a low lip";
        Fall | Slide       => WallSlide, wall_slide::start, "push at a wall";
        Walk               => Lower,  lower::start,       "release at an edge";

        Hang | Corner      => Fall,   release::on_input,  "release";
        Hang | Corner | Climb | Mantle | Lower | Hop
                           => Fall,   release::without_hands, "hands full";
        Hang               => Hop,    hop::start,         "jump at a ledge";
        Hang               => Jump,   hop::into_the_open, "jump backward";
        Hang | Corner      => Jump,   jump::from_ledge,   "jump";
        Hang               => Climb,  climb::start,       "climb";
    }
    outcomes {
        Walk,                 Continued         => Walk,      run::start,        "run";
        AIR,                  Landed(ground)    => Walk,      walk::land,        "land";
        Dash,                 Skimmed(on, left) => Dash,      dash::land,        "land";
        AIR,                  Slipped(downhill) => Slide,     slide::begin,      "steep ground";
        AIR | Lower | Hop,    Caught(hold)      => Hang,      hang::grab,        "a lip in reach";
        Hang,                 Cornered(turn)    => Corner,    corner::begin,     "shimmy";
        Corner,               Turned(hold)      => Hang,      hang::resume,      "done";
        Dash | Climb | Mantle | Vault,
                              Stood(standing)   => Walk,      walk::resume,      "done";
        Walk | Dash,          LiftedOff         => Fall,      fall::after_push,  "pushed up";
        LEDGE,                LostLedge         => Fall,      release::lost,     "ledge lost";
        WallSlide | Custom,   Yielded           => Fall,      fall::begin,       "let go";
        ANY,                  Airborne          => Fall,      fall::begin,       "no support";
    }
}
