//! The states and moves of a 3D platformer character, for any engine.
//!
//! A game holds a [`Controller`] for each character. Before each physics step, [step](Controller::step) it with an
//! [`Input`] and a [`World`](ledge_core::World), and make the engine's body follow the [`Command`] that comes back.
//! With the `rapier` feature, `rapier::RapierCharacter` does that for you.
//!
//! Under it lies [`Character::tick`], a pure step of a small value, for code that tries moves out.
//!
//! The same state, input and world give the same result, and a tick allocates nothing.

mod character;
mod command;
mod controller;
mod event;
mod game;
mod groove;
mod hover;
mod input;
mod machine;
mod motor;
mod move_pose;
mod moves;
#[cfg(feature = "rapier")]
pub mod rapier;

pub mod settings;
mod snapshot;
mod state;
mod tick;
mod triggers;

pub use character::Character;
pub use command::{Anchor, Command, Load, Push};
pub use controller::{Arrival, Baseline, Controller, Effect, Orders, Visual, facing};
pub use event::{Event, JumpKind, ReleaseCause};
pub use float_core::math;
pub use game::{MoveSet, Order, RuleSet, Rules, UnknownMove, Vetoes};
pub use groove::Groove;
pub use hover::Hover;
pub use input::{GameButton, Input, Lane, Moment};
pub use motor::{Motor, Outcome, Situation, Standing, Start};
pub use move_pose::{CameraHint, Grip, MovePose};
pub use moves::{Edge, Move, Passage, Routing, Suggestion};
pub use settings::{Profile, Settings, Tuning};
pub use snapshot::{Snapshot, SnapshotError};
pub use state::{CustomState, State};
pub use triggers::Triggers;
pub use {float_core, glam, ledge_core};
