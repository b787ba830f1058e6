//! The messages, and their bytes: a six-byte header and then a body in the postcard format.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use siphasher::sip::SipHasher24;

use super::Transmit;
use crate::base::time::Nanos;
use crate::shared::command::Command;
use crate::shared::state::State;
use crate::world::Fingerprint;

/// The protocol's version, which a server and its clients must share.
///
/// Raise it with any change to a message, to [`State`], to [`Command`] or to what they mean.
pub const VERSION: u32 = 4;

/// The longest name of a [`Channel`], in UTF-8.
pub const MAX_CHANNEL_BYTES: usize = 128;
/// The largest message that a client sends. A server ignores a larger one.
pub const MAX_FROM_CLIENT_BYTES: usize = 1200;
/// The largest message that a server sends. A client ignores a larger one.
pub const MAX_FROM_SERVER_BYTES: usize = 32 << 10;

/// What an order's commands may take, which leaves room for its header and other fields at their longest.
pub(super) const MAX_ORDERED_BYTES: usize = MAX_FROM_CLIENT_BYTES - 24;
/// A larger update waits to be fetched. Over 50 of these fit in the 64 KiB that Godot's `WebSocketPeer` queues.
pub(super) const MAX_PUSHED_BYTES: usize = 1200;
/// Under the 9,216 bytes that macOS allows a UDP datagram by default.
pub(super) const PART_BYTES: usize = 8 << 10;
/// The largest state, with eight forces in each of 4,096 areas, takes under 1.4 MB.
pub(super) const MAX_UPDATE_BYTES: usize = 2 << 20;

/// No UTF-8 text and no encoded Godot Variant starts with it.
const PREFIX: u8 = 0xf5;
/// The second byte is this plus the message's kind.
const FIRST_KIND: u8 = 0xd0;
const HEADER_BYTES: usize = 6;

/// A name by which a server and its clients pair.
#[derive(Clone, Debug, PartialEq)]
pub struct Channel {
    name: String,
    tag: u32,
}

/// A channel's name that is longer than [`MAX_CHANNEL_BYTES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the name is {bytes} bytes long; the limit is {MAX_CHANNEL_BYTES}")]
pub struct ChannelNameTooLong {
    /// The name's length in UTF-8.
    pub bytes: usize,
}

impl Default for Channel {
    fn default() -> Self {
        Self::new("").expect("it is short enough")
    }
}

impl Channel {
    /// The channel of this name, in which case matters. The default channel is `""`.
    pub fn new(name: &str) -> Result<Self, ChannelNameTooLong> {
        if name.len() > MAX_CHANNEL_BYTES {
            return Err(ChannelNameTooLong { bytes: name.len() });
        }
        Ok(Self { name: name.to_owned(), tag: SipHasher24::new().hash(name.as_bytes()) as u32 })
    }

    /// The name as it was given, which is a Godot director's `channel` property.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What [`channel_tag`] gives for this channel's messages.
    pub fn tag(&self) -> u32 {
        self.tag
    }
}

/// For routing: the tag of the channel that a message is for, or `None` if it is not one of ours.
pub fn channel_tag(bytes: &[u8]) -> Option<u32> {
    match *bytes {
        [PREFIX, kind, a, b, c, d, ..] if kind & 0xf0 == FIRST_KIND => Some(u32::from_le_bytes([a, b, c, d])),
        _ => None,
    }
}

/// Declares the messages that go one way, each with the number of its kind.
macro_rules! messages {
    ($name:ident, $limit:expr, { $($kind:literal => $variant:ident($body:ty), reliable: $reliable:literal;)* }) => {
        #[derive(Debug)]
        pub(super) enum $name {
            $($variant($body),)*
        }

        impl $name {
            pub fn encode(&self, channel: &Channel) -> Transmit {
                match self {
                    $(Self::$variant(body) => Transmit { bytes: encode($kind, channel, body), reliable: $reliable },)*
                }
            }

            pub fn decode(channel: &Channel, bytes: &[u8]) -> Option<Self> {
                if bytes.len() > $limit || channel_tag(bytes) != Some(channel.tag) {
                    return None;
                }
                match bytes[1] - FIRST_KIND {
                    $($kind => decode(&bytes[HEADER_BYTES..]).map(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

messages!(ToServer, MAX_FROM_CLIENT_BYTES, {
    0 => Hello(Hello), reliable: false;
    1 => Ping(Ping), reliable: false;
    2 => Order(Order), reliable: true;
    3 => Fetch(Fetch), reliable: true;
});

messages!(ToClient, MAX_FROM_SERVER_BYTES, {
    8 => OtherVersion(OtherVersion), reliable: false;
    9 => Pong(Pong), reliable: false;
    10 => Stranger(Stranger), reliable: false;
    11 => Update(Update), reliable: true;
    12 => Answer(Answer), reliable: true;
    13 => Part(Part), reliable: true;
});

fn encode(kind: u8, channel: &Channel, body: &impl Serialize) -> Vec<u8> {
    let mut header = Vec::with_capacity(16);
    header.extend([PREFIX, FIRST_KIND + kind].into_iter().chain(channel.tag.to_le_bytes()));
    postcard::to_extend(body, header).expect("every message has a postcard form")
}

pub(super) fn encoded_size(command: &Command) -> usize {
    postcard::serialize_with_flavor(command, postcard::ser_flavors::Size::default())
        .expect("every command has a postcard form")
}

fn decode<T: DeserializeOwned>(body: &[u8]) -> Option<T> {
    postcard::take_from_bytes(body).ok().and_then(|(message, rest)| rest.is_empty().then_some(message))
}

/// Opens a session. This and [`OtherVersion`] keep their form in every version.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Hello {
    pub version: u32,
    /// The client's name for this session, so that it can tell stale messages from fresh ones.
    pub session: u32,
    pub ping: u8,
    pub channel: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct OtherVersion {
    pub session: u32,
    pub version: u32,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Ping {
    pub ping: u8,
    /// The low byte of the last [`Update::serial`], so that the server can send a lost one again.
    pub serial: u8,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Pong {
    pub ping: u8,
    /// The low 32 bits of the server's `now` in milliseconds, little-endian.
    pub millis: [u8; 4],
}

/// Answers a ping from a peer that has no session, as after a restart.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Stranger {
    pub ping: u8,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Update {
    pub session: u32,
    /// Counts up within the session.
    pub serial: u64,
    /// The hello or ping that it answers, if any.
    pub ping: Option<u8>,
    pub sent_at: Nanos,
    pub content: Content,
}

impl Update {
    /// What the parts of a download add up to.
    pub fn to_body(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("every message has a postcard form")
    }

    pub fn from_body(body: &[u8]) -> Option<Self> {
        decode(body)
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Content {
    NotAMember,
    Sky(Box<Sky>),
    /// The client is to [`Fetch`] it.
    TooLarge,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Sky {
    pub may_command: bool,
    pub rules: Fingerprint,
    pub state: State,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Order {
    pub session: u32,
    /// Counts up from 1.
    pub id: u64,
    pub commands: Vec<Command>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Answer {
    pub session: u32,
    /// The order's, or 0 for a command that reached the server another way.
    pub id: u64,
    /// For the order's first commands. The server has not looked at the rest.
    pub results: Vec<Result<String, String>>,
}

/// Asks for a part of an update. The first of a download has the server copy the sky as it is then.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Fetch {
    pub session: u32,
    /// Counts up from 1.
    pub download: u64,
    pub offset: u32,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Part {
    pub session: u32,
    pub download: u64,
    pub offset: u32,
    pub is_last: bool,
    pub bytes: Vec<u8>,
}
