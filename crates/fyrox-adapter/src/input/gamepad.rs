//! A reading of a gamepad.

use glam::Vec2;

use strum_macros::{AsRefStr, EnumString, VariantNames};

use super::PadButton;
use crate::prelude::*;

/// Which of the real gamepads is read.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Reflect,
    Visit,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "6a1f83d2-94c7-4e50-b2a9-0d5c7e38f164")]
#[non_exhaustive]
pub enum PadChoice {
    /// All of them, as one.
    #[default]
    All,
    /// None.
    NoPad,
    /// The first to be plugged in.
    First,
    /// The second.
    Second,
    /// The third.
    Third,
    /// The fourth.
    Fourth,
}

impl PadChoice {
    /// Each single pad, in order.
    pub const EACH: [Self; 4] = [Self::First, Self::Second, Self::Third, Self::Fourth];
}

/// The sticks and buttons of a gamepad. Presses are counted, so any number of readers can each
/// find the ones since they last looked, however short.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gamepad {
    sticks: [Vec2; 2],
    down: [bool; PadButton::COUNT],
    presses: [u8; PadButton::COUNT],
}

impl Gamepad {
    /// Records a button going down or up.
    pub fn set_button(&mut self, button: PadButton, down: bool) {
        let index = button as usize;
        if button != PadButton::Unbound {
            self.presses[index] =
                self.presses[index].wrapping_add(u8::from(down && !self.down[index]));
            self.down[index] = down;
        }
    }

    /// Records the left and the right stick as the hardware gives them, with +Y pushed away.
    pub fn set_sticks(&mut self, left: Vec2, right: Vec2) {
        self.sticks = [left, right].map(gameplay_core::without_dead_zone);
    }

    /// Two gamepads as one.
    #[cfg(feature = "gamepad")]
    pub(super) fn with(self, other: Self) -> Self {
        use std::array::from_fn;
        Self {
            sticks: from_fn(|at| (self.sticks[at] + other.sticks[at]).clamp_length_max(1.0)),
            down: from_fn(|at| self.down[at] || other.down[at]),
            presses: from_fn(|at| self.presses[at].wrapping_add(other.presses[at])),
        }
    }

    /// The left stick, of length 1 at most.
    pub fn left_stick(&self) -> Vec2 {
        self.sticks[0]
    }

    /// The right stick, of length 1 at most.
    pub fn right_stick(&self) -> Vec2 {
        self.sticks[1]
    }

    /// Whether a button is down.
    pub fn is_down(&self, button: PadButton) -> bool {
        self.down[button as usize]
    }

    /// How often a button has been pressed since an `earlier` reading.
    pub fn presses_since(&self, earlier: &Self, button: PadButton) -> u8 {
        self.presses[button as usize].wrapping_sub(earlier.presses[button as usize])
    }
}
