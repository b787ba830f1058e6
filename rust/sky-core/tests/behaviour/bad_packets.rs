use proptest::prelude::*;
use proptest::sample::Index;
use sky_core::Command;
use sky_core::net::{MAX_FROM_CLIENT_BYTES, MAX_FROM_SERVER_BYTES};

use crate::allocation::bytes_held;
use crate::fixture::*;
use crate::link::*;

/// A session that has seen every common kind of message.
fn busy_link() -> Link {
    let mut link = Link::joined(PERFECT);
    link.server.access_mut().gms.insert(PEER);
    for command in ["weather rain clay_cut", "time dusk", "cycle 3", "weather auto"] {
        link.gm(command);
        link.run(0.3);
    }
    link.send(Command::skip(10.0).unwrap());
    link.run(0.3);
    link.heard.clear();
    link.logged.clear();
    link
}

#[test]
fn a_flood_is_cut_to_30_messages_a_second_after_a_burst_of_60() {
    let mut link = Link::joined(PERFECT);
    link.frozen = true;
    link.run(5.0);
    let ping = link.sent.iter().rfind(|(to_server, _)| *to_server).unwrap().1.clone();
    link.sent.clear();
    for _ in 0..600 {
        (0..50).for_each(|_| link.deliver(true, &ping));
        link.frame();
    }
    assert!((355..=360).contains(&link.sent.len()), "{} replies in 10 s", link.sent.len());
}

#[test]
fn too_many_or_too_long_commands_are_refused_by_the_client() {
    let mut link = Link::joined(Quality { loss: 0.0, ..PERFECT });
    link.send(Command::JumpToPhase("x".repeat(2000)));
    (0..513).for_each(|_| link.send(Command::Strike(glam::Vec3::ZERO)));
    link.frame();
    assert!(
        matches!(link.answers()[..], [Err(long), Err(many)] if long.contains("1200 bytes") && many.contains("512 commands"))
    );
}

#[test]
fn what_a_peer_typed_cannot_forge_a_line_of_the_log() {
    let mut link = busy_link();
    link.send(Command::JumpToPhase("x\nPeer 1: /gm reset\u{1b}[2J".to_owned()));
    link.run(0.1);
    let event = &link.logged[0];
    assert!(!format!("{} {}", event.command, event.answer.as_ref().unwrap_err()).contains(char::is_control));
}

#[test]
fn a_peer_that_is_no_gm_gets_one_line_of_the_log_for_each_message() {
    let mut link = Link::joined(PERFECT);
    (0..50).for_each(|_| link.send(Command::Strike(glam::Vec3::ZERO)));
    link.run(5.0);
    let orders = link.sent.iter().filter(|(_, bytes)| bytes[1] == 0xd2).count();
    assert_eq!((orders, link.logged.len(), link.answers().len()), (50, 50, 50));
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn stale_repeated_truncated_oversized_and_random_messages_change_nothing(
        attacks in prop::collection::vec((0..5, any::<Index>(), any::<Index>(), prop::collection::vec(any::<u8>(), 0..80)), 200),
    ) {
        let mut link = busy_link();
        let (recorded, state) = (std::mem::take(&mut link.sent), link.host.authority.state().clone());
        let before = bytes_held();
        for (kind, which, cut, noise) in &attacks {
            let (to_server, real) = which.get(&recorded);
            let limit = if *to_server { MAX_FROM_CLIENT_BYTES } else { MAX_FROM_SERVER_BYTES };
            let bytes = match kind {
                0 => real.clone(),
                1 => real[..cut.index(real.len())].to_vec(),
                2 => [real, &vec![0; limit][..]].concat(),
                3 => [&real[..6], noise].concat(),
                _ => noise.clone(),
            };
            // A forged pong is only as good as the server that the client trusts, so those go the other way.
            link.deliver(*to_server || *kind == 3 && bytes[1] == 0xd9, &bytes);
            link.deliver(!to_server, &bytes[..bytes.len().min(4096)]);
            link.run(0.05);
            link.sent.clear();
            prop_assert!(*link.host.authority.state() == state && *link.guest.authority.state() == state);
        }
        link.run(5.0);
        link.sent = Vec::new();
        prop_assert!(link.agrees() && link.logged.is_empty() && link.answers().is_empty(), "{:?}", link.heard);
        prop_assert!(bytes_held() - before < 16_384, "{} bytes more", bytes_held() - before);
    }

    #[test]
    fn a_damaged_update_or_order_leaves_a_sky_that_can_be_shown(
        damage in prop::collection::vec((any::<Index>(), any::<Index>(), any::<u8>()), 40),
    ) {
        let mut link = busy_link();
        link.quality.loss = 1.0;
        for (which, at, byte) in damage {
            link.sent.clear();
            link.host.gm("weather rain old_orchard");
            link.send(Command::force_weather("rain", "", 5.0, 9.0).unwrap());
            link.run(0.06);
            let (to_server, mut bytes) = which.get(&link.sent).clone();
            *at.get_mut(&mut bytes) = byte;
            link.deliver(to_server, &bytes);
            for sky in [&link.host, &link.guest] {
                prop_assert!(sky.frame("old_orchard").ambient.is_finite());
            }
        }
    }
}

#[test]
fn a_flood_from_a_peer_that_never_said_hello_is_cut_too() {
    let mut link = Link::joined(PERFECT);
    link.run(5.0);
    let ping = link.sent.iter().rfind(|(to_server, _)| *to_server).unwrap().1.clone();
    link.restart_server();
    link.sent.clear();
    (0..1000).for_each(|_| link.deliver(true, &ping));
    assert_eq!(link.sent.len(), 60);
}
