//! The cameras on rapier, with no engine.

mod falls;
mod helping;
mod hostile;
mod laws;
mod obstacles;
mod others;
mod shots;
mod stage;
mod steering;
mod town;
