//! Listens to one `MultiplayerAPI` for all its directors, and hands each its channel's packets.
//!
//! Raw packets are used because an RPC to a node that the other side has not loaded logs errors there.

use std::collections::{BTreeMap, BTreeSet};

use godot::classes::multiplayer_peer::{ConnectionStatus, TransferMode};
use godot::classes::{
    ENetMultiplayerPeer, MultiplayerApi, OfflineMultiplayerPeer, SceneMultiplayer, WebSocketMultiplayerPeer,
    enet_packet_peer, web_socket_peer,
};
use godot::prelude::*;
use sky_core::net::{PeerId, Transmit, channel_tag};

use crate::director::SkyDirector;

/// Tells one connection from the next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Link {
    /// `None` without a connection.
    pub own_id: Option<PeerId>,
    peer_object: Option<InstanceId>,
}

#[derive(GodotClass)]
#[class(tool, init, internal, rename = SkyDirectorHub)]
pub struct Hub {
    directors: BTreeMap<u32, Vec<InstanceId>>,
    peers: BTreeSet<PeerId>,
    /// `disconnect_peer` emits no signal, so an id can be announced twice, for two connections.
    announced: BTreeSet<PeerId>,
    link: Link,
    link_frame: Option<u64>,
}

#[godot_api]
impl Hub {
    #[func(gd_self)]
    fn on_packet(this: Gd<Self>, peer: i64, packet: PackedByteArray) {
        let Some(tag) = channel_tag(packet.as_slice()) else {
            return;
        };
        let speaker = this.bind().speaker(tag);
        if let Some(mut director) = speaker.and_then(|id| Gd::<SkyDirector>::try_from_instance_id(id).ok()) {
            director.bind_mut().receive(peer, packet.as_slice());
        }
    }

    #[func(gd_self)]
    fn on_connected(mut this: Gd<Self>, peer: i64) {
        if this.bind().announced.contains(&peer) {
            Self::on_disconnected(this.clone(), peer);
        }
        let mut hub = this.bind_mut();
        hub.peers.insert(peer);
        hub.announced.insert(peer);
    }

    #[func(gd_self)]
    fn on_disconnected(mut this: Gd<Self>, peer: i64) {
        this.bind_mut().peers.remove(&peer);
        this.bind_mut().announced.remove(&peer);
        let directors: Vec<_> = this.bind().directors.values().flatten().copied().collect();
        for mut director in directors.into_iter().flat_map(Gd::<SkyDirector>::try_from_instance_id) {
            director.bind_mut().forget_peer(peer);
        }
    }
}

impl Hub {
    const META: &str = "_sky_director_hub";

    /// The API keeps its hub, so the two end together.
    pub fn of(api: &mut Gd<MultiplayerApi>) -> Gd<Self> {
        if !api.has_meta(Self::META) {
            let hub = Self::new_gd();
            api.set_meta(Self::META, &hub.to_variant());
            api.connect("peer_connected", &hub.callable("on_connected"));
            api.connect("peer_disconnected", &hub.callable("on_disconnected"));
            if api.has_signal("peer_packet") {
                api.connect("peer_packet", &hub.callable("on_packet"));
            }
        }
        let mut hub = api.get_meta(Self::META).to::<Gd<Self>>();
        hub.bind_mut().link(api, None);
        hub
    }

    pub fn add(&mut self, tag: u32, director: InstanceId) {
        self.directors.entry(tag).or_default().push(director);
    }

    pub fn remove(&mut self, tag: u32, director: InstanceId) {
        if let Some(directors) = self.directors.get_mut(&tag) {
            directors.retain(|&other| other != director);
            if directors.is_empty() {
                self.directors.remove(&tag);
            }
        }
    }

    /// The director that has the channel: the first, since a peer has one session on each.
    pub fn speaker(&self, tag: u32) -> Option<InstanceId> {
        self.directors.get(&tag)?.first().copied()
    }

    pub fn is_connected(&self, peer: PeerId) -> bool {
        self.peers.contains(&peer)
    }

    /// Godot has no signal for a peer being set or closed, so this looks, once for each `frame`.
    pub fn link(&mut self, api: &Gd<MultiplayerApi>, frame: Option<u64>) -> Link {
        if frame.is_some() && frame == self.link_frame {
            return self.link;
        }
        let peer = api.get_multiplayer_peer().filter(|peer| {
            peer.get_connection_status() == ConnectionStatus::CONNECTED
                && peer.clone().try_cast::<OfflineMultiplayerPeer>().is_err()
        });
        let link =
            peer.map(|peer| Link { own_id: Some(peer.get_unique_id().into()), peer_object: Some(peer.instance_id()) });
        let link = link.unwrap_or_default();
        if link != self.link {
            if self.link.own_id.is_some() {
                self.announced.clear();
            }
            self.peers = link
                .own_id
                .map(|_| api.get_peers().as_slice().iter().map(|&peer| peer.into()).collect())
                .unwrap_or_default();
        }
        (self.link, self.link_frame) = (link, frame);
        link
    }
}

/// Asks the engine, which knows of a peer before its signals say so, and of a kicked one without any.
pub fn is_listed(api: &MultiplayerApi, peer: PeerId) -> bool {
    api.get_multiplayer_peer().is_some() && api.get_peers().as_slice().iter().any(|&it| peer == PeerId::from(it))
}

/// Sends to a connected peer, unless it is on its way out, when the engine would log an error.
pub fn send(api: &Gd<MultiplayerApi>, link: Link, peer: PeerId, transmit: &Transmit) {
    let (Ok(mut api), Some(transport)) = (api.clone().try_cast::<SceneMultiplayer>(), api.get_multiplayer_peer())
    else {
        return;
    };
    // The game may have replaced the connection since this frame's look at it.
    let connected = link.peer_object == Some(transport.instance_id())
        && transport.get_connection_status() == ConnectionStatus::CONNECTED;
    let is_open = connected
        && {
            // A client reaches every peer through the server.
            let next_hop = if transport.get_unique_id() == 1 { peer as i32 } else { 1 };
            let is_relayed = transport.is_server_relay_supported();
            match_class! { transport,
                enet @ ENetMultiplayerPeer => {
                    !is_relayed || enet.get_peer(next_hop).is_some_and(|link| link.get_state() == enet_packet_peer::PeerState::CONNECTED)
                },
                sockets @ WebSocketMultiplayerPeer => {
                    sockets.get_peer(next_hop).is_some_and(|link| link.get_ready_state() == web_socket_peer::State::OPEN)
                },
                _ => true,
            }
        };
    if is_open {
        let mode = if transmit.reliable { TransferMode::RELIABLE } else { TransferMode::UNRELIABLE };
        api.send_bytes_ex(&transmit.bytes.as_slice().into()).id(peer as i32).mode(mode).done();
    }
}
