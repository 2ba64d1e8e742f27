//! The moves, a file to each. None names another: they meet in the machine's table.
//!
//! A move's file has the functions that decide to begin it, which return a [`Start`](crate::Start). If it lasts for
//! longer than that, the file also has a type that implements [`Move`].

pub(crate) mod air_jump;
pub(crate) mod bounce;
pub(crate) mod carry;
pub(crate) mod climb;
mod contract;
pub(crate) mod corner;
pub(crate) mod dash;
pub(crate) mod fall;
pub(crate) mod glide;
pub(crate) mod hang;
pub(crate) mod hop;
pub(crate) mod jump;
pub(crate) mod ladder;
pub(crate) mod launch;
pub(crate) mod lower;
pub(crate) mod mantle;
pub(crate) mod pole;
pub(crate) mod rail;
pub(crate) mod release;
mod routing;
pub(crate) mod run;
pub(crate) mod slide;
pub(crate) mod spin;
pub(crate) mod stomp;
pub(crate) mod swim;
pub(crate) mod vault;
pub(crate) mod walk;
pub(crate) mod wall_jump;
pub(crate) mod wall_slide;

pub(crate) use contract::BuiltIn;
pub use contract::Move;
pub use routing::{Edge, Passage, Routing, Suggestion};
