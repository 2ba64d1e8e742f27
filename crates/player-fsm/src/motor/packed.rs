//! The memory of a game's move as bytes, so that a character stays a plain value whatever its moves.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// The most that a memory can take in Rust. Packed, a whole number can be half as long again.
pub(crate) const LARGEST_MEMORY: usize = 80;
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

    pub(crate) fn new(value: &impl Serialize) -> Option<Self> {
        let mut bytes = [0; CAPACITY];
        let packed = postcard::to_slice(value, &mut bytes);
        let length = packed
            .inspect_err(|error| tracing::warn!(%error, "a move's memory cannot be kept"))
            .ok()?
            .len();
        Some(Self { length: length as u8, bytes })
    }

    pub(crate) fn unpack<T: DeserializeOwned>(&self) -> Option<T> {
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
