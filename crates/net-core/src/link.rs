//! What carries packets.

/// A machine at the other end of a [`Link`]. The link chooses the number, and a client has only one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Peer(pub u64);

/// Something that has come from a peer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival<'a> {
    /// A packet.
    Packet(&'a [u8]),
    /// The peer has gone, for this reason.
    Gone(&'a str),
}

/// A transport. It may lose, repeat and reorder packets, and none is longer than 1,150 bytes.
/// To keep strangers out is its job.
pub trait Link: Send {
    /// Lets `dt` seconds pass, and visits all that has arrived.
    fn receive(&mut self, dt: f32, visit: &mut dyn FnMut(Peer, Arrival));

    /// Sends a `packet`, now or at the next flush.
    fn send(&mut self, peer: Peer, packet: &[u8]);

    /// Sends all that waits.
    fn flush(&mut self) {}
}

impl std::fmt::Debug for dyn Link {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("Link")
    }
}
