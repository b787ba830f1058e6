//! States that are too large for one message, over a transport that queues only so much.

use std::sync::LazyLock;

use sky_core::net::ClientEvent;
use sky_core::{Authority, Command, Nanos};

use crate::fixture::*;
use crate::link::*;

const FETCH: u8 = 0xd3;
const PART: u8 = 0xdd;

fn many_areas() -> Sky {
    static FRESH: LazyLock<Authority> = LazyLock::new(|| {
        let areas: Vec<String> = (0..4100).map(|area| format!(r#""a{area}": {{}}"#)).collect();
        Sky::new(&patched("caravan", &format!(r#""areas": {{ {} }}"#, areas.join(",")))).authority
    });
    Sky { authority: FRESH.clone(), now: Nanos::ZERO }
}

fn force_areas(sky: &mut Sky, count: usize) {
    (0..count).for_each(|area| sky.run(Command::force_weather("rain", &format!("a{area}"), 0.0, 0.0).unwrap()));
}

/// A client that is one part into fetching 4,096 forced areas.
fn downloading() -> Link {
    let mut link = Link::new(many_areas(), many_areas(), PERFECT, 1);
    link.run(1.0);
    link.quality.delay = 0.05;
    force_areas(&mut link.host, 4096);
    link.run(0.2);
    assert!(bytes_sent(&link, PART) > 0 && !link.agrees());
    link
}

fn last_fetch(link: &Link) -> Vec<u8> {
    link.sent.iter().rfind(|(_, bytes)| bytes[1] == FETCH).unwrap().1.clone()
}

fn bytes_sent(link: &Link, kind: u8) -> usize {
    link.sent.iter().filter(|(_, bytes)| bytes[1] == kind).map(|(_, bytes)| bytes.len()).sum()
}

#[test]
fn the_largest_state_arrives() {
    let mut host = many_areas();
    host.run(Command::skip(9e14).unwrap());
    for (round, area) in (0..9).flat_map(|round| (0..4096).map(move |area| (round, area))) {
        host.run(Command::force_weather(["rain", "clear"][round % 2], &format!("a{area}"), 1e15, 1e15).unwrap());
    }
    assert!(host.try_gm("weather rain a4099").unwrap_err().contains("4096 areas are forced one by one already"));
    for (quality, wait) in [(PERFECT, 9.0), (POOR, 45.0)] {
        let mut link = Link::new(Sky { authority: host.authority.clone(), ..host }, many_areas(), quality, 1);
        link.run(wait);
        assert!(bytes_sent(&link, PART) > 4096 * 8 * 38);
        assert!(link.agrees() && link.heard == [ClientEvent::Synced] && link.overflows == 0);
    }
    host.gm("weather clear").gm("weather rain a4099");
}

#[test]
fn a_save_with_4096_forced_areas_reaches_a_client_within_half_a_second() {
    let mut saved = many_areas();
    saved.wait(100.0);
    force_areas(&mut saved, 4096);
    let mut link = Link::new(many_areas(), many_areas(), PERFECT, 1);
    link.run(1.0);
    link.host.authority.load(link.host.now, &saved.authority.save(saved.now)).unwrap();
    link.run(0.5);
    assert!(link.agrees() && link.guest.weather("a4095") == "rain" && link.overflows == 0);
}

#[test]
fn a_small_state_is_never_fetched() {
    let mut link = Link::new(many_areas(), many_areas(), PERFECT, 1);
    force_areas(&mut link.host, 40);
    link.run(0.05);
    assert!(link.agrees() && bytes_sent(&link, FETCH) == 0);
}

#[test]
fn a_state_of_any_size_that_keeps_changing_is_followed_through_a_stall() {
    for areas in [50, 200, 1000, 4096] {
        let mut link = Link::new(many_areas(), many_areas(), Quality { loss: 0.0, ..POOR }, 1);
        force_areas(&mut link.host, areas);
        for frame in 1..=600 {
            link.frozen = (120..240).contains(&frame);
            link.host.run(Command::SetSeed(frame));
            link.frame();
        }
        assert!(link.guest.authority.state().seed() > 400, "{areas} areas");
        link.run(3.0);
        assert!(link.agrees() && link.overflows == 0, "{areas} areas");
    }
}

#[test]
fn a_gm_who_tweens_a_large_state_is_answered_only_once_each_sky_has_arrived() {
    let mut link = Link::new(many_areas(), many_areas(), PERFECT, 1);
    link.server.access_mut().gms.insert(PEER);
    force_areas(&mut link.host, 4096);
    for frame in 1..=800 {
        if frame <= 600 {
            link.send(Command::SetSeed(frame));
        }
        link.frame();
        let answered = link.answers().len() as i64;
        assert!(link.guest.authority.state().seed() >= answered && answered > frame - 180, "frame {frame}");
        if answered == 600 {
            break;
        }
    }
    assert!(link.agrees() && link.answers().iter().flatten().count() == 600 && link.overflows == 0);
}

#[test]
fn a_download_gives_way_to_a_small_state_and_survives_a_freeze_or_a_restart() {
    let mut link = downloading();
    link.host.authority.load(link.host.now, &many_areas().authority.save(Nanos::ZERO)).unwrap();
    link.run(0.15);
    link.sent.clear();
    link.run(2.0);
    assert!(link.agrees() && bytes_sent(&link, FETCH) == 0);

    let mut link = downloading();
    link.frozen = true;
    link.run(60.0);
    link.frozen = false;
    link.run(3.0);
    assert!(link.agrees());

    let mut link = downloading();
    link.restart_server();
    link.host.authority = many_areas().authority;
    force_areas(&mut link.host, 3000);
    link.run(3.0);
    assert!(link.agrees());
}

#[test]
fn a_peer_that_loses_its_membership_gets_no_more_parts() {
    let mut link = downloading();
    let fetch = last_fetch(&link);
    link.server.access_mut().members_only = true;
    link.sent.clear();
    link.run(1.0);
    link.deliver(true, &fetch);
    assert_eq!(bytes_sent(&link, PART), 0);
    assert!(link.client.why_not_synced().unwrap().to_string().contains("for its members"));
}

#[test]
fn repeats_of_a_fetch_that_piled_up_get_one_part() {
    let mut link = downloading();
    link.frozen = true;
    link.run(1.0);
    let fetch = last_fetch(&link);
    link.sent.clear();
    (0..16).for_each(|_| link.deliver(true, &fetch));
    assert_eq!(link.sent.len(), 1);
}
