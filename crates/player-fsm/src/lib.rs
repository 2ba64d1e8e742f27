//! The states and moves of a 3D platformer character, for any engine.
//!
//! Keep one [`Character`] for each body, and one [`Tuning`] for each kind of character. On every
//! physics tick, call [`Character::tick`] with the body's [`Moment`], an [`Input`] and a
//! [`World`](ledge_core::World), and apply the [`Command`] that comes back. The body should be
//! dynamic, with its rotation locked and no gravity or friction of its own.
//!
//! The same state, input and world give the same result, and a tick allocates nothing.

mod character;
mod command;
mod event;
mod groove;
mod input;
mod machine;
mod motor;
mod moves;
mod rule_set;
mod rules;
pub mod settings;
mod snapshot;
mod state;
mod tick;
mod triggers;

pub use character::Character;
pub use command::{Anchor, Command, Load, Push};
pub use event::{Event, JumpKind, ReleaseCause};
pub use groove::Groove;
pub use input::{Input, Lane, Moment};
pub use rule_set::RuleSet;
pub use rules::{CustomStep, Rules, Situation};
pub use settings::{Settings, Tuning};
pub use snapshot::{Snapshot, SnapshotError};
pub use state::{CustomState, State};
pub use triggers::Triggers;
pub use {float_core, glam, ledge_core};
