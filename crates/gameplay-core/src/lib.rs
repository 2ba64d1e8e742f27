//! What a game needs round a character, in any engine: [`Controls`] turns a player's sticks and buttons into an
//! [`Input`](player_fsm::Input), and [`preset`] reads settings from text.

pub mod files;
mod input;
pub mod preset;

pub use input::{Action, Controls, Reading};
pub use player_fsm;
