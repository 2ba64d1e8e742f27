//! A course is a small test case: a few solids, a player, and the buttons that it presses. This crate reads one and writes its
//! trace, so that an engine only has to build each [`Solid`] and step its character.

mod capped;
mod check;
mod course;
mod play;
mod solid;
mod trace;

pub use course::{Course, Drive, Player, Solid};
pub use solid::Form;
pub use trace::Line;
