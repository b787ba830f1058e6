use sky_core::net::{Access, Channel, Client, ClientEvent, Mismatch};
use sky_core::shared::events::{Event, Watcher};
use sky_core::{Command, Nanos};

use crate::fixture::*;
use crate::link::*;

#[test]
fn over_a_poor_link_for_an_hour_the_clock_is_within_10_ms_on_under_10_bytes_a_second() {
    for seed in 0..8 {
        let mut host = Sky::caravan();
        host.wait(86_400.0 * 60.0);
        let mut link = Link::new(
            host,
            Sky::caravan(),
            Quality { drift: POOR.drift * if seed % 2 == 0 { 1.0 } else { -1.0 }, ..POOR },
            seed,
        );
        link.run(10.0);
        let (mut errors, mut settled_from) = (Vec::new(), 0);
        for frame in 0..3600 * 60 {
            link.frame();
            errors.push(link.clock_error_ms());
            settled_from = if frame == 300 { link.sent.len() } else { settled_from };
            // Within the clock's error of a slot's edge, the two may be on either side of it.
            if frame % 60 == 30 {
                assert!(
                    ["", "old_orchard", "saltway_flats"]
                        .iter()
                        .all(|area| link.guest.weather(area) == link.host.weather(area))
                );
            }
        }
        errors.sort_by(f64::total_cmp);
        let p99 = errors[errors.len() * 99 / 100];
        let rate = link.sent[settled_from..].iter().map(|(_, bytes)| bytes.len()).sum::<usize>() as f64 / 3595.0;
        println!("seed {seed}: p99 {p99:.1} ms, {rate:.2} bytes a second both ways together");
        assert!(p99 <= 10.0 && rate <= 10.0 && link.heard == [ClientEvent::Synced]);
    }
}

#[test]
fn a_late_joiners_first_synced_frame_matches_the_servers() {
    let mut host = Sky::shipped("earth");
    host.wait(5000.0);
    host.gm("cycle 4").gm("weather rain").run(Command::force_weather("snow", "", 60.0, 0.0).unwrap());
    host.wait(7.5);
    let mut link = Link::new(host, Sky::shipped("earth"), PERFECT, 3);
    let mut presenter = link.guest.presenter("");
    while !link.client.is_synced() {
        link.frame();
    }
    presenter.update(link.guest.world(), &link.guest.conditions(), None, &Default::default(), 1.0 / 60.0);
    let (shown, expected) = (presenter.frame(), link.host.presenter(""));
    assert!((link.guest.amount_of("snow", "") - 0.5).abs() < 0.01);
    assert!((shown.precipitation.total_share() - expected.frame().precipitation.total_share()).abs() < 1e-4);
    assert!(shown.key.direction.distance(expected.frame().key.direction) < 1e-5);
    assert!((presenter.drift_metres() - expected.drift_metres()).abs() < 0.2);
}

#[test]
fn with_200_ms_give_or_take_80_time_never_steps_back_and_a_gm_jump_applies_at_once() {
    let mut link = Link::joined(Quality { delay: 0.2, jitter: 0.08, loss: 0.0, drift: 100e-6 });
    let mut last = link.guest.conditions().elapsed;
    for frame in 0..3600 * 60 {
        if frame % 3000 == 0 {
            link.host.run(Command::set_speed([3.0, 2.0, 1.0, 2.0][frame / 3000 % 4]).unwrap());
        }
        link.frame();
        assert!(link.guest.conditions().elapsed >= last, "frame {frame}");
        last = link.guest.conditions().elapsed;
    }
    link.host.gm("time 03:00");
    link.run(0.31);
    assert!(link.guest.clock().ends_with("03:00"));
}

