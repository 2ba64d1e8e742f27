//! Every transition, in order of priority.
//!
//! Before each step, the first of the `starts` whose function agrees is taken. After it, so is the
//! first of the `outcomes` that fits how it ended. A game places its own moves by the names of the
//! starts, and the last words of a row label the manual's diagram.

use super::mode::Kind::{self, *};
use super::mode::Mode;
use super::rows::{Group, transitions};
use super::switch::Machine;
use crate::motor::{Motor, Outcome, Start};
use crate::moves::*;

const ANY: Group = Group::of(Kind::ALL);
pub(super) const AIR: Group = Group::of(&[Jump, Fall, Slide, WallSlide, Spin, Glide]);
pub(super) const LEDGE: Group = Group::of(&[Hang, Corner, Climb, Mantle, Lower, Hop, Vault]);
pub(super) const MOUNT: Group = Group::of(&[Ladder, Pole, Rail]);

transitions! {
    starts {
        "skid",              Walk | Dash       => Walk,      launch::skid,               "low knockback";
        "launch",            ANY               => Fall,      launch::by_game,            "launch, knockback";
        "launch_pad",        Walk | Dash       => Fall,      launch::by_pad,             "launch pad";
        "swim",              Walk | Dash | AIR | Stomp | MOUNT => Swim,      swim::Swim.check,           "deep water";
        "vault",             Walk              => Vault,     vault::Vault.check,         "obstacle";
        "jump",              Walk | Dash | AIR => Jump,      jump::Jump.check,           "jump";
        "ladder_from_top",   Walk              => Lower,     ladder::between_rails,      "walk onto a ladder";
        "ladder",            Walk | AIR | Swim => Ladder,    ladder::Ladder.check,       "move at a ladder";
        "pole",              Walk | AIR | Swim => Pole,      pole::Pole.check,           "move at a pole";
        "rail",              AIR               => Rail,      rail::Rail.check,           "a rail in reach";
        "air_vault",         AIR               => Vault,     vault::Vault.check,         "obstacle";
        "wall_jump",         AIR               => Jump,      wall_jump::check,           "wall jump";
        "air_jump",          AIR               => Jump,      air_jump::check,            "air jump";
        "dash",              Walk | AIR        => Dash,      dash::Dash.check,           "dash";
        "spin",              AIR               => Spin,      spin::Spin.check,           "spin";
        "stomp",             AIR               => Stomp,     stomp::Stomp.check,         "stomp";
        "mantle",            AIR               => Mantle,    mantle::Mantle.check,       "climb at a low lip";
        "wall_slide",        Fall | Slide      => WallSlide, wall_slide::WallSlide.check, "push at a wall";
        "glide",             Jump | Fall       => Glide,     glide::Glide.check,         "glide";
        "lower",             Walk              => Lower,     lower::Lower.check,         "release at an edge";
        "release",           Hang | Corner     => Fall,      release::on_input,          "release";
        "lose_grip",         Hang | Corner | Climb | Mantle | Lower | Hop => Fall,      release::without_hands,     "hands full";
        "hop",               Hang              => Hop,       hop::Hop.check,             "jump at a ledge";
        "ledge_jump_back",   Hang              => Jump,      hop::into_the_open,         "jump backward";
        "ledge_jump",        Hang | Corner     => Jump,      jump::from_ledge,           "jump";
        "climb",             Hang              => Climb,     climb::Climb.check,         "climb";
        "ladder_from_ledge", Hang              => Ladder,    ladder::from_hang,          "down";
        "water_jump",        Swim              => Jump,      swim::leap,                 "jump";
        "water_climb",       Swim              => Climb,     swim::climb_out,            "climb at a bank";
        "dismount",          MOUNT             => Fall,      release::dismount,          "release, hands full";
        "ladder_jump",       Ladder            => Jump,      ladder::jump_off,           "jump";
        "ladder_climb",      Ladder            => Climb,     ladder::top_out,            "up at the top";
        "pole_jump",         Pole              => Jump,      pole::jump_off,             "jump";
        "rail_jump",         Rail              => Jump,      rail::jump_off,             "jump";
    }
    outcomes {
        Walk,                 Continued         => Walk,      run::check,        "run";
        AIR | Stomp | Custom, Landed(ground)    => Jump,      bounce::on_landing, "bounce";
        AIR | Stomp | Custom, Slipped(downhill) => Jump,      bounce::on_slipping, "round top";
        Stomp,                Landed(ground)    => Walk,      stomp::land,       "land";
        AIR | MOUNT | Custom, Landed(ground)    => Walk,      walk::land,        "land";
        Dash,                 Skimmed(on, left) => Dash,      dash::land,        "land";
        AIR | Stomp | Custom, Slipped(downhill) => Slide,     slide::begin,      "steep ground";
        Lower,                Caught(hold)      => Ladder,    ladder::under_lip, "a ladder below";
        Lower,                Caught(hold)      => Fall,      release::out_of_reach, "no ladder after all";
        AIR | Lower | Hop | Swim | Custom,
                              Caught(hold)      => Hang,      hang::grab,        "a lip in reach";
        Hang,                 Cornered(turn)    => Corner,    corner::begin,     "shimmy";
        Corner,               Turned(hold)      => Hang,      hang::resume,      "done";
        Dash | Climb | Mantle | Vault | Custom | Swim | Ladder | Pole,
                              Stood(standing)   => Walk,      walk::resume,      "done";
        Custom,               Jumped(kind)      => Jump,      jump::begin,       "jump";
        Walk | Dash | Custom, LiftedOff         => Fall,      fall::after_push,  "pushed up";
        LEDGE,                LostLedge         => Fall,      release::lost,     "ledge lost";
        MOUNT | Custom,       LostLedge         => Fall,      release::fall_off, "it ends";
        WallSlide | Custom | Swim | Glide,
                              Finished          => Fall,      fall::begin,       "let go";
        Walk,                 Airborne          => Lower,     ladder::from_top,  "walk onto a ladder";
        ANY,                  Airborne          => Fall,      fall::begin,       "no support";
    }
}
