use proptest::prelude::*;
use sky_core::model::astronomy::SiteError;
use sky_core::model::calendar::DateError;
use sky_core::shared::command::Quantity;
use sky_core::{Command, Nanos, Refusal};

use crate::fixture::*;

#[test]
fn the_prefix_case_and_spaces_do_not_matter() {
    let plain: Command = "/gm weather rain old_orchard".parse().unwrap();
    for typed in ["weather rain old_orchard", "  /GM   Weather\tRAIN Old_Orchard \r\n"] {
        assert_eq!(typed.parse(), Ok(plain.clone()));
    }
    assert_eq!("cycle 60X".parse::<Command>(), "cycle 60".parse());
    assert_eq!("time 5:00".parse(), Command::set_time_of_day(5.0));
}

#[test]
fn a_bad_command_names_the_place_the_cause_and_the_choices_and_changes_nothing() {
    let mut sky = Sky::caravan();
    let before = sky.authority.state().clone();
    for (typed, expected) in [
        ("/gm tme day", r#"/gm: there is no command "tme" (did you mean "time"?); choose from time, cycle, weather"#),
        (
            "time noon",
            r#"/gm time: there is no phase "noon"; choose from dawn, day, dusk, night, or give a time as HH:MM"#,
        ),
        ("time 24:01", r#"/gm time: "24:01" is not a time; write a time as HH:MM, from 00:00 to 24:00"#),
        ("time 7:5", r#"/gm time: "7:5" is not a time"#),
        ("time", "/gm time: write it as /gm time <phase|HH:MM>"),
        ("cycle nan", r#"/gm cycle: "nan" is not a speed; give run, pause, or a number above 0"#),
        ("cycle inf", r#"/gm cycle: "inf" is not a speed"#),
        ("cycle -2", r#"/gm cycle: "-2" is not a speed"#),
        (
            "weather rian",
            r#"/gm weather: there is no weather state "rian" (did you mean "rain"?); choose from clear, "#,
        ),
        ("weather rain moon", r#"/gm weather: there is no area "moon"; choose from amber_gate, ashroot_grove"#),
        (&"x".repeat(5000), "/gm: the line is 5000 bytes long; the limit is 1024"),
    ] {
        let refusal = sky.try_gm(typed).unwrap_err();
        assert!(refusal.starts_with(expected), "{refusal}");
        assert_eq!(*sky.authority.state(), before);
    }
}

#[test]
fn typed_setters_refuse_what_is_not_a_number_in_range() {
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, -1.0, 1e300] {
        let commands = [
            Command::set_time_of_day(bad),
            Command::skip(bad),
            Command::skip_hours(bad),
            Command::skip_to(bad),
            Command::set_speed(bad),
            Command::set_day_length(bad),
            Command::force_weather("rain", "", bad, 0.0),
            Command::force_weather("rain", "", 0.0, bad),
        ];
        assert!(commands.iter().all(Result::is_err), "{bad}: {commands:?}");
    }
}

#[test]
fn status_and_help_tell_what_is_so() {
    let mut sky = Sky::caravan();
    let status = sky.gm("weather rain clay_cut").try_gm("status").unwrap();
    assert!(
        status.starts_with("Day 0, 09:00, day, running at 1x\n2026-03-30, spring\nOutside the areas: clear (auto)\n"),
        "{status}"
    );
    assert!(status.contains("\nclay_cut: rain (forced)\n"), "{status}");
    assert!(sky.try_gm("/gm").unwrap().contains("/gm cycle <run|pause|N>"));
}

fn extreme() -> impl Strategy<Value = f64> {
    prop_oneof![
        0.0..30.0,
        (-6.0..16.0).prop_map(|power| 10_f64.powf(power)),
        Just(1e15),
        Just(1e9),
        Just(1e6),
        Just(0.001)
    ]
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn typed_text_is_carried_out_or_changes_nothing(
        text in "(/gm )?(time|cycle|weather|reset|\\PC{0,4}) (\\PC{0,6}|[0-9:.+x-]{1,6}|rain|dusk)( \\PC{0,4})?"
    ) {
        let mut sky = Sky::caravan();
        let before = sky.authority.state().clone();
        prop_assert!(sky.try_gm(&text).is_ok() || *sky.authority.state() == before);
    }

    #[test]
    fn extreme_commands_leave_a_sane_sky(steps in prop::collection::vec((0..8, extreme(), extreme()), 1..24)) {
        let mut sky = Sky::caravan();
        for (kind, a, b) in steps {
            let command = match kind {
                0 => Command::set_time_of_day(a),
                1 => Command::skip(a),
                2 => Command::skip_hours(a),
                3 => Command::skip_to(a),
                4 => Command::set_speed(a),
                5 => Command::set_day_length(a),
                6 => Command::force_weather("rain", "", a, b),
                _ => Ok(Command::Reset),
            };
            command.and_then(|command| sky.authority.execute(sky.now, &command)).ok();
            sky.wait(b);
            prop_assert!((0.0..24.0).contains(&sky.conditions().moment().time.hours()));
            prop_assert!(sky.frame("").ambient.is_finite());
            sky_core::shared::events::Watcher::new(&sky.conditions());
        }
    }
}

#[test]
fn a_refusal_can_be_matched_by_its_cause() {
    let mut sky = Sky::shipped("city");
    let mut refusal = |command: Result<Command, Refusal>| {
        command.and_then(|command| sky.authority.execute(Nanos::ZERO, &command)).unwrap_err()
    };
    assert!(matches!(refusal("wether rain".parse()), Refusal::UnknownCommand(_)));
    assert!(matches!(refusal("time".parse()), Refusal::WrongArguments { verb: "time", .. }));
    assert!(matches!(refusal("weather rain nowhere".parse()), Refusal::UnknownArea(name) if name.typed == "nowhere"));
    let Refusal::UnknownWeather(name) = refusal("weather rian".parse()) else { panic!("another refusal") };
    assert_eq!(name.likeliest.as_deref(), Some("rain"));
    assert_eq!(refusal("time 25:00".parse()), Refusal::NotATime("25:00".to_owned()));
    assert_eq!(refusal("date 3-2-7".parse()), Refusal::NoSuchDate(DateError::Day { month: 2, day: 7, days: 6 }));
    assert!(matches!(refusal(Command::skip_to(25.0)), Refusal::BadNumber { expected: Quantity::Hour, .. }));
    assert_eq!(refusal(Ok(Command::Skip(Nanos(-1)))), Refusal::OutOfRange);
    let site = Command::SetSite { latitude_deg: Some(91.0), longitude_deg: None, date: None };
    assert_eq!(refusal(Ok(site)), Refusal::BadSite(SiteError::Latitude(91.0)));
}
