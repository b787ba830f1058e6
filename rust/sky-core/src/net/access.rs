//! Who may see a channel, and who may command it.

use std::collections::BTreeSet;

use super::PeerId;
use crate::shared::command::{Command, Refusal};

/// By default every peer sees the sky and none may change it.
#[derive(Clone, Debug, Default)]
pub struct Access {
    /// Whether only `members` are sent the sky.
    pub members_only: bool,
    /// The peers that may see the sky while `members_only` is set.
    pub members: BTreeSet<PeerId>,
    /// The game masters: the peers that may change the sky, if they may also see it.
    pub gms: BTreeSet<PeerId>,
}

impl Access {
    /// Whether `peer` is sent the sky, and may ask for its status.
    pub fn may_see(&self, peer: PeerId) -> bool {
        !self.members_only || self.members.contains(&peer)
    }

    /// Whether `peer` may give commands that change the sky.
    pub fn may_command(&self, peer: PeerId) -> bool {
        self.may_see(peer) && self.gms.contains(&peer)
    }

    pub(super) fn check(&self, peer: PeerId, command: &Command) -> Result<(), Refusal> {
        if !self.may_see(peer) {
            return Err(Refusal::NotAMember);
        }
        if !command.is_query() && !self.may_command(peer) {
            return Err(Refusal::NotAGm);
        }
        Ok(())
    }
}
