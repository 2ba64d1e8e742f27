//! What a host gives to those whom it wants to let in.

use std::net::SocketAddr;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use renet_netcode::NETCODE_KEY_BYTES;
use serde::{Deserialize, Serialize};

use crate::terms::{Terms, Version};
use crate::wire::{self, LARGEST_PACKET, Unread};

/// With this before it, no program takes an invitation for a flag.
const PREFIX: &str = "clamber-";

/// A host's address, its game and a secret key, which are written as one word. Anyone who has it can join until the host stops.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Invitation {
    pub(super) address: SocketAddr,
    pub(super) key: [u8; NETCODE_KEY_BYTES],
    pub(super) terms: Terms,
}

/// Why some text is no invitation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvitationError {
    /// It does not begin as one does.
    #[error("an invitation begins with \"{PREFIX}\"")]
    NotOne,
    /// A part is missing or has been changed.
    #[error("the invitation is damaged or cut short; copy the whole of it again")]
    Damaged,
    /// Another release of Clamber has made it.
    #[error("the host has Clamber {0}, and this is {own}", own = Version::OWN)]
    OtherVersion(Version),
}

impl Invitation {
    /// Where the host is.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// What it plays.
    pub fn terms(&self) -> &Terms {
        &self.terms
    }
}

impl std::fmt::Display for Invitation {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut text = PREFIX.to_owned();
        wire::seal(self, |bytes| URL_SAFE_NO_PAD.encode_string(bytes, &mut text));
        formatter.write_str(&text)
    }
}

/// A chat or a mail may have broken it into lines, or put quotes or a full stop round it.
impl std::str::FromStr for Invitation {
    type Err = InvitationError;

    fn from_str(text: &str) -> Result<Self, InvitationError> {
        let is_own = |it: &char| it.is_ascii_alphanumeric() || "-_".contains(*it);
        let word = String::from_iter(text.chars().filter(is_own).take(2 * LARGEST_PACKET));
        let bytes =
            URL_SAFE_NO_PAD.decode(word.strip_prefix(PREFIX).ok_or(InvitationError::NotOne)?);
        wire::open(&bytes.unwrap_or_default()).map_err(|unread| match unread {
            Unread::Damaged => InvitationError::Damaged,
            Unread::OtherVersion(version) => InvitationError::OtherVersion(version),
        })
    }
}

/// The key is left out, so that it gets into no log.
impl std::fmt::Debug for Invitation {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Invitation").field("address", &self.address).finish_non_exhaustive()
    }
}
