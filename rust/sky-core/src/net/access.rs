//! Who may see a channel, and who may command it.

use std::collections::BTreeSet;

use super::PeerId;
use crate::shared::command::{Command, Refusal};

pub(super) const NOT_A_MEMBER: &str = "this channel is for its members, and the server has not added you";
pub(super) const NOT_A_GM: &str = "only the server, and those whom it has made GM, may change the sky";

/// By default every peer sees the sky and none may change it.
#[derive(Clone, Debug, Default)]
pub struct Access {
    pub members_only: bool,
    pub members: BTreeSet<PeerId>,
    pub gms: BTreeSet<PeerId>,
}

impl Access {
    pub fn may_see(&self, peer: PeerId) -> bool {
        !self.members_only || self.members.contains(&peer)
    }

    pub fn may_command(&self, peer: PeerId) -> bool {
        self.may_see(peer) && self.gms.contains(&peer)
    }

    pub(super) fn check(&self, peer: PeerId, command: &Command) -> Result<(), Refusal> {
        match (self.may_see(peer), command.is_query() || self.may_command(peer)) {
            (false, _) => Err(Refusal::new("/gm", NOT_A_MEMBER)),
            (_, false) => Err(Refusal::new("/gm", NOT_A_GM)),
            _ => Ok(()),
        }
    }
}
