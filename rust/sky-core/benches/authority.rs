//! The share of one core that an authority spends on 10,000 clients, in virtual time at 60 ticks a second.

use std::sync::Arc;
use std::time::{Duration, Instant};

use sky_core::net::{Channel, Client, Server};
use sky_core::{Authority, Nanos, World};

const CLIENTS: usize = 10_000;

fn main() {
    let world = Arc::new(World::load("caravan", sky_worlds::shipped("caravan").unwrap().as_bytes(), &[]).unwrap());
    let mut authority = Authority::new(world.clone(), Nanos::ZERO);
    let mut server = Server::new(Channel::default());
    let mut clients = Vec::new();
    let mut tick = 0;

    println!("### One authority and {CLIENTS} clients\n| Stretch | Share of a core |\n|---|---|");
    for (title, seconds, command_every) in
        [("All joining within 2 s", 14, 0), ("Settled", 60, 0), ("A GM command every 10 s", 60, 600)]
    {
        let mut spent = Duration::ZERO;
        for _ in 0..seconds * 60 {
            tick += 1;
            let now = Nanos(tick * Nanos::SECOND.0 / 60);
            for peer in clients.len()..CLIENTS.min(clients.len() + CLIENTS / 120) {
                clients
                    .push((Client::new(Channel::default(), peer as u32, now, now), Authority::new(world.clone(), now)));
            }
            let mut arriving = Vec::new();
            for (peer, (client, replica)) in (0..).zip(&mut clients) {
                client.handle_tick(replica, now);
                arriving.extend(std::iter::from_fn(|| client.poll_transmit()).map(|transmit| (peer, transmit.bytes)));
            }

            let started = Instant::now();
            if command_every > 0 && tick % command_every == 0 {
                authority.execute(now, &"weather rain old_orchard".parse().unwrap()).unwrap();
            }
            arriving.iter().for_each(|(peer, bytes)| server.handle_packet(&mut authority, now, *peer, bytes));
            server.handle_tick(&authority, now);
            let leaving: Vec<_> = std::iter::from_fn(|| server.poll_transmit()).collect();
            spent += started.elapsed();

            for (peer, transmit) in leaving {
                let (client, replica) = &mut clients[peer as usize];
                client.handle_packet(replica, now, &transmit.bytes);
            }
        }
        assert!(
            clients.len() == CLIENTS
                && clients.iter().all(|(client, replica)| client.is_synced() && replica.state() == authority.state())
        );
        println!("| {title} | {:.2}% |", spent.as_secs_f64() / f64::from(seconds) * 100.0);
    }
}
