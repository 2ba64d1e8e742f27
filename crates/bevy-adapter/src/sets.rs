//! The places in the schedule that a game can order its systems by.

use crate::prelude::*;

/// The parts of a tick, in their order. The game's own systems in `FixedUpdate` come between the first two.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ClamberSystems {
    /// In `FixedPreUpdate`: players and followers write their [`CharacterInput`](crate::CharacterInput).
    Input,
    /// In `FixedPostUpdate`, before physics: platforms and characters take their step, and tell of its events.
    Step,
    /// There, after physics: figures are posed, and cameras find their views.
    Present,
    /// In `PostUpdate`, before transforms are propagated: those are shown as they are between two ticks.
    Draw,
}
