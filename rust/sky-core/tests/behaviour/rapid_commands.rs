//! A client that gives commands in every frame, as a tween or a slider does.

use glam::Vec3;
use proptest::prelude::*;
use sky_core::model::astronomy::Site;
use sky_core::{Command, Speed};

use crate::fixture::*;
use crate::link::*;

/// Its jitter reorders packets.
const BAD: Quality = Quality { delay: 0.2, jitter: 0.15, loss: 0.2, drift: 100e-6 };

fn gm_link(quality: Quality, frames_per_second: u32) -> Link {
    let mut link = Link::joined(PERFECT);
    link.server.access_mut().gms.insert(PEER);
    link.quality = quality;
    link.frame_seconds = 1.0 / f64::from(frames_per_second);
    link
}

fn latitude(degrees: f64) -> Command {
    Command::SetSite { latitude_deg: Some(degrees), longitude_deg: None, date: None }
}

fn longitude(degrees: f64) -> Command {
    Command::SetSite { latitude_deg: None, longitude_deg: Some(degrees), date: None }
}

/// Gives the commands for each frame, with a progress that ends at 1, and returns how many there were.
fn tween(link: &mut Link, seconds: f64, commands: impl Fn(usize, f64) -> Vec<Command>) -> usize {
    let frames = (seconds / link.frame_seconds).round() as usize;
    let mut given = 0;
    for frame in 1..=frames {
        for command in commands(frame, frame as f64 / frames as f64) {
            link.send(command);
            link.tick_client();
            given += 1;
        }
        link.frame();
    }
    given
}

fn assert_all_accepted(link: &Link, given: usize) {
    let answers = link.answers();
    assert_eq!((answers.len(), answers.iter().find(|answer| answer.is_err())), (given, None));
}

#[test]
fn a_tween_of_the_speed_ends_at_its_last_value_at_once() {
    for frames_per_second in [60, 144, 240] {
        let mut link = gm_link(PERFECT, frames_per_second);
        let given = tween(&mut link, 4.0, |_, progress| vec![Command::set_speed(1.0 + 9.0 * progress).unwrap()]);
        link.run(0.12);
        assert_eq!(link.host.authority.state().clock().speed().factor(), 10.0);
        assert_all_accepted(&link, given);
    }
}

#[test]
fn every_shared_value_can_be_set_in_every_frame_over_any_link() {
    for (quality, frames_per_second, wait) in [(PERFECT, 240, 0.15), (POOR, 60, 1.0), (POOR, 240, 1.0), (BAD, 144, 3.0)]
    {
        let mut link = gm_link(quality, frames_per_second);
        link.sent.clear();
        let given = tween(&mut link, 20.0, |frame, progress| {
            vec![
                Command::set_speed(10.0 * progress).unwrap(),
                Command::set_time_of_day(18.0 * progress).unwrap(),
                latitude(60.0 * progress),
                Command::SetSeed((1000.0 * progress) as i64),
                if frame % 2 == 0 { Command::Pause } else { Command::Run(None) },
                longitude(-120.0 * progress),
                Command::set_day_length(10.0 + 14.0 * progress).unwrap(),
            ]
        });
        let count = |kind: u8| link.sent.iter().filter(|(_, bytes)| bytes[1] == kind).count();
        let (pings, orders) = (count(0xd1), count(0xd2));
        assert!(pings >= 40 && pings + orders < 20 * 30, "{pings} pings and {orders} orders");

        link.run(wait);
        let state = link.host.authority.state();
        assert_eq!((state.clock().speed().factor(), state.clock().is_paused()), (10.0, true));
        assert_eq!((state.site().latitude_deg, state.site().longitude_deg), (60.0, -120.0));
        assert_eq!((state.seed(), state.day_length()), (1000, Some(seconds(24.0 * 60.0))));
        assert_eq!(link.host.clock(), "0 18:00");
        link.run(6.0);
        assert_all_accepted(&link, given);
        assert!(link.agrees() && link.heard.len() == given);
    }
}

#[test]
fn skips_jumps_of_days_and_strikes_in_every_frame_all_count() {
    for quality in [PERFECT, BAD] {
        let mut link = gm_link(quality, 240);
        link.host.gm("cycle pause");
        let start = link.host.conditions().elapsed;
        let mut given = tween(&mut link, 10.0, |frame, _| {
            let strike = (frame % 4 == 0).then_some(Command::Strike(Vec3::X));
            [Command::skip(0.25).unwrap()].into_iter().chain(strike).collect()
        });
        given += tween(&mut link, 5.0, |_, _| vec![Command::JumpDays(1)]);
        link.run(6.0);
        assert_all_accepted(&link, given);
        assert_eq!(link.host.conditions().elapsed - start, seconds(600.0));
        assert_eq!(link.host.conditions().moment().day, 1200);
        assert_eq!(link.logged.iter().filter(|event| matches!(event.command, Command::Strike(_))).count(), 600);
    }
}

