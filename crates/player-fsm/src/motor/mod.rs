//! The body and the ways that it can be moved. It knows no move, and never changes state.

pub(crate) mod air;
mod bodies;
pub(crate) mod cling;
mod context;
mod cornice;
pub(crate) mod grip;
pub(crate) mod ground;
pub(crate) mod load;
pub(crate) mod medium;
mod memory;
mod neighbour;
mod outcome;
mod parent;
pub(crate) mod path;
pub(crate) mod posture;
pub(crate) mod slope;
pub(crate) mod steer;
mod stride;
mod support;
mod timers;
mod vehicle;
pub(crate) mod wall;

pub(crate) use context::Motor;
pub(crate) use memory::{FASTEST_LAUNCH, LastTick, Launch, Load, Memory, STEP_ROUNDING};
pub(crate) use neighbour::{Measured, Neighbour, WATCHED};
pub(crate) use outcome::Outcome;
pub(crate) use support::{Gait, Standing, Support};
pub(crate) use timers::{Count, Counts, Timer, Timers};
