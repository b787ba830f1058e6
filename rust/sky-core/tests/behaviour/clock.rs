use proptest::prelude::*;
use sky_core::shared::events::{Event, Watcher};
use sky_core::{Command, Nanos};

use crate::fixture::*;

#[test]
fn a_world_starts_at_nine_on_day_zero_and_a_day_takes_two_hours() {
    let mut sky = Sky::caravan();
    assert_eq!(sky.clock(), "0 09:00");
    sky.wait(7200.0 + 300.0);
    assert_eq!(sky.clock(), "1 10:00");
}

#[test]
fn phases_turn_on_the_contract_minutes() {
    let mut sky = Sky::caravan();
    for (last, first, from, to) in [
        ("04:59", "05:00", "night", "dawn"),
        ("07:23", "07:24", "dawn", "day"),
        ("19:23", "19:24", "day", "dusk"),
        ("21:47", "21:48", "dusk", "night"),
    ] {
        assert_eq!(sky.gm(&format!("time {last}")).phase(), from);
        assert_eq!(sky.gm(&format!("time {first}")).phase(), to);
        assert_eq!(sky.conditions().is_night(), to == "night");
    }
}

#[test]
fn a_phase_jump_lands_mid_phase_and_keeps_the_date() {
    let mut sky = Sky::caravan();
    sky.wait(3.0 * 7200.0);
    for (phase, clock) in [("night", "3 01:24"), ("dawn", "3 06:12"), ("day", "3 13:24"), ("dusk", "3 20:36")] {
        assert_eq!(sky.gm(&format!("/gm time {phase}")).clock(), clock);
    }
    assert_eq!(sky.gm("time 24:00").clock(), "4 00:00");
    assert_eq!(sky.conditions().elapsed, seconds(3.0 * 7200.0));
}

#[test]
fn pausing_keeps_the_speed() {
    let mut sky = Sky::caravan();
    sky.gm("cycle 60x").gm("cycle pause").wait(100.0);
    assert_eq!(sky.clock(), "0 09:00");
    sky.gm("cycle run").wait(5.0);
    assert_eq!(sky.clock(), "0 10:00");
}

#[test]
fn the_clock_is_exact_after_a_century_at_high_speed() {
    let century = 100 * 365 * 86_400;
    let mut sky = Sky::caravan();
    sky.gm("cycle 3600.5").now = Nanos(century * 1_000_000_000 + 2);
    assert_eq!(sky.conditions().elapsed, Nanos(century * 3_600_500_000_000 + 7201));
}

#[test]
fn skips_move_elapsed_time_even_while_paused() {
    let mut sky = Sky::caravan();
    sky.gm("cycle pause").run(Command::skip(600.0).unwrap());
    assert_eq!(sky.clock(), "0 11:00");
    sky.run(Command::skip_hours(25.5).unwrap());
    assert_eq!(sky.clock(), "1 12:30");
    sky.run(Command::skip_to(6.0).unwrap());
    assert_eq!(sky.clock(), "2 06:00");
    sky.run(Command::skip_to(6.0).unwrap());
    assert_eq!(sky.clock(), "3 06:00");
    assert_eq!(sky.conditions().elapsed, seconds(69.0 * 300.0));
}

#[test]
fn another_day_length_or_world_keeps_the_day_and_time() {
    let mut sky = Sky::caravan();
    sky.wait(5.0 * 7200.0 + 150.0);
    let short = load(patched("caravan", r#""clock": { "dayLengthMinutes": 7 }"#)).unwrap();
    sky.authority.replace_world(sky.now, short.into());
    assert_eq!(sky.clock(), "5 09:30");
    sky.run(Command::set_day_length(24.0).unwrap());
    assert_eq!(sky.clock(), "5 09:30");
    sky.wait(60.0);
    assert_eq!(sky.clock(), "5 10:30");
}

#[test]
fn reset_undoes_jumps_speed_and_forces() {
    let mut sky = Sky::caravan();
    sky.wait(300.0);
    sky.gm("time night").gm("cycle 9").gm("cycle pause").gm("weather rain amber_gate").gm("reset");
    assert_eq!(sky.conditions().describe_clock(), "Day 0, 10:00, day, running at 1x");
    assert_eq!(sky.amount_of("rain", "amber_gate"), 0.0);
}

#[test]
fn a_long_skip_reports_each_difference_once() {
    let mut sky = Sky::caravan();
    sky.gm("weather clear");
    let mut watcher = Watcher::new(&sky.conditions());
    sky.run(Command::skip_hours(24.0 * 10.0 + 14.0).unwrap());
    let mut events = Vec::new();
    watcher.poll(&sky.conditions(), |event| events.push(event));
    watcher.poll(&sky.conditions(), |event| events.push(event));
    assert_eq!(events, [Event::Day(10), Event::Phase(sky.world().rules.phases.get("night").unwrap())]);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn any_minute_can_be_reached_on_any_day_length(minutes in 0.001..5000.0, hour in 0..24, minute in 0..60) {
        let mut sky = Sky::caravan();
        sky.run(Command::set_day_length(minutes).unwrap());
        let time = format!("{hour:02}:{minute:02}");
        prop_assert_eq!(sky.gm(&format!("time {time}")).clock(), format!("0 {time}"));
    }

    #[test]
    fn events_keep_a_listener_in_step_with_the_getters(steps in prop::collection::vec(0.0..400.0, 200)) {
        let mut sky = Sky::caravan();
        let area = sky.area("saltway_flats");
        sky.run(Command::force_weather("rain", "saltway_flats", 0.0, 777.0).unwrap());
        let now = |sky: &Sky| (sky.conditions().moment().day, sky.conditions().phase(), sky.conditions().weather(area));
        let (mut watcher, mut heard) = (Watcher::new(&sky.conditions()), now(&sky));
        for step in steps {
            sky.wait(step);
            watcher.poll(&sky.conditions(), |event| match event {
                Event::Day(day) => heard.0 = day,
                Event::Phase(phase) => heard.1 = phase,
                Event::Weather(changed, weather) if changed == area => heard.2 = Some(weather),
                _ => {}
            });
            prop_assert_eq!(heard, now(&sky));
        }
    }
}

#[test]
fn a_client_that_is_behind_a_change_of_speed_waits_there_and_does_not_run_back() {
    let mut sky = Sky::caravan();
    sky.wait(100.0);
    sky.gm("cycle 60").wait(-0.05);
    assert_eq!(sky.conditions().elapsed, seconds(100.0));
}
