//! The demo as its users meet it.

mod camera;
mod commands;
mod figure;
mod first_release;
mod in_play;
mod level_files;
mod model_files;
mod old_scripts;
mod options;
mod rules;
mod second_release;
mod sparring;
mod stage;
