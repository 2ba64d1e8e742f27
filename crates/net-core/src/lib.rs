//! Online play for Clamber's characters, free of any engine and any transport.
//!
//! The [`Server`] decides. A [`Client`] sends only its input, predicts its own character, and is corrected. It shows the other
//! players a little in the past, by taking their steps again between the states that the server sends. Whatever else must stay
//! in step is a [`Thing`].
//!
//! On each tick, step every player through the session, share the things, and call `advance`. Packets go over any [`Link`].
//! The `udp` feature has one that lets in only those with an invitation, and [`SimulatedNet`] is a bad network for tests.

mod client;
mod clock;
mod easing;
mod link;
mod puppet;
mod rollback;
mod server;
mod simulated;
mod sticks;
mod terms;
mod things;
mod told;
#[cfg(feature = "udp")]
pub mod udp;
mod wire;

pub use client::{Client, Failure};
pub use link::{Arrival, Link, Peer};
pub use rollback::Rollback;
pub use server::{Departure, Server};
pub use simulated::{Conditions, SimulatedLink, SimulatedNet};
pub use terms::{PlayerId, Terms, Tick, Version};
pub use things::{BodyState, Thing};
