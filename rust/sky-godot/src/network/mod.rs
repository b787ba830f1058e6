//! Carries `sky-core`'s protocol over Godot's multiplayer, or over a game's own transport.

mod hub;

use std::sync::Arc;

use godot::classes::MultiplayerApi;
use godot::classes::multiplayer_peer::ConnectionStatus;
use godot::prelude::*;
use hub::{Hub, Link};
use sky_core::net::{Channel, Client, PeerId, Server, Transmit};
use sky_core::{Authority, Nanos};

use crate::engine::lock::Lock;
use crate::engine::monotonic;
use crate::engine::threads::is_main_thread;

pub const NO_RAW_PACKETS: &str = "this MultiplayerAPI has no SceneMultiplayer to carry the sky's packets; \
    set network_mode to Custom Authority or Custom Client, and send them over your own transport";
const CONNECTING: &str = "the connection to the server is still being made";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mode {
    #[default]
    Multiplayer,
    Local,
    CustomAuthority,
    CustomClient,
}

impl Mode {
    pub const ALL: [Self; 4] = [Self::Multiplayer, Self::Local, Self::CustomAuthority, Self::CustomClient];
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Role {
    #[default]
    Offline,
    Authority,
    Client {
        authority: PeerId,
    },
}

/// One director's end of the protocol.
#[derive(Default)]
pub struct Network {
    /// From its first [`Network::attach`].
    director: Option<Gd<Node>>,
    mode: Mode,
    channel: Channel,
    role: Role,
    link: Link,
    /// It outlives a role, as it holds the grants and members that a game may set up at any time.
    pub server: Server,
    /// `Some` in the role of client.
    pub client: Option<Box<Client>>,
    /// While the director is in the tree, in [`Mode::Multiplayer`].
    attached: Option<Attachment>,
}

struct Attachment {
    /// What the director's `multiplayer` is.
    nodes_api: Gd<MultiplayerApi>,
    /// That, or the one that it wraps.
    api: Gd<MultiplayerApi>,
    hub: Arc<Lock<Hub>>,
}

impl Network {
    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn role(&self) -> Role {
        self.role
    }

    pub fn channel(&self) -> &Channel {
        &self.channel
    }

    /// This machine's peer id.
    pub fn own_id(&self) -> PeerId {
        self.link.own_id.unwrap_or(1)
    }

    pub fn is_custom(&self) -> bool {
        matches!(self.mode, Mode::CustomAuthority | Mode::CustomClient)
    }

    /// Whether `peer` can be given anything that must end with its connection. Out of the tree it
    /// cannot be told, and [`Network::attach`] drops those who are not there.
    pub fn is_connected(&self, peer: PeerId) -> bool {
        let Some(Attachment { api, .. }) = &self.attached else {
            return self.mode != Mode::Local;
        };
        self.link.own_id.is_some() && hub::is_listed(api, peer)
    }

    /// For a peer that `disconnect_peer` may have dropped, which Godot does not announce.
    pub fn forget_if_gone(&mut self, peer: PeerId) -> bool {
        let is_gone = is_main_thread() && !self.is_connected(peer);
        if is_gone {
            self.server.handle_disconnect(peer);
        }
        is_gone
    }

    pub fn set_mode(&mut self, mode: Mode) {
        if mode != self.mode {
            self.detach();
            self.mode = mode;
            self.server.retain_peers(|_| false);
            self.listen();
        }
    }

    pub fn set_members_only(&mut self, members_only: bool) {
        if members_only != self.server.access().members_only {
            self.server.access_mut().members_only = members_only;
        }
    }

    pub fn set_channel(&mut self, channel: Channel) {
        if channel != self.channel {
            self.detach();
            self.server.set_channel(channel.clone());
            self.channel = channel;
            // A client has to say hello again, on the new channel.
            self.role = Role::Offline;
            self.listen();
        }
    }

    /// Listens on the node's present `MultiplayerAPI`, which a game can replace unannounced.
    pub fn attach(&mut self, director: &Gd<Node>) {
        self.director = Some(director.clone());
        self.listen();
    }

    fn listen(&mut self) {
        // Otherwise the director's next look at its role does it.
        let Some(director) = self.director.clone().filter(|_| is_main_thread()) else {
            return;
        };
        let wanted = self.mode == Mode::Multiplayer && director.is_inside_tree();
        let api = wanted.then(|| director.get_multiplayer()).flatten();
        if api.as_ref() == self.attached.as_ref().map(|attached| &attached.nodes_api) {
            return;
        }
        self.detach();
        self.attached = api.map(|nodes_api| {
            let mut api = hub::unwrapped(nodes_api.clone());
            let hub = Hub::of(&mut api);
            hub.lock().add(self.channel.tag(), director.instance_id());
            // Those who left while it was not listening.
            self.server.retain_peers(|peer| hub::is_listed(&api, peer));
            Attachment { nodes_api, api, hub }
        });
    }