#[test]
fn a_client_frozen_for_five_minutes_recovers_with_no_burst() {
    let mut link = Link::joined(POOR);
    link.host.gm("cycle 100");
    link.run(20.0);
    let mut watcher = Watcher::new(&link.guest.conditions());
    link.frozen = true;
    link.run(200.0);
    link.host.gm("weather rain");
    link.run(100.0);
    link.frozen = false;
    let mut events = Vec::new();
    for _ in 0..30 {
        link.frame();
        watcher.poll(&link.guest.conditions(), |event| events.push(event));
    }
    assert_eq!(events.iter().filter(|event| matches!(event, Event::Day(_))).count(), 1);
    assert!(
        events.iter().filter(|event| matches!(event, Event::Phase(_))).count() <= 1 && events.len() <= 15,
        "{events:?}"
    );
    link.run(5.0);
    assert!(link.agrees() && link.heard.is_empty(), "{:?}", link.heard);
}

#[test]
fn only_a_granted_peer_commands_and_the_grant_ends_with_the_connection() {
    let mut link = Link::joined(PERFECT);
    let before = link.host.authority.state().clone();
    assert!(link.client.why_not_gm().unwrap().to_string().starts_with("only the server"));
    link.gm("weather rain");
    link.send(Command::skip(100.0).unwrap());
    link.server.handle_command(&mut link.host.authority, link.host.now, PEER, "time night".parse()).unwrap_err();
    link.run(0.2);
    assert_eq!(link.answers(), [Err("/gm: only the server, and those whom it has made GM, may change the sky"); 3]);
    assert!(link.agrees() && *link.host.authority.state() == before);

    link.server.access_mut().gms.insert(PEER);
    link.gm("time night");
    link.run(0.2);
    assert_eq!((link.answers()[3], link.client.why_not_gm()), (Ok("Day 0, 01:24, night, running at 1x"), None));
    let last = link.logged.last().unwrap();
    assert_eq!((last.peer, last.command.to_string().as_str(), link.logged.len()), (PEER, "/gm time night", 4));

    link.server.handle_disconnect(PEER);
    link.run(3.0);
    assert!(link.agrees() && link.client.why_not_gm().is_some());
}

#[test]
fn on_a_lossy_link_each_command_is_answered_and_carried_out_once() {
    let mut link = Link::joined(POOR);
    link.quality.loss = 0.3;
    link.server.access_mut().gms.insert(PEER);
    link.host.gm("cycle pause");
    let start = link.host.conditions().elapsed;
    for _ in 0..200 {
        link.send(Command::skip(1.0).unwrap());
        link.run(0.4);
    }
    link.run(10.0);
    assert_eq!((link.answers().len(), link.answers().iter().flatten().count()), (200, 200));
    assert_eq!(link.host.conditions().elapsed - start, seconds(200.0));
}

#[test]
fn a_channel_for_members_shows_nothing_to_others_and_another_channel_is_not_answered() {
    let mut host = Sky::caravan();
    host.gm("time night");
    let mut link = Link::new(host, Sky::caravan(), PERFECT, 1);
    link.server.access_mut().members_only = true;
    link.server.access_mut().gms.insert(PEER);
    link.gm("time dusk");
    link.run(1.0);
    assert!(
        link.client.why_not_synced().unwrap().to_string().contains("for its members") && link.guest.phase() == "day"
    );
    assert!(link.answers()[0].unwrap_err().contains("for its members") && link.host.phase() == "night");
    link.server.access_mut().members.insert(PEER);
    link.run(0.2);
    assert!(link.agrees());
    link.server.access_mut().members.clear();
    link.host.gm("time dawn");
    link.run(0.2);
    assert!(!link.client.is_synced() && link.guest.phase() == "night");

    let mut link = Link::new(Sky::caravan(), Sky::caravan(), PERFECT, 1);
    link.server.set_channel(Channel::new("arena").unwrap());
    link.gm("time dusk");
    link.run(9.0);
    assert!(link.sent.iter().all(|&(to_server, _)| to_server));
    assert_eq!(link.answers(), [Err("/gm: the server did not answer")]);
}

#[test]
fn a_restarted_server_is_followed_and_a_silent_one_is_given_up() {
    let mut link = Link::joined(POOR);
    link.host.gm("time night").gm("cycle 7");
    link.run(30.0);
    link.restart_server();
    link.run(8.0);
    assert!(link.agrees() && link.guest.clock() == link.host.clock());

    link.quality.loss = 1.0;
    let before = link.guest.conditions().elapsed;
    link.run(30.0);
    assert!(!link.client.is_synced() && ((link.guest.conditions().elapsed - before).seconds() - 30.0).abs() < 0.1);
}

