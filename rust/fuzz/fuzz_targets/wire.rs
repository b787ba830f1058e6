//! Gives both ends of a live session any bytes at all, after a valid header.

#![no_main]

use sky_core::net::{Channel, Client, Server};
use sky_core::{Authority, Nanos};

const GM: i64 = 2;
/// The body of an update: session 0, serial 9, no ping, sent at 0, and too large to push.
const TOO_LARGE: [u8; 5] = [0, 9, 0, 0, 2];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (mut authority, mut replica) =
        (Authority::new(sky_fuzz::earth(), Nanos::ZERO), Authority::new(sky_fuzz::earth(), Nanos::ZERO));
    let (mut server, mut client) =
        (Server::new(Channel::default()), Client::new(Channel::default(), 0, Nanos::ZERO, Nanos::ZERO));
    server.access_mut().gms.insert(GM);
    authority.execute(Nanos::ZERO, &"weather rain".parse().unwrap()).unwrap();
    client.handle_tick(&mut replica, Nanos::ZERO);
    let hello = client.poll_transmit().unwrap().bytes;
    server.handle_packet(&mut authority, Nanos::ZERO, GM, &hello);
    let welcome = server.poll_transmit().unwrap().1.bytes;

    // The first byte picks a kind, or else how much of the real welcome to keep, which reaches deep into a state.
    let Some((&choice, body)) = data.split_first() else {
        return;
    };
    let packet = match usize::from(choice).checked_sub(16) {
        None => [&[hello[0], hello[1] + choice], &hello[2..6], body].concat(),
        Some(kept) => {
            [&welcome[..kept.min(welcome.len())], body, welcome.get(kept + body.len()..).unwrap_or_default()].concat()
        }
    };

    let before = authority.state().clone();
    server.handle_packet(&mut authority, Nanos::ZERO, GM + 1, &packet);
    assert_eq!(*authority.state(), before, "a peer without a grant changed the sky");
    server.handle_packet(&mut authority, Nanos::SECOND, GM, &packet);
    server.handle_tick(&authority, Nanos::SECOND);
    std::iter::from_fn(|| server.poll_event()).for_each(|event| drop(event.command.to_string()));
    client.handle_packet(&mut replica, Nanos::from_millis(100), &packet);
    client.handle_tick(&mut replica, Nanos::SECOND);

    // Again, to a client that has an order out and has been told to fetch the sky in parts.
    client.handle_packet(&mut replica, Nanos::SECOND, &welcome);
    client.handle_command(Nanos::SECOND, "time dusk".parse().unwrap());
    client.handle_tick(&mut replica, Nanos::SECOND);
    client.handle_packet(&mut replica, Nanos::SECOND, &[&welcome[..6], &TOO_LARGE].concat());
    client.handle_packet(&mut replica, Nanos::SECOND, &packet);
    client.handle_tick(&mut replica, Nanos::SECOND);

    sky_fuzz::exercise(&authority);
    sky_fuzz::exercise(&replica);
});
