//! The memory of a game's move as bytes, so that a character stays a plain value whatever its moves.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::command::MovePose;
use crate::event::{Event, ReleaseCause};
use crate::motor::{Motor, Outcome, Situation, Start};
use crate::moves::Move;
use crate::state::CustomState;

/// The most that a memory can take in Rust. Packed, a whole number can be half as long again.
pub(super) const LARGEST_MEMORY: usize = 80;
const CAPACITY: usize = LARGEST_MEMORY * 3 / 2;

/// A value in postcard's format, which is stable.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Vec<u8>", try_from = "Vec<u8>")]
pub(crate) struct Packed {
    length: u8,
    bytes: [u8; CAPACITY],
}

impl Packed {
    pub(crate) const EMPTY: Self = Self { length: 0, bytes: [0; CAPACITY] };

    fn new(value: &impl Serialize) -> Option<Self> {
        let mut bytes = [0; CAPACITY];
        let packed = postcard::to_slice(value, &mut bytes);
        let length = packed
            .inspect_err(|error| tracing::warn!(%error, "a move's memory cannot be kept"))
            .ok()?
            .len();
        Some(Self { length: length as u8, bytes })
    }

    fn unpack<T: DeserializeOwned>(&self) -> Option<T> {
        let (value, rest) = postcard::take_from_bytes(&self.bytes[..self.length.into()]).ok()?;
        rest.is_empty().then_some(value)
    }
}

impl From<Packed> for Vec<u8> {
    fn from(packed: Packed) -> Self {
        packed.bytes[..packed.length.into()].to_vec()
    }
}

impl TryFrom<Vec<u8>> for Packed {
    type Error = &'static str;

    fn try_from(stored: Vec<u8>) -> Result<Self, Self::Error> {
        let mut bytes = [0; CAPACITY];
        bytes
            .get_mut(..stored.len())
            .ok_or("the memory of a move is too long")?
            .copy_from_slice(&stored);
        Ok(Self { length: stored.len() as u8, bytes })
    }
}

/// A move whose memory is packed between its steps.
pub(super) struct Packing<M>(pub M);

impl<M: Move<Memory: Serialize + DeserializeOwned>> Move for Packing<M> {
    type Memory = Packed;

    fn check(&self, now: &Situation) -> Option<Start<Packed>> {
        let start = self.0.check(now)?;
        Packed::new(&start.memory).map(|packed| start.remembering(packed))
    }

    fn step(&self, packed: &mut Packed, motor: &mut Motor) -> Outcome {
        // A snapshot may have been taken before the move had this memory, or any.
        let memory = packed.unpack().or_else(|| Some(self.0.check(&motor.now())?.memory));
        let Some(mut memory) = memory else {
            tracing::warn!("a move's saved memory does not fit it, so the move ends");
            return Outcome::Finished;
        };
        let outcome = self.0.step(&mut memory, motor);
        let Some(changed) = Packed::new(&memory) else { return Outcome::Finished };
        *packed = changed;
        outcome
    }

    fn end_event(&self, cause: Option<ReleaseCause>) -> Option<Event> {
        self.0.end_event(cause)
    }

    fn yields_to(&self, name: &str) -> bool {
        self.0.yields_to(name)
    }

    fn pose(&self, packed: &Packed, now: &Situation) -> MovePose {
        packed.unpack().map(|memory| self.0.pose(&memory, now)).unwrap_or_default()
    }

    fn clip(&self) -> Option<&str> {
        self.0.clip()
    }

    fn number(&self) -> Option<CustomState> {
        self.0.number()
    }
}
