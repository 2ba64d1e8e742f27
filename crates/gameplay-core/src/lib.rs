//! What a game needs round a character, in any engine: [`Controls`] turns a player's sticks and buttons into an
//! [`Input`](player_fsm::Input), a [`Platform`] follows a [`Timetable`], [`props`] has the rules of springs, hazards and
//! platforms that give way, and [`preset`] reads settings from text. A [`lookout`] keeps a map of routes up to date, and the [`overlay`] draws what a character senses.

mod cord;
pub mod files;
mod input;
pub mod lookout;
mod naming;
pub mod overlay;
mod platform;
pub mod preset;
pub mod props;
mod timetable;

pub use cord::Cord;
pub use input::{Action, Control, Controls, Disc, Reading, Touchpad, without_dead_zone};
pub use naming::Collision;
pub use platform::Platform;
pub use player_fsm;
pub use timetable::{PathEnd, Place, Timetable};
