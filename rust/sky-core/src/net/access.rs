//! Who may see a channel, and who may command it.

use std::collections::BTreeSet;

use super::PeerId;
use crate::shared::command::{Command, Refusal};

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
        if !self.may_see(peer) {
            return Err(Refusal::NotAMember);
        }
        if !command.is_query() && !self.may_command(peer) {
            return Err(Refusal::NotAGm);
        }
        Ok(())
    }
}
