//! What a game needs round a character, in any engine: [`Controls`] turns a player's sticks and buttons into an
//! [`Input`](player_fsm::Input), a [`Platform`] follows a [`Timetable`], [`props`] has the rules of springs, hazards and
//! platforms that give way, and [`preset`] reads settings from text.

mod cord;
pub mod files;
mod input;
mod platform;
pub mod preset;
pub mod props;
mod timetable;

pub use cord::Cord;
pub use input::{Action, Control, Controls, Disc, Reading, Touchpad};
pub use platform::Platform;
pub use player_fsm;
pub use timetable::{PathEnd, Place, Timetable};
