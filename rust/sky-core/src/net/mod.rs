//! One sky for every player: the protocol between an [`Authority`](crate::Authority) and its clients.
//!
//! Neither end has a socket or reads a clock. Bytes and time go in through `handle_*`, and bytes
//! and events come out through `poll_*`. Messages may be lost, repeated or reordered, but must
//! arrive whole and from the peer that the transport names. `docs/protocol.md` gives the format.

mod access;
mod allowance;
mod client;
mod clock_sync;
mod download;
mod outbox;
mod problem;
mod server;
mod upload;
mod wire;

pub use access::Access;
pub use client::{Client, ClientEvent};
pub use problem::{ClientProblem, Mismatch};
pub use server::{MESSAGE_BURST, MESSAGES_PER_SECOND, Server, ServerEvent};
pub use wire::{
    Channel, ChannelNameTooLong, MAX_CHANNEL_BYTES, MAX_FROM_CLIENT_BYTES, MAX_FROM_SERVER_BYTES, VERSION, channel_tag,
};

/// A transport's number for one connection.
pub type PeerId = i64;

/// A message to send.
#[derive(Clone, Debug, PartialEq)]
pub struct Transmit {
    /// One whole message. The transport must not split it, or join it to another.
    pub bytes: Vec<u8>,
    /// Worth sending reliably, if the transport can. The others are for timing, which a resend spoils.
    pub reliable: bool,
}
