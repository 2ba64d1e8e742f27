//! The demo as its users meet it.

mod commands;
mod figure;
mod first_release;
mod options;
mod rules;
mod stage;
