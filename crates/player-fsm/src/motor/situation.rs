//! The view of a character that a game's moves and rules decide by.

use std::fmt;
use std::ops::Deref;

use glam::{Mat3, Vec3};
use ledge_core::Probes;

use super::context::Motor;
use crate::input::{Buttons, GameButton, Input};
use crate::settings::Tuning;
use crate::state::State;

/// A character in the middle of a tick, which can only be read.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Situation<'a> {
    /// The state that the character is in.
    pub state: State,
    /// Whether it stands on walkable ground.
    pub is_grounded: bool,
    /// The centre of the soles.
    pub feet: Vec3,
    /// Its own velocity, without that of what carries it.
    pub velocity: Vec3,
    /// Where it faces.
    pub heading: Vec3,
    /// The input, horizontal and in range. A character that has just been knocked back has none.
    pub input: &'a Input,
    /// Jump went down on this step.
    pub jump_pressed: bool,
    /// The length of this step. A long tick is taken in several.
    pub dt: f32,
    /// The character's own rays, sweeps and ledge probes.
    pub probes: Probes<'a>,
    /// Its tuning, with the reach that ledge probes need.
    pub tuning: &'a Tuning,
    /// A veto is being asked about a move that pathfinding only tries out. It must then spend and count nothing.
    pub is_rehearsal: bool,
    pub(crate) pressed: Buttons,
    motor: &'a Motor<'a>,
}

impl Situation<'_> {
    /// Whether one of the game's own buttons went down on this step.
    pub fn was_pressed(&self, button: GameButton) -> bool {
        self.pressed.game & button.bit() != 0
    }

    /// The point at an `offset` from the soles, as a pose wants it. In that, +Z is ahead, +Y is up and +X is to the left, and the body is 1.8 tall.
    pub fn at(&self, offset: Vec3) -> Vec3 {
        let up = self.probes.up();
        self.feet
            + Mat3::from_cols(up.cross(self.heading), up, self.heading)
                * offset
                * self.probes.body().scale
    }

    /// An input that holds each button which went down on this step.
    pub fn presses(&self) -> Input {
        self.pressed.into()
    }

    /// The same for the latest buttons to go down, if that was at most so many `seconds` ago and no move of the game's own has begun since.
    pub fn recent_presses(&self, seconds: f32) -> Input {
        let recall = &self.memory.recall;
        if recall.seconds_pressed <= seconds { recall.pressed.into() } else { Input::default() }
    }
}

impl<'a> Deref for Situation<'a> {
    type Target = Motor<'a>;

    #[inline]
    fn deref(&self) -> &Motor<'a> {
        self.motor
    }
}

impl fmt::Debug for Situation<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { state, feet, velocity, heading, input, .. } = self;
        let mut fields = formatter.debug_struct("Situation");
        fields.field("state", state).field("feet", feet).field("velocity", velocity);
        fields.field("heading", heading).field("input", input).finish_non_exhaustive()
    }
}

impl fmt::Debug for Motor<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Motor").field(&self.now()).finish()
    }
}

impl Motor<'_> {
    /// The character as it is at this point of the step.
    #[inline(always)]
    pub fn now(&self) -> Situation<'_> {
        Situation {
            state: self.memory.shown(self.state),
            is_grounded: self.support.is_ground(),
            feet: self.feet,
            velocity: self.memory.velocity,
            heading: self.memory.heading,
            input: &self.input,
            jump_pressed: self.pressed.jump,
            dt: self.dt,
            probes: self.probes,
            tuning: self.tuning,
            is_rehearsal: false,
            pressed: self.pressed,
            motor: self,
        }
    }
}
