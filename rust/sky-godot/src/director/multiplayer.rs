//! Sharing the sky: who may see it and command it, and the traffic that keeps peers in step.

use godot::prelude::*;
use sky_core::net::{Client, ClientEvent, PeerId, ServerEvent};
use sky_core::{Nanos, Refusal};

use super::SkyDirector;
use super::signals::Announcement;
use crate::network::{Mode, Role};

#[godot_api(secondary)]
impl SkyDirector {
    /// Carries out a command that a peer typed into the game's own chat, if that peer may. The
    /// answer goes to the peer, and to [signal command_answered] here. For the authority only.
    #[func]
    fn send_command_as(&mut self, peer: i64, text: GString) {
        self.catch_up();
        if self.network.client.is_some() {
            return self.answer(Err(Refusal("send_command_as: only the authority may act for a peer".to_owned())));
        }
        if peer == self.network.own_id() {
            return self.send_command(text);
        }
        self.network.forget_if_gone(peer);
        let answer = self.network.server.handle_command(&mut self.authority, self.now, peer, text.to_string().parse());
        self.answer(answer);
    }

    /// Lets a connected peer command this sky, until it disconnects. For the authority only.
    #[func]
    fn grant_gm(&mut self, peer: i64) {
        if self.may_admit("grant_gm", peer) {
            self.network.server.access_mut().gms.insert(peer);
        }
    }

    /// Takes back [method grant_gm].
    #[func]
    fn revoke_gm(&mut self, peer: i64) {
        self.network.server.access_mut().gms.remove(&peer);
    }

    /// Whether the authority lets a peer command this sky.
    #[func]
    fn is_gm(&mut self, peer: i64) -> bool {
        self.catch_up();
        self.network.forget_if_gone(peer);
        match &self.network.client {
            Some(client) => peer == self.network.own_id() && client.why_not_gm().is_none(),
            None => peer == self.network.own_id() || self.network.server.access().may_command(peer),
        }
    }

    /// Lets a connected peer see a sky that is [member members_only], until it disconnects.
    #[func]
    fn add_member(&mut self, peer: i64) {
        if self.may_admit("add_member", peer) {
            self.network.server.access_mut().members.insert(peer);
        }
    }

    /// Takes back [method add_member].
    #[func]
    fn remove_member(&mut self, peer: i64) {
        self.network.server.access_mut().members.remove(&peer);
    }

    /// Whether this is the shared sky: always on the authority and offline, and on a client once it
    /// follows the authority.
    #[func]
    fn is_synced(&mut self) -> bool {
        self.get_sync_problem().is_empty()
    }

    /// Why [method is_synced] is false, in words for a player. Empty if it is true.
    #[func]
    fn get_sync_problem(&mut self) -> GString {
        self.update_role(None);
        self.network.client.as_ref().and_then(|client| client.why_not_synced()).unwrap_or_default().into()
    }

    /// Why a command from this machine would be refused, in words for a player. Empty if it would not.
    #[func]
    fn get_command_problem(&mut self) -> GString {
        self.update_role(None);
        self.network.client.as_ref().and_then(|client| client.why_not_gm()).unwrap_or_default().into()
    }

    /// With a custom [member network_mode], takes a packet that the director of `peer` gave to
    /// [signal packet_ready]. A client accepts only its multiplayer authority, which is 1 by default.
    #[func]
    fn receive_packet(&mut self, peer: i64, packet: PackedByteArray) {
        if !self.network.is_custom() {
            return godot_warn!("receive_packet: set network_mode to Custom Authority or Custom Client first");
        }
        if self.network.mode() == Mode::CustomAuthority && peer == self.network.own_id() {
            return godot_warn!("receive_packet({peer}): that is the authority's own id; number the clients from 2");
        }
        self.receive(peer, packet.as_slice());
    }

    /// With a custom [member network_mode], says that a peer's connection has ended, and with it
    /// its grant and its membership. On a client, give it the authority's id.
    #[func]
    pub(crate) fn forget_peer(&mut self, peer: i64) {
        self.network.server.handle_disconnect(peer);
        if self.network.is_custom() && self.network.role() == (Role::Client { authority: peer }) {
            let ended = self.network.client.take();
            self.end_client(ended);
        }
    }
}

impl SkyDirector {
    pub(crate) fn receive(&mut self, peer: PeerId, bytes: &[u8]) {
        if self.is_started() {
            self.update_role(Some(self.engine.get_process_frames()));
            self.read_clocks(Nanos::ZERO);
            self.network.receive(&mut self.authority, self.local, self.now, peer, bytes);
            self.settle(0.0);
        }
    }

    fn may_admit(&mut self, place: &str, peer: PeerId) -> bool {
        self.catch_up();
        let cause = match self.network.role() {
            Role::Client { .. } => "only the authority may do this",
            _ if peer == self.network.own_id() => return false,
            _ if self.network.is_connected(peer) => return true,
            _ => "no such peer is connected; call it from peer_connected or later",
        };
        godot_warn!("{place}({peer}): {cause}");
        false
    }

    pub(super) fn update_role(&mut self, frame: Option<u64>) {
        // Properties set before `ready` are starting values, on a client too.
        if !self.is_started() || self.stored_pace.is_some() {
            return;
        }
        if frame.is_none() {
            let node = self.base().clone();
            self.network.attach(&node);
        }
        let ended = self.network.update_role(frame, || super::lifecycle::monotonic(&self.time), self.now);
        self.end_client(ended);
    }

    fn end_client(&mut self, ended: Option<Box<Client>>) {
        if let Some(mut client) = ended {
            client.handle_disconnect();
            self.announcements.extend(std::iter::from_fn(|| client.poll_event()).map(announcement));
        }
    }

    /// Sends what is due, and queues the signals for what has come in.
    pub(super) fn exchange(&mut self) {
        match (self.network.role(), &mut self.network.client) {
            (_, Some(client)) => {
                client.handle_tick(&mut self.authority, self.local);
                self.now = client.now();
                self.announcements.extend(std::iter::from_fn(|| client.poll_event()).map(announcement));
            }
            (Role::Authority, _) => self.network.server.handle_tick(&self.authority, self.now),
            _ => {}
        }
        while let Some(ServerEvent { peer, command, answer }) = self.network.server.poll_event() {
            self.announcements.push_back(Announcement::Handled(peer, command, answer));
        }
        while let Some((peer, transmit)) = self.network.flush() {
            self.announcements.push_back(Announcement::Packet(peer, transmit));
        }
    }
}

fn announcement(event: ClientEvent) -> Announcement {
    match event {
        ClientEvent::Answered(answer) => Announcement::Answer(answer),
        ClientEvent::Synced => Announcement::Synced,
        ClientEvent::Mismatch(reason) => Announcement::SyncFailed(reason),
    }
}