#[test]
fn worlds_are_compared_by_meaning() {
    let fingerprint = |members: &str| load(patched("caravan", members).replace('\n', "\r\n")).unwrap().fingerprint();
    let same = r##""note": "Ours.", "look": { "phases": { "day": { "sky": "#f0f" } } }, "areas": { "clay_cut": { "mood": { "exposure": 2 } } },
        "weather": [{"id": "sandstorm"}, {"id": "rain"}, {"id": "overcast"}, {"id": "dust_haze"}, {"id": "clear"}],
        "weatherChange": { "weights": { "clear": 60, "dust_haze": 30, "overcast": 30, "rain": 20, "sandstorm": 10 } }"##;
    let caravan = Sky::caravan().world().fingerprint();
    assert_eq!(fingerprint(same), caravan);
    for (members, part) in [
        (r#""clock": { "dayLengthMinutes": 60 }"#, "clock"),
        (r#""clock": { "dawnStartsAt": "06:00" }"#, "phases"),
        (r#""weatherChange": { "minHoldMinutes": 5 }"#, "weather"),
        (r#""weatherEffects": { "rain": { "windSpeed": 3 } }"#, "weather"),
        (r#""areaWeather": { "clay_cut": ["rain"] }"#, "areas"),
        (r#""planet": { "moons": { "m": {} } }"#, "planet"),
    ] {
        assert_eq!(fingerprint(members).differences(&caravan).next(), Some(part));
    }
}

#[test]
fn a_new_seed_reaches_the_client_and_a_new_world_is_reported_until_it_is_loaded() {
    let mut link = Link::joined(PERFECT);
    link.host.run(Command::SetSeed(i64::MAX));
    link.run(0.1);
    assert!(link.agrees() && link.guest.authority.state().seed() == i64::MAX);

    let other = std::sync::Arc::new(load(patched("caravan", r#""areas": { "new": {} }"#)).unwrap());
    link.host.authority.replace_world(link.host.now, other.clone());
    link.host.gm("weather rain new");
    link.run(5.0);
    let reason = "the server's world differs from this one in its areas; load the same world on both";
    let mismatch = Mismatch::World { parts: vec!["areas"] };
    assert_eq!(mismatch.to_string(), reason);
    assert_eq!(link.heard, [ClientEvent::Mismatch(mismatch)]);
    link.guest.authority.replace_world(link.guest.now, other);
    link.frame();
    assert!(link.agrees() && link.guest.weather("new") == "rain");
}

#[test]
fn another_version_of_the_protocol_is_named() {
    let mut link = Link::new(Sky::caravan(), Sky::caravan(), Quality { loss: 1.0, ..PERFECT }, 1);
    link.frame();
    let mut hello = link.sent[0].1.clone();
    hello[6] = 9;
    link.deliver(true, &hello);
    let mut reply = link.sent[1].1.clone();
    *reply.last_mut().unwrap() = 9;
    link.deliver(false, &reply);
    let mismatch = Mismatch::Version { server_version: 9 };
    assert!(mismatch.to_string().starts_with("the server speaks version 9"));
    assert_eq!(link.heard, [ClientEvent::Mismatch(mismatch)]);
}

/// The bytes follow docs/protocol.md by hand. If they change, so must `net::VERSION`.
#[test]
fn the_wire_format_is_the_documented_one() {
    let tag = (sky_core::world::weather::slot_hash(0, "", 0) as u32).to_le_bytes();
    assert_eq!(tag, [0xd7, 0x00, 0x77, 0x73]);
    let mut link = Link::new(Sky::caravan(), Sky::caravan(), PERFECT, 1);
    link.client = Client::new(Channel::default(), 300, seconds(5.0), Nanos::ZERO);
    link.gm("time 01:00");
    link.run(0.3);
    let first = |kind: u8| {
        link.sent.iter().find(|(_, bytes)| bytes[..6] == [&[0xf5, kind], &tag[..]].concat()).unwrap().1[6..].to_vec()
    };
    assert_eq!(first(0xd0), [4, 0xac, 2, 44, 0]);
    assert_eq!(first(0xd1), [45, 1]);
    assert_eq!(first(0xd2), [0xac, 2, 1, 1, 0, 0x80, 0x80, 0xc5, 0x8b, 0xc6, 0xd1, 1]);
    assert_eq!((first(0xd9).len(), first(0xd9)[0]), (5, 45));
    assert_eq!(first(0xdb)[..5], [0xac, 2, 1, 1, 44]);
    assert_eq!(first(0xdc)[..5], [0xac, 2, 1, 1, 1]);
}

#[test]
fn servers_anchored_to_unix_time_agree_without_traffic_until_a_command_and_again_after_a_reset() {
    let anchored = patched("earth", r#""clock": { "unixAnchor": 1800000000 }"#);
    let (mut old, mut new) = (Sky::new(&anchored), Sky::new(&anchored));
    let at = |sky: &mut Sky, unix: f64| {
        sky.authority.follow_system_time(sky.now, seconds(unix));
        let conditions = sky.conditions();
        (sky.clock(), sky.weather("").to_owned(), conditions.cloud_drift().metres_at(conditions.elapsed))
    };
    at(&mut old, 1_799_990_000.0);
    old.wait(10_000.0 + 36_150.0);
    let agreed = at(&mut new, 1_800_036_150.0);
    assert_eq!((at(&mut old, 1_800_036_150.0), agreed.0.as_str()), (agreed.clone(), "10 10:00"));

    old.gm("weather snow").gm("cycle run");
    assert!(old.authority.state().follows_unix());
    old.run(Command::skip_hours(5.0).unwrap());
    assert_eq!(at(&mut old, 1_800_036_150.0).0, "10 15:00");
    assert_eq!(at(old.gm("reset"), 1_800_036_150.0), agreed);
}

#[test]
fn a_server_whose_time_was_set_back_still_sends_updates() {
    let mut link = Link::joined(PERFECT);
    link.server.handle_tick(&link.host.gm("time dusk").authority, seconds(3600.0));
    link.host.gm("time night");
    link.run(0.5);
    assert!(link.agrees());
}

#[test]
fn on_day_400_a_client_that_saw_the_wind_change_has_its_clouds_where_a_later_one_does() {
    let mut host = Sky::shipped("earth");
    host.gm("weather fog").wait(400.0 * 3600.0);
    let mut first = Link::new(host, Sky::shipped("earth"), POOR, 1);
    first.run(10.0);
    let before = first.guest.presenter("").drift_metres();
    first.host.gm("weather wind");
    first.run(20.0);
    first.host.gm("cycle pause");
    first.run(5.0);
    let mut second = Link::new(first.host, Sky::shipped("earth"), POOR, 2);
    second.run(10.0);
    let metres = [first.guest, second.guest].map(|guest| guest.presenter("").drift_metres() - before);
    assert!((metres[0] - 400.0).abs() < 1.0 && (metres[0] - metres[1]).abs() < 0.01, "{metres:?}");
}

#[test]
fn only_a_gm_who_may_see_the_channel_may_command_it() {
    let access = Access { members_only: true, members: [2, 3].into(), gms: [3, 4].into() };
    assert_eq!([1, 2, 3, 4].map(|peer| access.may_command(peer)), [false, false, true, false]);
}

#[test]
fn a_clock_that_is_half_a_second_out_closes_the_gap_at_a_quarter_of_its_pace_at_most() {
    let mut link = Link::joined(PERFECT);
    link.host_origin += 0.5;
    let paces: Vec<f64> = (0..600)
        .map(|_| {
            let before = link.guest.now;
            link.frame();
            (link.guest.now - before).seconds() * 60.0
        })
        .collect();
    assert!(paces.iter().all(|pace| (0.749..1.251).contains(pace)) && link.agrees(), "{paces:?}");
}
