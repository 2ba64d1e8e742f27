//! The rules of the things that furnish a level. An engine tells them who has arrived, and moves its own nodes.

mod collapse;
mod encounter;
mod fall;
mod hazard;
mod spring;
mod teleporter;
mod visitors;

pub use collapse::{Collapse, CollapsePhase};
pub use encounter::{EncounterKind, boarded, encounters};
pub use fall::Fall;
pub use hazard::{Blow, Strikes};
pub use spring::{spring_velocity, wobble};
pub use teleporter::Settling;
pub use visitors::Visitors;
