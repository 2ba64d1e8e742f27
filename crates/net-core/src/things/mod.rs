//! All that stays in step beside the players.

mod ledger;
mod mirror;

use glam::Vec3;
use ledge_core::Pose;
pub(crate) use ledger::{Ledger, Reader};
pub(crate) use mirror::Mirror;
use serde::{Deserialize, Serialize};

use crate::terms::Tick;

/// A body has changed once it has moved by this many metres or radians, or its speed by this many a second.
const LEAST_MOVE: f32 = 1e-3;
const LEAST_SPEED: f32 = 0.02;

/// The state of something in the world. Each machine runs it, and a client's is put right where it differs from the server's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Thing {
    /// A switch, a score or the like. It must begin the same on every machine, since only a change is sent.
    Number(u64),
    /// How long something has run for, such as a platform. That costs no traffic while it goes on.
    Timer {
        /// The seconds so far.
        seconds: f64,
        /// Whether they grow with each tick.
        runs: bool,
    },
    /// A loose body.
    Body(BodyState),
}

/// Where a loose body is, and how it moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BodyState {
    /// Its pose in the world.
    pub pose: Pose,
    /// In metres per second.
    pub velocity: Vec3,
    /// In radians per second.
    pub spin: Vec3,
    /// A character has it in its hands, which then say where it is.
    pub is_held: bool,
}

impl BodyState {
    /// How far it is from another, in metres and radians together.
    fn distance(&self, other: &Self) -> f32 {
        self.pose.position.distance(other.pose.position)
            + 2.0 * self.pose.turn_to(&other.pose).xyz().length()
    }

    fn is_still(&self) -> bool {
        self.velocity.length() + self.spin.length() < LEAST_SPEED
    }
}

/// A thing, and the tick at whose end it was so.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Dated(Tick, Thing);

impl Dated {
    /// What it is at another `tick`, unless something changes it.
    fn at(self, tick: Tick, dt: f32) -> Thing {
        match self.1 {
            Thing::Timer { seconds, runs: true } => Thing::Timer {
                seconds: seconds + (tick - self.0) as f64 * f64::from(dt),
                runs: true,
            },
            thing => thing,
        }
    }

    /// Whether it foretells a `later` one.
    fn leads_to(self, later: Self, dt: f32) -> bool {
        match (self.at(later.0, dt), later.1) {
            (Thing::Timer { seconds, runs }, Thing::Timer { seconds: other, runs: other_runs }) => {
                runs == other_runs && (seconds - other).abs() < f64::from(dt) / 4.0
            }
            (Thing::Body(own), Thing::Body(other)) => {
                own.distance(&other) < LEAST_MOVE
                    && own.velocity.distance(other.velocity) < LEAST_SPEED
                    && own.is_still() == other.is_still()
            }
            (own, other) => own == other,
        }
    }
}
