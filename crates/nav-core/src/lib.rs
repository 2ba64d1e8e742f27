//! Routes for a [`player_fsm::Character`], in any engine and with nothing baked or marked.
//!
//! A [`Map`] finds the places where one kind of character can stand, swim or hang, and links them by
//! rehearsing its moves with the real tick. A [`Follower`] asks the map for a route, and turns that
//! into [`Input`](player_fsm::Input). A [`Reach`] finds all that can be got to. Work is counted
//! in rehearsed ticks and never by a clock, so the same world and the same budgets give the same routes.

mod agent;
mod attempt;
mod budget;
mod chase;
mod confines;
mod errands;
mod follower;
mod forecast;
mod found;
mod graph;
mod input_plan;
mod job;
mod kind;
pub mod ledges;
mod link_kind;
mod map;
mod mark;
mod paged;
mod placed_link;
mod platform;
mod reach;
mod rehearsal;
mod search;
mod shortcuts;
mod site;
mod siting;
pub mod start;
mod survey;
mod usage;

pub use agent::Agent;
pub use budget::Budget;
pub use chase::Chase;
pub use confines::Confines;
pub use errands::{Agenda, Errands};
pub use follower::{Follower, Leg, News};
pub use found::NoWay;
pub use kind::Kind;
pub use link_kind::LinkKind;
pub use map::Map;
pub use mark::Mark;
pub use placed_link::PlacedLink;
pub use platform::{Platform, PlatformError};
pub use player_fsm::{self, glam, ledge_core};
pub use reach::{Place, Reach};
