//! Why a client cannot follow or command its server.

use super::VERSION;
use crate::shared::command::{NOT_A_GM, NOT_A_MEMBER};

/// What keeps a client from following or commanding its server. Its text is for a player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ClientProblem {
    /// The server has not sent its sky in this session.
    #[error("the server's sky has not answered yet")]
    NoAnswer,
    /// The channel is for members only, and this peer is not one.
    #[error("{NOT_A_MEMBER}")]
    NotAMember,
    /// This peer may see the sky, but not change it.
    #[error("{NOT_A_GM}")]
    NotAGm,
    /// The server answers, but the two ends are not compatible.
    #[error(transparent)]
    Mismatch(Mismatch),
}

/// How a server and a client are not compatible.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Mismatch {
    /// They speak different versions of the protocol.
    #[error(
        "the server speaks version {server_version} of the sky protocol and this game speaks {VERSION}; \
         both need the same release of Sky Director"
    )]
    Version {
        /// The server's [`VERSION`].
        server_version: u32,
    },
    /// Their worlds have different rules.
    #[error("the server's world differs from this one in its {}; load the same world on both", .parts.join(" and "))]
    World {
        /// Those of `clock`, `phases`, `weather`, `areas` and `planet` that differ.
        parts: Vec<&'static str>,
    },
    /// The rules agree, but the server's state is not possible under them.
    #[error("the server sent a state that this world cannot have")]
    State,
}
