//! A link that a designer has placed by hand.

use glam::Vec3;
use player_fsm::CustomState;

/// A way from one place to another that a map might not think of. It is rehearsed as any other is, and counts as half as long.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedLink {
    /// Where the soles start. Leave room from there for any run-up.
    pub from: Vec3,
    /// Where they are to end.
    pub to: Vec3,
    /// The move of the game's own that it takes. With none, it is a jump.
    pub by: Option<CustomState>,
}
