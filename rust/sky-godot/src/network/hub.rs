//! Listens to one `MultiplayerAPI` for all its directors, and hands each its channel's packets.
//!
//! Raw packets are used because an RPC to a node that the other side has not loaded logs errors there.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use godot::classes::multiplayer_peer::{ConnectionStatus, TransferMode};
use godot::classes::{
    ENetMultiplayerPeer, MultiplayerApi, OfflineMultiplayerPeer, SceneMultiplayer, WebSocketMultiplayerPeer,
    enet_packet_peer, web_socket_peer,
};
use godot::prelude::*;
use sky_core::net::{PeerId, Transmit, channel_tag};

use crate::engine::lock::Lock;
use crate::registry::directors;

const META: &str = "_sky_director_hub";

/// Tells one connection from the next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Link {
    /// `None` without a connection.
    pub own_id: Option<PeerId>,
    peer_object: Option<InstanceId>,
}

#[derive(Default)]
pub struct Hub {
    directors: BTreeMap<u32, Vec<InstanceId>>,
    peers: BTreeSet<PeerId>,
    /// `disconnect_peer` emits no signal, so an id can be announced twice, for two connections.
    announced: BTreeSet<PeerId>,
    link: Link,
    link_frame: Option<u64>,
}

/// Takes the API's signals for its hub.
#[derive(GodotClass)]
#[class(tool, init, internal, rename = SkyDirectorHub)]
struct Listener {
    hub: Arc<Lock<Hub>>,
}

#[godot_api]
impl Listener {
    #[func(gd_self)]
    fn on_packet(this: Gd<Self>, peer: i64, packet: PackedByteArray) {
        let speaker = channel_tag(packet.as_slice()).and_then(|tag| this.bind().hub.lock().speaker(tag));
        if let Some(director) = speaker.and_then(directors::get) {
            director.receive_packet(peer, packet.as_slice());
        }
    }

    #[func(gd_self)]
    fn on_connected(this: Gd<Self>, peer: i64) {
        let hub = this.bind().hub.clone();
        if hub.lock().announced.contains(&peer) {
            Self::on_disconnected(this, peer);
        }
        let mut hub = hub.lock();
        hub.peers.insert(peer);
        hub.announced.insert(peer);
    }

    #[func(gd_self)]
    fn on_disconnected(this: Gd<Self>, peer: i64) {
        let hub = this.bind().hub.clone();
        let mut hub = hub.lock();
        hub.peers.remove(&peer);
        hub.announced.remove(&peer);
        let listening: Vec<_> = hub.directors.values().flatten().copied().collect();
        drop(hub);
        listening.into_iter().filter_map(directors::get).for_each(|director| director.forget_peer(peer));
    }
}

impl Hub {
    /// The API keeps its hub, so the two end together.
    pub fn of(api: &mut Gd<MultiplayerApi>) -> Arc<Lock<Self>> {
        if !api.has_meta(META) {
            let listener = Listener::new_gd();
            api.set_meta(META, &listener.to_variant());
            api.connect("peer_connected", &listener.callable("on_connected"));
            api.connect("peer_disconnected", &listener.callable("on_disconnected"));
            if carries_bytes(api) {
                api.connect("peer_packet", &listener.callable("on_packet"));
            }
        }
        let hub = api.get_meta(META).to::<Gd<Listener>>().bind().hub.clone();
        hub.lock().link(api, None);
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
        self.link = link;
        self.link_frame = frame;
        link
    }
}

/// Only `SceneMultiplayer` has raw packets.
pub fn carries_bytes(api: &Gd<MultiplayerApi>) -> bool {
    api.is_class("SceneMultiplayer")
}

/// A `MultiplayerAPIExtension` usually wraps a `SceneMultiplayer`, which it keeps in a variable.
pub fn unwrapped(api: Gd<MultiplayerApi>) -> Gd<MultiplayerApi> {
    if carries_bytes(&api) {
        return api;
    }
    let properties = api.get_property_list();
    let values = properties.iter_shared().map(|property| api.get(&property.at("name").to_string()));
    let mut wrapped = values.flat_map(|value| value.try_to::<Gd<SceneMultiplayer>>());
    wrapped.next().map_or_else(|| api.clone(), Gd::upcast)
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
