//! What all the machines of one game must agree on.

use ledge_core::Name;
use serde::{Deserialize, Serialize};

/// A server or a client that has been silent for this many seconds has gone.
pub(crate) const TIMEOUT_SECONDS: f32 = 8.0;

/// How often, in seconds, a server tells a client what has happened.
const REPORT_SECONDS: f32 = 1.0 / 15.0;
/// The longest title that a refusal can carry, in characters.
const LONGEST_TITLE: usize = 100;

/// The number of a tick. The server counts from 0.
pub type Tick = i64;

/// A player, for as long as that stays in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PlayerId(pub u8);

impl PlayerId {
    /// How many can be in one game.
    pub const COUNT: u8 = u128::BITS as u8;

    /// The name to give its body and its collider on each machine.
    pub fn name(self) -> Name {
        Name::default().and_text("player").and(self.0.into())
    }
}

/// The game that is played, and its tick rate. A server refuses a client whose terms differ.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    title: String,
    hz: u16,
}

impl Terms {
    /// The `title` should name the game, its version and its level. There are `hz` ticks in a second, from 10 to 2,000.
    pub fn new(title: &str, hz: u16) -> Self {
        Self { title: title.chars().take(LONGEST_TITLE).collect(), hz: hz.clamp(10, 2000) }
    }

    /// The title.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The length of a tick, in seconds.
    pub fn dt(&self) -> f32 {
        f32::from(self.hz).recip()
    }

    /// The nearest number of ticks to some `seconds`, and at least one.
    pub(crate) fn ticks(&self, seconds: f32) -> Tick {
        ((seconds * f32::from(self.hz) + 0.5) as Tick).max(1)
    }

    /// The ticks from one report to the next.
    pub(crate) fn period(&self) -> Tick {
        self.ticks(REPORT_SECONDS)
    }

    pub(crate) fn digest(&self) -> u32 {
        crc32fast::hash(self.title.as_bytes()) ^ u32::from(self.hz)
    }
}

impl std::fmt::Display for Terms {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{:?} at {} ticks a second", self.title, self.hz)
    }
}

/// A release of Clamber. Characters move a little differently in each, so only two of the same can play together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Version(pub [u8; 3]);

impl Version {
    /// This one.
    pub const OWN: Self = Self([
        number(env!("CARGO_PKG_VERSION_MAJOR")),
        number(env!("CARGO_PKG_VERSION_MINOR")),
        number(env!("CARGO_PKG_VERSION_PATCH")),
    ]);
}

const fn number(digits: &str) -> u8 {
    match u8::from_str_radix(digits, 10) {
        Ok(number) => number,
        Err(_) => u8::MAX,
    }
}

impl std::fmt::Display for Version {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let [major, minor, patch] = self.0;
        write!(formatter, "{major}.{minor}.{patch}")
    }
}
