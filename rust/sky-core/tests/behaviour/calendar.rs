use sky_core::Command;
use sky_core::base::color::luminance;

use crate::fixture::*;

fn today(sky: &Sky) -> String {
    sky.conditions().describe_date()
}

#[test]
fn the_citys_year_is_24_days_of_24_minutes_in_four_one_month_seasons() {
    let mut sky = Sky::shipped("city");
    let mut seen = Vec::new();
    for _ in 0..25 {
        let date = sky.conditions().date();
        seen.push((today(&sky), date.weekday, date.week(), date.display_day()));
        sky.wait(24.0 * 60.0);
    }
    assert_eq!(seen[0], ("1-01-01, spring".to_owned(), 1, 1, 1));
    assert_eq!(seen[5], ("1-01-06, spring".to_owned(), 3, 2, 26));
    assert_eq!(seen[9], ("1-02-04, summer".to_owned(), 1, 2, 16));
    assert_eq!(seen[23], ("1-04-06, winter".to_owned(), 3, 2, 26));
    assert_eq!(seen[24], ("2-01-01, spring".to_owned(), 1, 1, 1));
}

#[test]
fn the_citys_sun_follows_its_curve_and_its_fog_follows_the_sun() {
    let mut sky = Sky::shipped("city");
    let mut at = |weather: &str, share: f64| {
        sky.gm(&format!("weather {weather}")).run(Command::set_time_of_day(share * 24.0).unwrap());
        sky.frame("")
    };
    for (share, energy) in [(0.0, 0.1), (0.21, 0.1), (0.23, 0.55), (0.25, 1.0), (0.75, 1.0), (0.815, 0.55), (0.88, 0.1)]
    {
        assert!((at("clear", share).key.energy - energy).abs() < 1e-3, "at {share}");
    }
    let [morning, noon, evening] = [0.25, 0.545, 0.85].map(|share| at("clear", share).key.direction);
    assert!(morning.x > 0.9 && evening.x < -0.9 && (noon.y.asin().to_degrees() - 60.0).abs() < 0.01 && noon.z > 0.0);
    let clear = at("clear", 0.5);
    assert_eq!(clear.fog.color, clear.sky.horizon);
    let densities = ["clear", "fog", "rain", "snow"].map(|weather| at(weather, 0.5).fog.density);
    assert!(densities.is_sorted_by(|a, b| a < b));

    let mut cloudless = Sky::new(&patched("city", r#""look": { "clouds": null, "sunArc": null }"#));
    let mut fog_at = |time: &str| cloudless.gm("weather rain").gm(&format!("time {time}")).frame("").fog.color;
    assert!(fog_at("12:00").abs_diff_eq(hex(0x98a0a8), 1e-5) && fog_at("00:00").abs_diff_eq(hex(0x1a1e26), 1e-5));
    assert!((luminance(fog_at("19:33:36")) - luminance(hex(0x98a0a8) + hex(0x1a1e26)) / 2.0).abs() < 1e-4);
}

#[test]
fn the_real_calendar_has_leap_days_weekdays_and_seasons_by_hemisphere() {
    for (latitude, expected) in
        [(48.0, ["2028-02-29, winter", "2028-03-01, spring"]), (-34.0, ["2028-02-29, summer", "2028-03-01, autumn"])]
    {
        let mut sky = Sky::earth_at(latitude, 0.0, "2028-02-28");
        assert_eq!([(); 2].map(|()| today(sky.gm("time 24:00"))), expected);
        let date = sky.conditions().date();
        assert_eq!((date.weekday_name, date.month_name, date.day_of_year), ("Wednesday", "March", 61));
    }
}

#[test]
fn date_and_season_commands_keep_the_time_and_explain_what_is_wrong() {
    let mut sky = Sky::shipped("earth");
    assert_eq!(sky.try_gm("date 2026-12-24").unwrap(), "2026-12-24, winter");
    assert_eq!(sky.try_gm("date -30").unwrap(), "2026-11-24, autumn");
    assert_eq!(sky.try_gm("season Summer").unwrap(), "2027-06-01, summer");
    assert_eq!(sky.gm("date +3").try_gm("season summer").unwrap(), "2027-06-04, summer");
    assert!(sky.clock().ends_with(" 09:00") && sky.conditions().elapsed == seconds(0.0));
    assert!(sky.try_gm("date 2027-02-30").unwrap_err().contains("is not a date"));
    assert!(sky.try_gm("date 24.12.2026").unwrap_err().contains("as in 2026-12-24"));
    assert!(sky.try_gm("season monsoon").unwrap_err().contains("choose from spring, summer, autumn, winter"));

    let mut city = Sky::shipped("city");
    assert_eq!(city.gm("date 3-2-6").clock(), "59 09:00");
    assert_eq!(city.try_gm("date 3-2-7").unwrap_err(), "/gm date: month 2 has no day 7; give 1 to 6");
}

#[test]
fn the_sun_is_lowest_in_winter_in_any_kind_of_year_and_hemisphere() {
    let city_calendar = r#""calendar": { "daysInWeek": 3, "weeksInMonth": 2, "monthsInYear": 4, "monthsInSeason": 1 }"#;
    for world in [
        patched("earth", city_calendar),
        crate::climate::inline("earth", crate::climate::MILD),
        shipped("two_moons").to_owned(),
    ] {
        for latitude_deg in [45.0, -45.0] {
            let mut sky = Sky::new(&world);
            sky.run(Command::from(sky_core::model::astronomy::Site { latitude_deg, ..Default::default() }));
            let [winter, summer] = ["winter", "summer"].map(|season| {
                sky.gm("season spring").gm(&format!("season {season}")).gm("date +3").gm("time 12:00");
                sky.conditions().heavens().sun.altitude_deg()
            });
            assert!(winter < 30.0 && summer > 60.0, "{winter}° and {summer}° at {latitude_deg}");
        }
    }
}

#[test]
fn in_a_short_year_the_moon_keeps_its_real_phases() {
    let (mut real, mut short) =
        (Sky::shipped("earth"), Sky::new(&crate::climate::inline("earth", crate::climate::MILD)));
    for _ in 0..30 {
        let [real, short] =
            [&mut real, &mut short].map(|sky| sky.gm("date +1").conditions().heavens().moons[0].illumination);
        assert!((real - short).abs() < 1e-3);
    }
}

#[test]
fn the_season_blend_and_the_temperature_are_smooth_all_year() {
    for name in ["earth", "city", "mars"] {
        let mut sky = Sky::shipped(name);
        let winter = sky.gm("weather clear").world().rules.calendar.seasons.get("winter").unwrap();
        let reading = |sky: &Sky| {
            let blend = sky.conditions().season_blend();
            let wintry =
                f32::from(blend.from == winter) * (1.0 - blend.amount) + f32::from(blend.to == winter) * blend.amount;
            (wintry, sky.conditions().temperature(sky.area("")))
        };
        let (mut last, mut most) = (reading(&sky), 0.0_f32);
        for _ in 0..24 * 700 {
            sky.run(Command::skip_hours(1.0).unwrap());
            let now = reading(&sky);
            assert!(
                (now.0 - last.0).abs() < 0.012 && (now.1 - last.1).abs() < 1.3,
                "{name}: {last:?} to {now:?} on {}",
                today(&sky)
            );
            (last, most) = (now, most.max(now.0));
        }
        assert!(most > 0.999);
    }
}

#[test]
fn temperature_and_demand_follow_season_hour_area_and_weather() {
    let mut sky =
        Sky::new(&patched("city", r#""areas": { "peak": { "temperatureOffset": -10 } }, "dailyTemperatureSwing": 0"#));
    let demand = |sky: &Sky, area: &str| sky.conditions().demand(sky.area(area));
    let summer = demand(sky.gm("weather clear").gm("date 1-2-4").gm("time 00:00"), "");
    assert_eq!(
        (summer.temperature, summer.heating_demand, summer.cooling_demand, summer.traffic_speed),
        (27.0, 0.0, 5.0 / 16.0, 1.0)
    );
    assert_eq!([demand(&sky, "peak").temperature, demand(sky.gm("weather snow"), "").temperature], [17.0, 2.5]);
    let winter = demand(sky.gm("date 1-4-4"), "");
    assert_eq!(
        (winter.temperature, winter.heating_demand, winter.cooling_demand, winter.traffic_speed),
        (-5.0, 23.0 / 28.0, 0.0, 0.6)
    );

    let mut sky = Sky::new(&patched("earth", r#""latitudes": null"#));
    sky.gm("date 2026-07-16");
    let [afternoon, night] =
        ["15:00", "03:00"].map(|time| demand(sky.gm("weather clear").gm(&format!("time {time}")), "").temperature);
    assert!((afternoon - 28.0).abs() < 0.05 && (night - 20.0).abs() < 0.05);
}

#[test]
fn a_daily_curve_runs_straight_between_its_points_and_round_midnight() {
    let sky = Sky::new(&patched("city", r#""curves": { "bars": { "22:00": 1, "2:00": 0 }, "flat": { "12:00": 7 } }"#));
    let rules = &sky.world().rules;
    for (curve, time, value) in [
        ("commute", "08:00", 1.0),
        ("commute", "09:00", 0.65),
        ("bars", "01:00", 0.25),
        ("bars", "12:00", 0.5),
        ("flat", "03:00", 7.0),
    ] {
        assert!(
            (rules.curve(rules.curve_names.get(curve).unwrap()).at(time.parse().unwrap()) - value).abs() < 1e-9,
            "{curve} at {time}"
        );
    }
}

#[test]
fn wind_gusts_smoothly_around_its_speed_and_bearing() {
    let mut sky = Sky::shipped("city");
    sky.gm("weather rain");
    let winds: Vec<_> = (0..60_000).map(|_| (sky.wait(0.05), sky.conditions().wind(sky.area(""))).1).collect();
    let mean = winds.iter().sum::<glam::Vec3>() / winds.len() as f32;
    assert!(mean.distance(glam::Vec3::X * 10.0) < 0.4, "{mean}");
    assert!(
        winds.iter().any(|wind| wind.length() > 12.5) && winds.iter().all(|wind| (6.0..=14.0).contains(&wind.length()))
    );
    assert!(winds.windows(2).all(|pair| pair[0].distance(pair[1]) < 0.3));
}

#[test]
fn a_bad_calendar_is_explained() {
    for (members, expected) in [
        (r#""calendar": { "monthsInSeason": 3 }"#, "calendar.monthsInSeason: out_of_range: 4 months do not make"),
        (r#""calendar": { "dayNames": ["A"] }"#, "calendar.dayNames: out_of_range: has 1 names; give 3, or none"),
        (
            r#""seasons": { "wintr": {} }"#,
            r#"seasons.wintr: missing_reference: there is no season "wintr" (did you mean "winter"?)"#,
        ),
        (r#""curves": { "c": { "8am": 1 } }"#, "curves.c.8am: out_of_range"),
    ] {
        let problems = load(patched("city", members)).unwrap_err();
        assert!(problems[0].contains(expected), "{problems:?}");
    }
}

#[test]
fn months_have_their_own_lengths_and_a_season_may_start_in_the_middle_of_one() {
    let calendar =
        r#""calendar": { "monthLengths": [30, 5, 25], "seasonLengths": [10, 20, 10, 20], "seasonsStartOnDay": 8 }"#;
    let mut sky = Sky::new(&patched("earth", calendar));
    for (days, expected) in [
        (0, "1-01-01, winter"),
        (7, "1-01-08, spring"),
        (10, "1-01-18, summer"),
        (17, "1-02-05, summer"),
        (3, "1-03-03, autumn"),
        (23, "2-01-01, winter"),
    ] {
        assert_eq!(sky.try_gm(&format!("date +{days}")).unwrap(), expected);
    }
    assert!(sky.try_gm("date 1-02-06").unwrap_err().contains("give 1 to 5"));
    let mut at_noon = |date: &str| {
        (
            sky.gm("weather clear").gm("time 12:00").gm(date).conditions().heavens().sun.altitude_deg(),
            sky.temperature(""),
        )
    };
    let [winter, summer] = ["date 1-03-23", "date 1-01-28"].map(&mut at_noon);
    assert!(winter.0 < 28.0 && summer.0 > 72.0 && summer.1 > winter.1 + 10.0, "{winter:?} {summer:?}");

    let mut whole_months =
        Sky::new(&patched("earth", r#""calendar": { "monthLengths": [3, 9, 4, 1], "monthsInSeason": 1 }"#));
    assert_eq!(whole_months.try_gm("season autumn").unwrap(), "1-03-01, autumn");
}

#[test]
fn months_and_seasons_that_do_not_fit_are_named() {
    for (calendar, expected) in [
        (r#""monthLengths": [30, 0]"#, "monthLengths[1]: out_of_range"),
        (r#""monthLengths": [30, 30]"#, "monthsInSeason: out_of_range"),
        (r#""monthLengths": [30, 30], "seasonLengths": [20, 20]"#, "seasonLengths: out_of_range: they add up to 40"),
        (r#""seasonsStartOnDay": 337"#, "seasonsStartOnDay: out_of_range"),
        (r#""monthLengths": [9, 9, 9], "monthNames": ["One"]"#, "monthNames: out_of_range"),
    ] {
        let problems = load(patched("earth", &format!(r#""calendar": {{ {calendar} }}"#))).unwrap_err();
        assert!(problems[0].starts_with(&format!("w.json: calendar.{expected}")), "{problems:?}");
    }
}
