//! Cameras that follow a character, in any engine.
//!
//! On each frame, describe the character as a [`Subject`] and give that to an [`Orbit`], a [`FirstPerson`] or a
//! [`Side`] camera. It returns a pose that looks along its own +Z, with +Y up. Each camera is a small serde value,
//! so it can go into a saved game.

mod easing;
mod first_person;
mod orbit;
mod side;
mod subject;
mod view;

pub use first_person::FirstPerson;
pub use orbit::{Lens, Orbit, OrbitSettings, Picture, Probe, Reason, Shot, ZoneView};
pub use player_fsm;
pub use side::{Side, SideSettings};
pub use subject::Subject;
pub use view::View;
