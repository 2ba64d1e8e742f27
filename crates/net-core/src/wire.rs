//! The packets.
//!
//! Each begins with a checksum and the sender's version. Those two must keep their places in every release.

use ledge_core::Name;
use player_fsm::Snapshot;
use serde::{Deserialize, Serialize};
use serde_content::{Data, Number, Value};

use crate::terms::{Terms, Version};
use crate::things::Thing;

/// The most bytes in a packet. With a transport's own, that fits any path of the internet.
pub(crate) const LARGEST_PACKET: usize = 1150;
/// What is left of that for lists and for a state.
pub(crate) const ROOM: usize = LARGEST_PACKET - 64;
const CHECKSUM: usize = 4;
const HEADER: usize = CHECKSUM + size_of::<Version>();
/// The most bytes of a character's state before it is compressed.
const LARGEST_STATE: usize = 4096;
/// No number in a state is larger than this.
const LARGEST_NUMBER: f32 = 1e9;

/// All that a client ever sends.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Inputs<'a> {
    /// The digest of its terms.
    pub terms: u32,
    /// How often it has set its clock.
    pub epoch: u8,
    /// The tick of the newest report that it has.
    pub heard: u32,
    /// That of the first input on the tape.
    pub tick: u32,
    pub tape: &'a [u8],
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum FromServer<'a> {
    #[serde(borrow)]
    Report(Report<'a>),
    /// The [`Sighting`]s that a report had no room for.
    Others {
        tick: u32,
        sightings: &'a [u8],
    },
    OtherTerms(Terms),
    Full,
}

/// What a client is told of itself and of the world.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Report<'a> {
    pub tick: u32,
    pub you: u8,
    /// A bit for each player.
    pub roster: u128,
    pub lead: Option<Lead>,
    #[serde(borrow)]
    pub state: Option<State<'a>>,
    /// Each thing that the client is not known to have, with the tick of its latest change.
    pub things: Vec<(Name, u32, Thing)>,
    /// None of those has been left out.
    pub is_whole: bool,
    /// As many [`Sighting`]s as there is room for.
    pub sightings: &'a [u8],
}

/// By how many ticks a client's inputs have come before they were needed, since the last report.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Lead {
    pub epoch: u8,
    pub best: i32,
    pub worst: i32,
}

/// A character just before a step.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct State<'a> {
    /// How many ticks that is before the tick of what holds this.
    pub age: u16,
    pub packed: &'a [u8],
}

/// What one player has been doing.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Sighting<'a> {
    pub player: u8,
    /// The low bits of the tick of the first input on the tape.
    pub tick: u8,
    pub tape: &'a [u8],
    #[serde(borrow)]
    pub state: Option<State<'a>>,
}

/// Why a packet is not read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unread {
    Damaged,
    OtherVersion(Version),
}

/// Hands a `message` to `send` as a packet.
pub(crate) fn seal(message: &impl Serialize, send: impl FnOnce(&[u8])) {
    let mut packet = [0; LARGEST_PACKET];
    match postcard::to_slice(&(Version::OWN, message), &mut packet[CHECKSUM..]) {
        Ok(body) => {
            let (checksum, length) = (crc32fast::hash(body), CHECKSUM + body.len());
            packet[..CHECKSUM].copy_from_slice(&checksum.to_le_bytes());
            send(&packet[..length]);
        }
        Err(error) => tracing::warn!(%error, "a packet could not be made"),
    }
}

pub(crate) fn open<'a, T: Deserialize<'a>>(packet: &'a [u8]) -> Result<T, Unread> {
    let is_whole = (HEADER..=LARGEST_PACKET).contains(&packet.len())
        && packet[..CHECKSUM] == crc32fast::hash(&packet[CHECKSUM..]).to_le_bytes();
    let body = packet.get(CHECKSUM..).filter(|_| is_whole).ok_or(Unread::Damaged)?;
    match postcard::take_from_bytes(body).map_err(|_| Unread::Damaged)? {
        (Version::OWN, message) => postcard::from_bytes(message).map_err(|_| Unread::Damaged),
        (other, _) => Err(Unread::OtherVersion(other)),
    }
}

/// A `snapshot` as it is sent, unless it is too large for a packet.
pub(crate) fn pack(snapshot: &Snapshot) -> Option<Vec<u8>> {
    let packed =
        postcard::to_slice(snapshot, &mut [0; LARGEST_STATE]).ok().map(|it| lz4_flex::compress(it));
    packed.filter(|it| it.len() < ROOM * 3 / 4)
}

pub(crate) fn unpack(packed: &[u8]) -> Option<Snapshot> {
    let mut bytes = [0; LARGEST_STATE];
    let length = lz4_flex::decompress_into(packed, &mut bytes).ok()?;
    postcard::from_bytes(&bytes[..length]).ok().filter(has_sane_numbers)
}

/// Whether no float in `value` is absurd, or is no number.
pub(crate) fn has_sane_numbers(value: &impl Serialize) -> bool {
    fn is_sane(value: &Value) -> bool {
        let data = match value {
            Value::Number(Number::F32(it)) => return it.abs() < LARGEST_NUMBER,
            Value::Number(Number::F64(it)) => return it.abs() < LARGEST_NUMBER.into(),
            Value::Seq(all) | Value::Tuple(all) => return all.iter().all(is_sane),
            Value::Option(it) => return it.as_deref().is_none_or(is_sane),
            Value::Struct(it) => &it.data,
            Value::Enum(it) => &it.data,
            _ => return true,
        };
        match data {
            Data::Unit => true,
            Data::NewType { value } => is_sane(value),
            Data::Tuple { values } => values.iter().all(is_sane),
            Data::Struct { fields } => fields.iter().all(|it| is_sane(&it.1)),
        }
    }
    serde_content::Serializer::new().serialize(value).is_ok_and(|it| is_sane(&it))
}
