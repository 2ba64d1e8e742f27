//! What a character remembers for the game's own moves. One that has none never looks at this.

use super::context::Motor;
use super::packed::Packed;
use super::support::Support;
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

impl Motor<'_> {
    /// Brings the recall up to the coming step.
    pub(crate) fn update_recall(&mut self) {
        let recall = &mut self.memory.recall;
        recall.seconds_pressed += self.dt;
        if self.pressed != Buttons::default() {
            (recall.pressed, recall.seconds_pressed) = (self.pressed, 0.0);
        }
        recall.coasts &= matches!(self.support, Support::Air);
        // A run would add to the speed that is kept, and so to each jump of a chain.
        self.input.run &= !recall.coasts;
        recall.ended.take_if(|ended| {
            ended.seconds += self.dt;
            self.support.is_firm()
        });
    }
}
