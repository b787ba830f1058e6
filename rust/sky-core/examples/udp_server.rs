//! A sky server that is not Godot. Type GM commands into it, or `grant N` to make peer N a GM.
//!
//! ```text
//! cargo run -p sky-core --example udp_server -- data/worlds/earth.json [ADDRESS]
//! cargo xtask run -- udp_client.tscn
//! ```
//!
//! Plain UDP takes a sender's address on trust. A real game brings its own authenticated transport.

use std::collections::HashMap;
use std::error::Error;
use std::net::{SocketAddr, UdpSocket};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant, SystemTime};

use sky_core::net::{Channel, MAX_FROM_CLIENT_BYTES, PeerId, Server, channel_tag};
use sky_core::{Authority, Nanos, World};

const GONE_AFTER: Duration = Duration::from_secs(30);

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let path = arguments.next().ok_or("give the path of a world file")?;
    let world = load_world(&path, &std::fs::read(&path)?)?;
    let socket = UdpSocket::bind(arguments.next().as_deref().unwrap_or("127.0.0.1:24681"))?;
    socket.set_read_timeout(Some(Duration::from_millis(20)))?;
    println!("Listening on {}", socket.local_addr()?);

    let (typing, typed) = mpsc::channel();
    std::thread::spawn(move || std::io::stdin().lines().map_while(Result::ok).try_for_each(|line| typing.send(line)));

    let started = Instant::now();
    let mut authority = Authority::new(Arc::new(world), Nanos::ZERO);
    let mut server = Server::new(Channel::default());
    let mut peers: HashMap<SocketAddr, (PeerId, Instant)> = HashMap::new();
    let mut last_peer = 1;
    let mut buffer = [0; MAX_FROM_CLIENT_BYTES + 1];
    loop {
        let received =
            socket.recv_from(&mut buffer).ok().filter(|&(length, _)| channel_tag(&buffer[..length]).is_some());
        let now = Nanos(started.elapsed().as_nanos() as i128);
        authority.follow_system_time(now, Nanos(SystemTime::UNIX_EPOCH.elapsed()?.as_nanos() as i128));

        if let Some((length, address)) = received {
            let (peer, heard) = peers.entry(address).or_insert_with(|| {
                last_peer += 1;
                println!("Peer {last_peer} is {address}");
                (last_peer, Instant::now())
            });
            *heard = Instant::now();
            server.handle_packet(&mut authority, now, *peer, &buffer[..length]);
        }
        for line in typed.try_iter() {
            match line.strip_prefix("grant ").and_then(|peer| peer.trim().parse().ok()) {
                Some(peer) => _ = server.access_mut().gms.insert(peer),
                None => println!(
                    "{}",
                    line.parse()
                        .and_then(|command| authority.execute(now, &command))
                        .unwrap_or_else(|refusal| refusal.to_string())
                ),
            }
        }
        for (_, (peer, _)) in peers.extract_if(|_, (_, heard)| heard.elapsed() > GONE_AFTER) {
            server.handle_disconnect(peer);
        }

        server.handle_tick(&authority, now);
        while let Some(event) = server.poll_event() {
            println!("Peer {}: {} -> {:?}", event.peer, event.command, event.answer);
        }
        while let Some((peer, transmit)) = server.poll_transmit() {
            if let Some((address, _)) = peers.iter().find(|(_, (known, _))| *known == peer) {
                // A packet that cannot be sent counts as lost, which the protocol mends.
                socket.send_to(&transmit.bytes, address).ok();
            }
        }
    }
}

/// The file may extend any of the worlds that ship with the addon, as it may in Godot.
fn load_world(file_name: &str, bytes: &[u8]) -> Result<World, String> {
    World::load(file_name, bytes, sky_worlds::SHIPPED).map_err(|problems| problems[0].to_string())
}

#[test]
fn a_world_may_extend_a_shipped_one() {
    let world = load_world("town.json", br#"{ "extends": "earth", "areas": { "harbour": {} } }"#).unwrap();
    assert!(world.rules.areas.get("harbour").is_some() && world.rules.weather.get("snow").is_some());
}