    pub fn detach(&mut self) {
        if let Some((Attachment { hub, .. }, director)) = self.attached.take().zip(self.director.as_ref()) {
            hub.lock().remove(self.channel.tag(), director.instance_id_unchecked());
        }
    }

    /// Whether it has a connection over which it cannot send.
    pub fn lacks_raw_packets(&self) -> bool {
        self.role != Role::Offline && self.attached.as_ref().is_some_and(|it| !hub::carries_bytes(&it.api))
    }

    /// Why this sky is not the shared one, if it is not.
    pub fn why_not_synced(&self) -> Option<String> {
        match &self.client {
            Some(_) if self.lacks_raw_packets() => Some(NO_RAW_PACKETS.to_owned()),
            Some(client) => client.why_not_synced().map(|problem| problem.to_string()),
            None => self.is_about_to_be_client().then(|| CONNECTING.to_owned()),
        }
    }

    /// While a connection is being made, or before the director is ready to take up its role.
    fn is_about_to_be_client(&self) -> bool {
        let attached = self.attached.as_ref().filter(|_| is_main_thread());
        let Some(peer) = attached.and_then(|it| it.api.get_multiplayer_peer()) else {
            return self.mode == Mode::CustomClient;
        };
        match peer.get_connection_status() {
            ConnectionStatus::CONNECTING => true,
            ConnectionStatus::CONNECTED if !peer.is_class("OfflineMultiplayerPeer") => {
                PeerId::from(peer.get_unique_id()) != self.authority_id()
            }
            _ => false,
        }
    }

    fn authority_id(&self) -> PeerId {
        self.director.as_ref().map_or(1, |node| node.get_multiplayer_authority()).into()
    }

    /// Takes up the role that the connection now calls for, and returns the client that this ends.
    /// `frame` lets all directors share one look at the connection; `None` looks afresh.
    pub fn update_role(&mut self, frame: Option<u64>, now: Nanos) -> Option<Box<Client>> {
        let link = match &self.attached {
            Some(Attachment { api, hub, .. }) => hub.lock().link(api, frame),
            // Out of the tree, it keeps its role until it is back.
            None if self.mode == Mode::Multiplayer => return None,
            None => Link::default(),
        };
        let authority = || self.authority_id();
        let role = match (self.mode, link.own_id) {
            (Mode::CustomAuthority, _) => Role::Authority,
            (Mode::CustomClient, _) => Role::Client { authority: authority() },
            (_, None) => Role::Offline,
            (_, Some(own_id)) if own_id == authority() => Role::Authority,
            (_, Some(_)) => Role::Client { authority: authority() },
        };
        if role == self.role && link == self.link && self.client.is_some() == matches!(role, Role::Client { .. }) {
            return None;
        }
        if self.link.own_id.is_some() && link != self.link {
            self.server.retain_peers(|_| false);
        }
        self.role = role;
        self.link = link;
        let client = matches!(role, Role::Client { .. })
            .then(|| Box::new(Client::new(self.channel.clone(), session_id(), monotonic(), now)));
        std::mem::replace(&mut self.client, client)
    }

    pub fn receive(&mut self, authority: &mut Authority, local: Nanos, now: Nanos, peer: PeerId, bytes: &[u8]) {
        match (self.role, &mut self.client) {
            (Role::Authority, _) => self.server.handle_packet(authority, now, peer, bytes),
            // Other clients can reach this one through the server.
            (Role::Client { authority: trusted }, Some(client)) if peer == trusted => {
                client.handle_packet(authority, local, bytes)
            }
            _ => {}
        }
    }

    /// Sends what is waiting, and returns the next message that is the game's to send.
    pub fn flush(&mut self) -> Option<(PeerId, Transmit)> {
        loop {
            let (peer, transmit) = match (self.role, &mut self.client) {
                (Role::Client { authority }, Some(client)) => (authority, client.poll_transmit()?),
                _ => self.server.poll_transmit()?,
            };
            if self.is_custom() {
                return Some((peer, transmit));
            }
            // What is not reliable answers a packet that has just come, or goes to the authority.
            if !(transmit.reliable && self.forget_if_gone(peer))
                && let Some(Attachment { api, hub, .. }) = &self.attached
                && hub.lock().is_connected(peer)
                && hub.lock().speaker(self.channel.tag()) == self.director.as_ref().map(Gd::instance_id)
            {
                hub::send(api, self.link, peer, &transmit);
            }
        }
    }
}

/// Not from the global generator, whose sequence belongs to the game.
fn session_id() -> u32 {
    godot::classes::RandomNumberGenerator::new_gd().randi()
}
