//! What a character remembers for the game's own moves. One that has none never looks at this.

use super::packed::Packed;
use crate::input::Buttons;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Recall {
    /// The latest buttons to go down, and how long ago that was.
    pub pressed: Buttons,
    pub seconds_pressed: f32,
    /// It flies on the speed of such a move.
    pub coasts: bool,
    pub ended: Option<Ended>,
}

/// The memory of the latest move that is remembered, and how long ago its last step was.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ended {
    pub id: u32,
    pub memory: Packed,
    pub seconds: f32,
}
