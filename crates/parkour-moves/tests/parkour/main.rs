//! The six moves together, and what each has that a built-in move has.

mod mash;
mod routes;
#[path = "../../src/stage.rs"]
mod stage;
mod tuning;

use parkour_moves::*;
