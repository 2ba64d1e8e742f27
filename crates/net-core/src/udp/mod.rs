//! Links over UDP, by `renet`. Their packets are encrypted, and a host lets in only those who have its invitation.

mod invitation;

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::time::Duration;

pub use invitation::{Invitation, InvitationError};
use renet::{ChannelConfig, ConnectionConfig, RenetClient, RenetServer, SendType, ServerEvent};
use renet_netcode::{
    ClientAuthentication, ConnectToken, NetcodeClientTransport, NetcodeDisconnectReason,
    NetcodeServerTransport, ServerAuthentication, ServerConfig, generate_random_bytes,
};

use crate::link::{Arrival, Link, Peer};
use crate::terms::{PlayerId, Terms};

/// It is the same in every release, so that a client of another one gets far enough to be told so.
const PROTOCOL: u64 = u64::from_be_bytes(*b"clamber\0");
const CHANNEL: u8 = 0;
/// The most bytes that wait in either direction for one peer.
const MOST_WAITING: usize = 1 << 18;
/// This is longer than a session waits, so that it is the session which tells of a silence.
const TIMEOUT_SECONDS: i32 = 12;

/// Why a link cannot be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum UdpError {
    /// The system refuses the address.
    #[error("{0} cannot be listened on: {1}")]
    Socket(SocketAddr, std::io::Error),
    /// The address is that of every interface, which nobody can send to.
    #[error("an invitation needs the address at which others reach this machine, and {0} is none")]
    NoPublicAddress(SocketAddr),
    /// The transport refuses the invitation.
    #[error("the invitation cannot be used: {0}")]
    Transport(String),
}

fn config() -> ConnectionConfig {
    let channels = vec![ChannelConfig {
        channel_id: CHANNEL,
        max_memory_usage_bytes: MOST_WAITING,
        send_type: SendType::Unreliable,
    }];
    ConnectionConfig {
        server_channels_config: channels.clone(),
        client_channels_config: channels,
        ..ConnectionConfig::default()
    }
}

fn duration(dt: f32) -> Duration {
    Duration::try_from_secs_f32(dt).unwrap_or_default()
}

/// A server's link. When it is dropped, it tells its clients.
#[derive(Debug)]
pub struct HostLink {
    server: RenetServer,
    transport: NetcodeServerTransport,
    address: SocketAddr,
}

impl HostLink {
    /// A free port that only this machine can reach.
    pub const LOOPBACK: SocketAddr = SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::LOCALHOST), 0);

    /// Listens at an `address`, and makes a new invitation to a game of these `terms`. That leads to the `public` address if there is one,
    /// as for a host behind a router.
    ///
    /// # Errors
    /// If the address is taken or is not this machine's, or the invitation would lead nowhere.
    pub fn listen(
        address: SocketAddr,
        public: Option<SocketAddr>,
        terms: &Terms,
    ) -> Result<(Self, Invitation), UdpError> {
        let refused = |error| UdpError::Socket(address, error);
        let socket = UdpSocket::bind(address).map_err(refused)?;
        let address = socket.local_addr().map_err(refused)?;
        let public = public.unwrap_or(address);
        if public.ip().is_unspecified() || public.port() == 0 {
            return Err(UdpError::NoPublicAddress(public));
        }
        let invitation =
            Invitation { address: public, key: generate_random_bytes(), terms: terms.clone() };
        // Both ends count from zero, so their calendars need not agree.
        let settings = ServerConfig {
            current_time: Duration::ZERO,
            max_clients: PlayerId::COUNT.into(),
            protocol_id: PROTOCOL,
            public_addresses: vec![public],
            authentication: ServerAuthentication::Secure { private_key: invitation.key },
        };
        let transport = NetcodeServerTransport::new(settings, socket).map_err(refused)?;
        Ok((Self { server: RenetServer::new(config()), transport, address }, invitation))
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }
}

impl Link for HostLink {
    fn receive(&mut self, dt: f32, visit: &mut dyn FnMut(Peer, Arrival)) {
        self.server.update(duration(dt));
        if let Err(error) = self.transport.update(duration(dt), &mut self.server) {
            tracing::debug!(%error, "a packet could not be received");
        }
        for client in self.server.clients_id() {
            while let Some(packet) = self.server.receive_message(client, CHANNEL) {
                visit(Peer(client), Arrival::Packet(&packet));
            }
        }
        while let Some(event) = self.server.get_event() {
            if let ServerEvent::ClientDisconnected { client_id, .. } = event {
                visit(Peer(client_id), Arrival::Gone("it has closed its connection"));
            }
        }
    }

    fn send(&mut self, peer: Peer, packet: &[u8]) {
        self.server.send_message(peer.0, CHANNEL, packet.to_vec());
    }

    fn flush(&mut self) {
        self.transport.send_packets(&mut self.server);
    }
}

impl Drop for HostLink {
    fn drop(&mut self) {
        self.transport.disconnect_all(&mut self.server);
    }
}

/// A client's link. When it is dropped, it tells the host.
#[derive(Debug)]
pub struct GuestLink {
    client: RenetClient,
    transport: NetcodeClientTransport,
}

impl GuestLink {
    /// Begins to connect to the host of an `invitation`.
    ///
    /// # Errors
    /// If the system gives it no port.
    pub fn join(invitation: &Invitation) -> Result<Self, UdpError> {
        let own = match invitation.address.ip() {
            host if host.is_loopback() => SocketAddr::new(host, 0),
            host if host.is_ipv4() => (Ipv4Addr::UNSPECIFIED, 0).into(),
            _ => (Ipv6Addr::UNSPECIFIED, 0).into(),
        };
        let socket = UdpSocket::bind(own).map_err(|error| UdpError::Socket(own, error))?;
        let (id, hosts) = (u64::from_le_bytes(generate_random_bytes()), vec![invitation.address]);
        let connect_token = ConnectToken::generate(
            Duration::ZERO,
            PROTOCOL,
            u32::MAX.into(),
            id,
            TIMEOUT_SECONDS,
            hosts,
            None,
            &invitation.key,
        )
        .map_err(|it| UdpError::Transport(it.to_string()))?;
        let transport = NetcodeClientTransport::new(
            Duration::ZERO,
            ClientAuthentication::Secure { connect_token },
            socket,
        )
        .map_err(|it| UdpError::Transport(it.to_string()))?;
        Ok(Self { client: RenetClient::new(config()), transport })
    }
}

impl Link for GuestLink {
    fn receive(&mut self, dt: f32, visit: &mut dyn FnMut(Peer, Arrival)) {
        self.client.update(duration(dt));
        // A passing fault of the socket is as good as a lost packet.
        _ = self.transport.update(duration(dt), &mut self.client);
        while let Some(packet) = self.client.receive_message(CHANNEL) {
            visit(Peer::default(), Arrival::Packet(&packet));
        }
        let reason = self.transport.disconnect_reason().map(|reason| match reason {
            NetcodeDisconnectReason::DisconnectedByServer => "the host has closed it",
            NetcodeDisconnectReason::ConnectionDenied => "the game is full",
            _ => "it has timed out",
        });
        if let Some(it) = reason {
            visit(Peer::default(), Arrival::Gone(it));
        }
    }

    fn send(&mut self, _: Peer, packet: &[u8]) {
        if self.client.is_connected() {
            self.client.send_message(CHANNEL, packet.to_vec());
        }
    }

    fn flush(&mut self) {
        _ = self.transport.send_packets(&mut self.client);
    }
}

impl Drop for GuestLink {
    fn drop(&mut self) {
        self.transport.disconnect();
    }
}