#[test]
fn commands_that_cannot_be_merged_are_carried_out_and_answered_in_order() {
    let mut link = gm_link(BAD, 60);
    let commands: Vec<_> = (0..400).map(|metres| Command::Strike(Vec3::X * metres as f32)).collect();
    commands.iter().for_each(|command| link.send(command.clone()));
    link.run(8.0);
    assert!(link.logged.iter().map(|event| &event.command).eq(&commands));
    let expected = (0..400).map(|metres| format!("Lightning at [{metres}, 0, 0]"));
    assert!(link.answers().into_iter().map(Result::unwrap).eq(expected));
}

#[test]
fn a_replaced_command_gets_its_replacements_answer_and_a_bad_one_replaces_nothing() {
    let mut link = gm_link(PERFECT, 60);
    link.gm("time 01:00");
    link.gm("time 02:00");
    link.send(latitude(89.0));
    link.send(latitude(91.0));
    link.run(0.1);
    let answers = link.answers();
    assert!(
        matches!(answers[..], [Ok(first), Ok(second), Ok(_), Err(_)] if first == second && first.contains("02:00"))
    );
    assert_eq!(link.host.authority.state().site().latitude_deg, 89.0);
}

fn any_command() -> impl Strategy<Value = Command> {
    let typed = "time 06:00, time 18:00, time 24:00, time dusk, time night, time never, cycle pause, cycle run, cycle 3, \
        weather rain, weather snow, weather auto, date +40, date -3, date 2027-01-05, date 2027-02-30, season winter, reset";
    let mut commands: Vec<Command> = typed.split(", ").map(|text| text.parse().unwrap()).collect();
    commands.extend([
        Command::SetSpeed(Speed::STOPPED),
        Command::Run(Some(Speed::STOPPED)),
        Command::set_speed(5.0).unwrap(),
        Command::skip(900.0).unwrap(),
        Command::skip_hours(7.0).unwrap(),
        Command::skip_to(11.0).unwrap(),
        Command::set_day_length(24.0).unwrap(),
        Command::set_day_length(48.0).unwrap(),
        Command::force_weather("fog", "", 0.0, 600.0).unwrap(),
        Command::SetSeed(1),
        Command::SetSeed(2),
        latitude(-50.0),
        latitude(200.0),
        longitude(100.0),
        Command::from(Site {
            latitude_deg: 10.0,
            longitude_deg: 20.0,
            date: "2030-08-01".parse().unwrap(),
            utc_offset: None,
        }),
    ]);
    prop::sample::select(commands)
}

/// Long runs of a few commands, so that most of them meet another that they could be merged with.
fn any_flurry() -> impl Strategy<Value = Vec<Command>> {
    prop::collection::vec(any_command(), 2..7)
        .prop_flat_map(|few| prop::collection::vec(prop::sample::select(few), 2..12))
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn merged_commands_leave_the_sky_that_they_would_one_by_one(commands in any_flurry()) {
        let mut link = Link::new(Sky::shipped("earth"), Sky::shipped("earth"), PERFECT, 1);
        link.server.access_mut().gms.insert(PEER);
        link.run(0.1);
        link.host.gm("time 09:00");
        let mut reference = Sky { authority: link.host.authority.clone(), now: link.host.now };
        for command in &commands {
            reference.authority.execute(reference.now, command).ok();
            link.send(command.clone());
        }
        link.tick_client();
        let order = link.sent.last().unwrap().1.clone();
        link.deliver(true, &order);

        let settings = |sky: &Sky| {
            let state = sky.authority.state();
            (state.clock().speed(), state.clock().is_paused(), state.seed(), *state.site(), state.day_length())
        };
        let hours = |sky: &Sky| sky.conditions().moment().day as f64 * 24.0 + sky.conditions().moment().time.hours();
        prop_assert_eq!(settings(&link.host), settings(&reference));
        prop_assert!((hours(&link.host) - hours(&reference)).abs() < 1e-6);
        prop_assert!((link.host.conditions().elapsed - reference.conditions().elapsed).seconds().abs() < 1e-6);
        prop_assert_eq!(link.host.weather(""), reference.weather(""));
        link.run(0.1);
        prop_assert_eq!(link.answers().len(), commands.len());
    }
}
