//! What a link keeps of the rehearsal that proved it.

use glam::Vec3;

use crate::agent::Agent;
use crate::link_kind::LinkKind;
use crate::platform::{Deck, Motion};

/// What is further than this needs a run or a move in the air, for the default body.
pub(crate) const NEAR: f32 = 2.5;

#[derive(Clone, Copy, Debug)]
pub(crate) struct InputPlan {
    pub link_kind: LinkKind,
    /// The level way that it sets off.
    pub way: Vec3,
    /// Where it leaves the ground or the lip, and where it steers to.
    pub take_off: Vec3,
    pub aim: Vec3,
    /// What the way and the take-off move with, and what the aim does. All three are given at home.
    pub decks: [Deck; 2],
    /// Along a lip: -1 is to the left.
    pub side: f32,
    /// What its rehearsal led to of itself, which is the better name for it.
    pub turns_into: Option<LinkKind>,
    /// It works only at some times.
    pub is_timed: bool,
    /// A designer has placed it.
    pub is_placed: bool,
}

/// A plan with its places where they are on one tick.
pub(crate) struct Cue {
    pub input_plan: InputPlan,
    /// The velocities of the take-off and of the aim.
    pub velocities: [Vec3; 2],
}

impl InputPlan {
    pub(crate) fn new(link_kind: LinkKind, from: Vec3, aim: Vec3, agent: &Agent) -> Self {
        Self {
            link_kind,
            way: agent.horizontal(aim - from).normalize_or(agent.axes()[0]),
            take_off: from,
            aim,
            decks: [None; 2],
            side: 0.0,
            turns_into: None,
            is_timed: false,
            is_placed: false,
        }
    }

    pub(crate) fn name(&self) -> LinkKind {
        self.turns_into.unwrap_or(self.link_kind)
    }

    pub(crate) fn cue(&self, agent: &Agent, motion: impl Fn(Deck) -> Motion) -> Cue {
        if self.decks == [None; 2] {
            return Cue { input_plan: *self, velocities: [Vec3::ZERO; 2] };
        }
        let [from, to] = self.decks.map(motion);
        let input_plan = Self {
            way: agent.turned(self.way, from.shift.rotation),
            take_off: from.shift.to_world(self.take_off),
            aim: to.shift.to_world(self.aim),
            ..*self
        };
        Cue { input_plan, velocities: [from.velocity_of(self.take_off), to.velocity_of(self.aim)] }
    }

    /// The reverse of [`InputPlan::cue`], for one that was written in the world.
    pub(crate) fn at_home(&self, motion: impl Fn(Deck) -> Motion) -> Self {
        let [from, to] = self.decks.map(|deck| motion(deck).shift.inverse());
        Self {
            way: from.rotation * self.way,
            take_off: from.to_world(self.take_off),
            aim: to.to_world(self.aim),
            ..*self
        }
    }
}
