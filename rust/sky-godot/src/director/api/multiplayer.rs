//! Sharing the sky: who may see it and command it, and the traffic that keeps peers in step.

use godot::prelude::*;
use sky_core::net::{Access, PeerId};

use crate::director::{Handle, SkyDirector};
use crate::engine::threads::may_touch;
use crate::network::{Mode, Network, Role};
use crate::registry::directors::Director;

#[godot_api(secondary)]
impl SkyDirector {
    /// Carries out a command that a peer typed into the game's own chat, if that peer may. The
    /// answer goes to the peer, and to [signal command_answered] here. For the authority only.
    #[func(gd_self)]
    fn send_command_as(this: Gd<Self>, peer: i64, text: GString) {
        this.runtime().change(|simulation| simulation.give_as(peer, text.to_string().parse()));
    }

    /// Lets a connected peer command this sky, until it disconnects. For the authority only.
    #[func(gd_self)]
    fn grant_gm(this: Gd<Self>, peer: i64) {
        admit(&this, "grant_gm", peer, |access| access.gms.insert(peer));
    }

    /// Takes back [method grant_gm].
    #[func(gd_self)]
    fn revoke_gm(this: Gd<Self>, peer: i64) {
        this.runtime().simulation().network.server.access_mut().gms.remove(&peer);
    }

    /// Whether the authority lets a peer command this sky.
    #[func(gd_self)]
    fn is_gm(this: Gd<Self>, peer: i64) -> bool {
        read_network(&this, |network| {
            network.forget_if_gone(peer);
            match &network.client {
                Some(client) => peer == network.own_id() && client.why_not_gm().is_none(),
                None => peer == network.own_id() || network.server.access().may_command(peer),
            }
        })
    }

    /// Lets a connected peer see a sky that is [member members_only], until it disconnects.
    #[func(gd_self)]
    fn add_member(this: Gd<Self>, peer: i64) {
        admit(&this, "add_member", peer, |access| access.members.insert(peer));
    }

    /// Takes back [method add_member].
    #[func(gd_self)]
    fn remove_member(this: Gd<Self>, peer: i64) {
        this.runtime().simulation().network.server.access_mut().members.remove(&peer);
    }

    /// Whether this is the shared sky: always on the authority and offline, and on a client once it
    /// follows the authority.
    #[func(gd_self)]
    fn is_synced(this: Gd<Self>) -> bool {
        read_network(&this, |network| network.why_not_synced().is_none())
    }

    /// Why [method is_synced] is false, in words for a player. Empty if it is true.
    #[func(gd_self)]
    fn get_sync_problem(this: Gd<Self>) -> GString {
        read_network(&this, |network| network.why_not_synced().unwrap_or_default().as_str().into())
    }

    /// Why a command from this machine would be refused, in words for a player. Empty if it would not.
    #[func(gd_self)]
    fn get_command_problem(this: Gd<Self>) -> GString {
        read_network(&this, |network| {
            let problem = network.client.as_ref().and_then(|client| client.why_not_gm());
            problem.map(|problem| GString::from(&problem.to_string())).unwrap_or_default()
        })
    }

    /// With a custom [member network_mode], takes a packet that the director of `peer` gave to
    /// [signal packet_ready]. A client accepts only its multiplayer authority, which is 1 by default.
    #[func(gd_self)]
    fn receive_packet(this: Gd<Self>, peer: i64, packet: PackedByteArray) {
        let runtime = this.runtime();
        let simulation = runtime.simulation();
        let (mode, own_id) = (simulation.network.mode(), simulation.network.own_id());
        drop(simulation);
        match mode {
            Mode::Multiplayer | Mode::Local => {
                godot_warn!("receive_packet: set network_mode to Custom Authority or Custom Client first")
            }
            Mode::CustomAuthority if peer == own_id => {
                godot_warn!("receive_packet({peer}): that is the authority's own id; number the clients from 2")
            }
            Mode::CustomAuthority | Mode::CustomClient => runtime.receive_packet(peer, packet.as_slice()),
        }
    }

    /// With a custom [member network_mode], says that a peer's connection has ended, and with it
    /// its grant and its membership. On a client, give it the authority's id.
    #[func(gd_self)]
    fn forget_peer(this: Gd<Self>, peer: i64) {
        this.runtime().forget_peer(peer);
    }
}

/// With the role that the connection calls for at this instant.
fn read_network<T>(this: &Gd<SkyDirector>, read: impl FnOnce(&mut Network) -> T) -> T {
    let runtime = this.runtime();
    let mut simulation = runtime.simulation();
    simulation.update_role(None);
    read(&mut simulation.network)
}

/// Gives a peer something that ends with its connection.
fn admit(this: &Gd<SkyDirector>, place: &str, peer: PeerId, give: impl FnOnce(&mut Access) -> bool) {
    let refusal = read_network(this, |network| match network.role() {
        Role::Client { .. } => Some("only the authority may do this"),
        _ if peer == network.own_id() => None,
        _ if !network.is_custom() && !may_touch(this) => {
            Some("only the main thread knows who is connected; use call_deferred")
        }
        _ if network.is_connected(peer) => {
            give(network.server.access_mut());
            None
        }
        _ => Some("no such peer is connected; call it from peer_connected or later"),
    });
    if let Some(cause) = refusal {
        godot_warn!("{place}({peer}): {cause}");
    }
}
