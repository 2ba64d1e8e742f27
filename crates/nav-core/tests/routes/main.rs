//! Followers in real physics.

mod links;
mod plans;
mod platforms;
mod stage;
