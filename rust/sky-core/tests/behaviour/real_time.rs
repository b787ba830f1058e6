use sky_core::model::astronomy::UtcOffset;
use sky_core::model::astronomy::almanac::{SunTimes, clock_reading, observe, sun_times};
use sky_core::shared::recurrence::Recurrence;
use sky_core::shared::schedule::Scheduler;
use sky_core::{Command, Refusal};

use crate::fixture::*;

/// 2027-01-10 at 20:30 UTC, which in Tokyo is 05:30 on the 11th.
const UNIX: f64 = 1_799_613_000.0;
const TOKYO: (f64, f64) = (35.68, 139.69);

fn tokyo(utc_offset: &str) -> Sky {
    let mut sky = Sky::earth_at(TOKYO.0, TOKYO.1, "2027-01-01");
    sky.run(Command::SetUtcOffset(UtcOffset::parse_optional(utc_offset).unwrap()));
    sky
}

fn follow(sky: &mut Sky, unix: f64) -> &mut Sky {
    sky.authority.follow_system_time(sky.now, seconds(unix));
    sky
}

#[test]
fn a_unix_time_gives_the_zones_reading_and_the_real_sun_whatever_the_zone() {
    let real = observe(UNIX as i64, TOKYO.0, TOKYO.1).unwrap();
    for (offset, clock) in [("+09:00", "10 05:30"), ("", "10 05:48"), ("-8", "9 12:30")] {
        let mut sky = tokyo(offset);
        sky.run(Command::set_unix_time(UNIX).unwrap());
        assert_eq!(sky.clock(), clock);
        assert!((sky.conditions().unix_time().seconds() - UNIX).abs() < 1e-6);
        assert!(
            (f64::from(sky.conditions().heavens().sun.altitude_deg()) - real.sun_altitude_deg).abs() < 0.02,
            "{offset}"
        );
    }
}

#[test]
fn a_unix_time_is_refused_in_milliseconds_or_in_an_invented_calendar() {
    for bad in [UNIX * 1000.0, f64::NAN] {
        assert!(Command::set_unix_time(bad).unwrap_err().to_string().contains("not milliseconds"));
    }
    let mut city = Sky::shipped("city");
    assert_eq!(city.authority.execute(city.now, &Command::set_unix_time(UNIX).unwrap()), Err(Refusal::NoRealCalendar));
}

#[test]
fn an_offset_is_read_as_people_write_it() {
    for (typed, meant) in [
        ("+05:30", "+05:30"),
        ("5.75", "+05:45"),
        (" utc−3:30 ", "-03:30"),
        ("GMT", "+00:00"),
        ("-0:30", "-00:30"),
        ("14", "+14:00"),
    ] {
        assert_eq!(typed.parse::<UtcOffset>().unwrap().to_string(), meant);
    }
    for bad in ["15", "+0530", "3600", "1:5", "Europe/Oslo", "nan", "1e99"] {
        assert!(bad.parse::<UtcOffset>().unwrap_err().to_string().contains("+01:00"), "{bad}");
    }
}

#[test]
fn in_real_time_two_machines_agree_on_the_hour_and_the_weather_and_a_second_takes_a_second() {
    let [mut early, mut late] = [0.0, 777.0].map(|wait| {
        let mut sky = tokyo("+9");
        sky.wait(wait);
        sky.run(Command::SetRealTime(true));
        sky
    });
    follow(&mut early, UNIX - 5400.0).wait(5400.0);
    follow(&mut late, UNIX);
    for sky in [&early, &late] {
        assert_eq!(
            (sky.clock().as_str(), sky.conditions().describe_date().as_str()),
            ("10 05:30", "2027-01-11, winter")
        );
    }
    assert_eq!((early.weather(""), early.temperature("")), (late.weather(""), late.temperature("")));
}

#[test]
fn real_time_survives_a_save_gives_way_to_a_jump_and_comes_back_with_a_reset() {
    let mut sky = tokyo("+9");
    sky.run(Command::SetRealTime(true));
    let save = follow(&mut sky, UNIX).authority.save(seconds(0.0));
    let mut sky = Sky::shipped("earth");
    assert_eq!(sky.authority.load(sky.now, &save), Ok(Vec::new()));
    assert_eq!(follow(&mut sky, UNIX + 86_400.0).clock(), "11 05:30");
    assert_eq!(follow(sky.gm("time 12:00"), UNIX + 86_460.0).clock(), "11 12:00");
    assert_eq!(follow(sky.gm("reset"), UNIX + 86_460.0).clock(), "11 05:31");
    sky.run(Command::SetRealTime(false));
    sky.wait(150.0);
    assert_eq!(follow(&mut sky, UNIX).clock(), "11 06:31");
}

#[test]
fn when_the_clocks_change_in_real_time_a_daily_schedule_is_paid_once() {
    for (offset, time) in [("+8", "05:00"), ("+10", "06:00")] {
        let (mut sky, mut scheduler) = (tokyo("+9"), Scheduler::default());
        sky.run(Command::SetRealTime(true));
        scheduler.insert(
            0,
            "wage",
            Recurrence::Daily(time.parse().unwrap()),
            &follow(&mut sky, UNIX - 7200.0).conditions(),
        );
        let mut paid = 0;
        for minute in -120..240 {
            if minute == 0 {
                sky.run(Command::SetUtcOffset(offset.parse().ok()));
            }
            scheduler.poll(&follow(&mut sky, UNIX + f64::from(minute) * 60.0).conditions());
            paid += scheduler.take_due().map_or(0, |(_, count)| count);
            sky.wait(60.0);
        }
        assert_eq!(paid, 1, "{offset}");
    }
}

#[test]
fn weather_that_was_forced_ahead_of_real_time_still_holds_on_returning_to_it() {
    let mut sky = tokyo("+9");
    sky.run(Command::SetRealTime(true));
    follow(&mut sky, UNIX).run(Command::SetRealTime(false));
    sky.run(Command::skip(30_000.0).unwrap());
    sky.gm("time 06:00").gm("weather sandstorm").run(Command::SetRealTime(true));
    assert_eq!(follow(&mut sky, UNIX).weather(""), "sandstorm");
    let next = sky.conditions().timeline(sky.area("")).forecast(sky.conditions().elapsed).next().unwrap();
    sky.wait(600.0);
    assert_eq!((sky.conditions().elapsed, sky.temperature("")), (next.starts_at, next.temperature));
}

/// Kiritimati's clocks are a day ahead of its sun, so its day is not the solar one.
#[test]
fn sun_times_are_for_the_zones_own_day() {
    let (latitude, longitude, zone) = (1.87, -157.4, "+14".parse().ok());
    let just_after_midnight = UNIX as i64 - (10 * 60 + 20) * 60;
    assert_eq!(clock_reading(just_after_midnight, longitude, zone).to_string(), "00:10");
    let sunrise = |zone| match sun_times(just_after_midnight, latitude, longitude, zone).unwrap() {
        SunTimes::Crosses { sunrise, .. } => sunrise.unwrap(),
        other => panic!("{other:?}"),
    };
    assert!(sunrise(None) < just_after_midnight && sunrise(zone) > just_after_midnight);
    assert!((6.4..6.8).contains(&clock_reading(sunrise(zone), longitude, zone).hours()));
}
