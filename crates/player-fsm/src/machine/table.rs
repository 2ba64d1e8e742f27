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

const ANY: Group = Group::of(Kind::ALL);
pub(super) const AIR: Group = Group::of(&[Jump, Fall, Slide, WallSlide, Spin, Glide]);
pub(super) const LEDGE: Group = Group::of(&[Hang, Corner, Climb, Mantle, Lower, Hop, Vault]);
pub(super) const MOUNT: Group = Group::of(&[Ladder, Pole, Rail]);

transitions! {
    starts {
        Walk | Dash        => Walk,   launch::skid,       "low knockback";
        ANY                => Fall,   launch::by_game,    "launch, knockback";
        Walk | Dash        => Fall,   launch::by_pad,     "launch pad";
        ANY                => Custom, custom::start,      "your rules";
        Walk | Dash | AIR | Stomp | MOUNT
                           => Swim,   swim::start,        "deep water";
        Walk               => Vault,  vault::start,       "obstacle";
        Walk | Dash | AIR  => Jump,   jump::from_ground,  "jump";
        Walk               => Lower,  ladder::between_rails, "walk onto a ladder";
        Walk | AIR | Swim  => Ladder, ladder::start,      "move at a ladder";
        Walk | AIR | Swim  => Pole,   pole::start,        "move at a pole";
        AIR                => Rail,   rail::start,        "a rail in reach";
        AIR                => Vault,  vault::start,       "obstacle";
        AIR                => Jump,   wall_jump::start,   "wall jump";
        AIR                => Jump,   air_jump::start,    "air jump";
        Walk | AIR         => Dash,   dash::start,        "dash";
        AIR                => Spin,   spin::start,        "spin";
        AIR                => Stomp,  stomp::start,       "stomp";
        AIR                => Mantle, mantle::start,      "climb at a low lip";
        Fall | Slide       => WallSlide, wall_slide::start, "push at a wall";
        Jump | Fall        => Glide,  glide::start,       "glide";
        Walk               => Lower,  lower::start,       "release at an edge";
        Hang | Corner      => Fall,   release::on_input,  "release";
        Hang | Corner | Climb | Mantle | Lower | Hop
                           => Fall,   release::without_hands, "hands full";
        Hang               => Hop,    hop::start,         "jump at a ledge";
        Hang               => Jump,   hop::into_the_open, "jump backward";
        Hang | Corner      => Jump,   jump::from_ledge,   "jump";
        Hang               => Climb,  climb::start,       "climb";
        Hang               => Ladder, ladder::from_hang,  "down";
        Swim               => Jump,   swim::leap,         "jump";
        Swim               => Climb,  swim::climb_out,    "climb at a bank";
        MOUNT              => Fall,   release::dismount,  "release, hands full";
        Ladder             => Jump,   ladder::jump_off,   "jump";
        Ladder             => Climb,  ladder::top_out,    "up at the top";
        Pole               => Jump,   pole::jump_off,     "jump";
        Rail               => Jump,   rail::jump_off,     "jump";
    }
    outcomes {
        Walk,                 Continued         => Walk,      run::start,        "run";
        AIR | Stomp,          Landed(ground)    => Jump,      bounce::on_landing, "bounce";
        AIR | Stomp,          Slipped(downhill) => Jump,      bounce::on_slipping, "round top";
        Stomp,                Landed(ground)    => Walk,      stomp::land,       "land";
        AIR | MOUNT,          Landed(ground)    => Walk,      walk::land,        "land";
        Dash,                 Skimmed(on, left) => Dash,      dash::land,        "land";
        AIR | Stomp,          Slipped(downhill) => Slide,     slide::begin,      "steep ground";
        Lower,                Caught(hold)      => Ladder,    ladder::under_lip, "a ladder below";
        Lower,                Caught(hold)      => Fall,      release::out_of_reach, "no ladder after all";
        AIR | Lower | Hop | Swim,
                              Caught(hold)      => Hang,      hang::grab,        "a lip in reach";
        Hang,                 Cornered(turn)    => Corner,    corner::begin,     "shimmy";
        Corner,               Turned(hold)      => Hang,      hang::resume,      "done";
        Dash | Climb | Mantle | Vault | Custom | Swim | Ladder | Pole,
                              Stood(standing)   => Walk,      walk::resume,      "done";
        Walk | Dash | Custom, LiftedOff         => Fall,      fall::after_push,  "pushed up";
        LEDGE,                LostLedge         => Fall,      release::lost,     "ledge lost";
        MOUNT,                LostLedge         => Fall,      release::fall_off, "it ends";
        WallSlide | Custom | Swim | Glide,
                              Yielded           => Fall,      fall::begin,       "let go";
        Walk,                 Airborne          => Lower,     ladder::from_top,  "walk onto a ladder";
        ANY,                  Airborne          => Fall,      fall::begin,       "no support";
    }
}
