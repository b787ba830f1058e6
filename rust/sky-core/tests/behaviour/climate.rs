use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::{Value, json};
use sky_core::load::ClimateSource;
use sky_core::{Authority, Command, Nanos, World};

use crate::fixture::*;

pub const MILD: &str = include_str!("../../../../data/climates/mild.json");

pub const MONSOON: &str = r#"{ "kind": "climate", "id": "a:b", "day_ticks": 9000, "weather_period_ticks": 900,
    "seasons": [{ "season": "core:monsoon", "days": 3, "weather_weights": [{ "weather": "core:rain", "weight": 1 }] }] }"#;

pub fn inline(base: &str, climate: &str) -> String {
    patched(base, &format!(r#""climate": {climate}"#))
}

pub fn with_climates(world: &str, climates: &[(&str, &str)]) -> Result<Sky, Vec<String>> {
    let sources: Vec<_> = climates
        .iter()
        .map(|&(area, text)| ClimateSource { area, file_name: "c.json", bytes: text.as_bytes() })
        .collect();
    let world = World::load_with_climates("w.json", world.as_bytes(), SHIPPED, &sources);
    let world = world.map_err(|problems| problems.iter().map(ToString::to_string).collect::<Vec<_>>())?;
    Ok(Sky { authority: Authority::new(Arc::new(world), Nanos::ZERO), now: Nanos::ZERO })
}

fn mild() -> Sky {
    with_climates(shipped("earth"), &[("", MILD)]).unwrap()
}

fn season(sky: &Sky) -> &str {
    sky.world().rules.calendar.seasons.id(sky.conditions().season())
}

fn edited(edit: impl FnOnce(&mut Value)) -> String {
    let mut climate = serde_json::from_str(MILD).unwrap();
    edit(&mut climate);
    climate.to_string()
}

#[test]
fn over_10_000_years_each_seasons_weather_is_at_its_weights() {
    let expected = [
        ("core:spring", [("clear", 50.0), ("wind", 15.0), ("rain", 30.0), ("thunder", 5.0)]),
        ("core:summer", [("clear", 60.0), ("wind", 10.0), ("rain", 15.0), ("thunder", 15.0)]),
        ("core:autumn", [("clear", 35.0), ("wind", 30.0), ("rain", 30.0), ("thunder", 5.0)]),
        ("core:winter", [("clear", 35.0), ("wind", 15.0), ("rain", 5.0), ("snow", 45.0)]),
    ];
    const SLOTS: f64 = 10_000.0 * 7.0 * 4.0;
    let (mut sky, world) = (mild(), mild().authority.world().clone());
    let mut counts = BTreeMap::<_, f64>::new();
    for _ in 0..4 * SLOTS as u32 {
        let conditions = sky.conditions();
        let (season, weather) = (conditions.season(), conditions.weather(sky.area("")).unwrap());
        *counts.entry((world.rules.calendar.seasons.id(season), world.rules.weather.id(weather))).or_default() += 1.0;
        sky.wait(37.5);
    }
    assert_eq!(counts.len(), 16);
    for (season, (weather, percent)) in
        expected.iter().flat_map(|(season, weights)| weights.map(|weight| (*season, weight)))
    {
        let share = counts[&(season, weather)] / SLOTS * 100.0;
        assert!((share - percent).abs() < 1.0, "{share}% of {weather} in {season}");
    }
}

#[test]
fn seasons_turn_on_the_exact_tick_even_when_a_tick_is_no_whole_number_of_nanoseconds() {
    for day_ticks in [9000, 7] {
        let climate = edited(|climate| climate["day_ticks"] = json!(day_ticks));
        let mut sky =
            with_climates(&patched("earth", r#""clock": { "startsAt": "00:00" }"#), &[("", &climate)]).unwrap();
        for turn in 1..=40_000_i128 {
            let seasons = [-1, 0].map(|early| {
                sky.now = Nanos((turn * 7 * day_ticks + early) * 1_000_000_000 / 60);
                season(&sky).to_owned()
            });
            assert_eq!(
                seasons,
                [turn - 1, turn]
                    .map(|count| ["core:spring", "core:summer", "core:autumn", "core:winter"][count as usize % 4])
            );
        }
    }
}

#[test]
fn a_jump_to_winter_leaves_the_present_slot_and_the_clouds_and_brings_snow_after() {
    for seed in 0..50 {
        let mut sky = mild();
        sky.run(Command::SetSeed(seed));
        sky.wait(400.0);
        let past = |sky: &Sky| {
            let conditions = sky.conditions();
            let timeline = conditions.timeline(sky.area(""));
            (
                (4..=10).map(|slot| timeline.automatic(slot)).collect::<Vec<_>>(),
                conditions.cloud_drift().metres_at(conditions.elapsed),
            )
        };
        let before = past(&sky);
        (0..100).for_each(|_| _ = sky.gm("date +5"));
        assert_eq!(past(sky.gm("season spring").gm("season winter")), before);
        let snow = sky.world().rules.weather.get("snow");
        assert!(
            sky.conditions().timeline(sky.area("")).forecast(sky.now).take(24).any(|slot| Some(slot.weather) == snow)
        );
    }
}

#[test]
fn an_areas_list_filters_the_climate_and_an_area_may_have_its_own() {
    let desert = r#"{ "kind": "climate", "id": "a:desert", "day_ticks": 1, "weather_period_ticks": 600,
        "seasons": [{ "season": "a:dry", "days": 1, "weather_weights": [{ "weather": "a:sandstorm", "weight": 1 }] }] }"#;
    let world = patched(
        "earth",
        r#""areaWeather": { "bog": ["fog", "overcast"], "coast": ["wind", "fog"] }, "areas": { "dunes": {} }"#,
    );
    let sky = with_climates(&world, &[("", MILD), ("dunes", desert)]).unwrap();
    let forecast =
        |area: &str| sky.conditions().timeline(sky.area(area)).forecast(sky.now).take(200).collect::<Vec<_>>();
    let states = |area: &str| {
        forecast(area)
            .iter()
            .map(|slot| sky.world().rules.weather.id(slot.weather))
            .collect::<std::collections::BTreeSet<_>>()
    };
    assert_eq!(
        [states("bog"), states("coast"), states("dunes")],
        [["fog", "overcast"].into(), ["wind"].into(), ["sandstorm"].into()]
    );
    assert_eq!(
        [forecast("dunes")[0].starts_at, forecast("bog")[0].starts_at, sky.conditions().day_length()],
        [10.0, 37.5, 150.0].map(seconds)
    );

    let two = edited(|climate| climate["seasons"].as_array_mut().unwrap().truncate(2));
    let problems = with_climates(&world, &[("dunes", &two)]).err().unwrap();
    assert!(
        problems[0].starts_with(r#"c.json: seasons: missing_reference: the world has the season "autumn""#),
        "{problems:?}"
    );
}

#[test]
fn a_full_id_is_preferred_to_the_bare_one() {
    let states = r#""weather": [{"id": "clear"}, {"id": "wind"}, {"id": "rain"}, {"id": "core:rain"}, {"id": "thunder"}, {"id": "snow"}]"#;
    let world = format!(r#"{{ "phases": [{{ "id": "day", "share": 1 }}], "planet": {{}}, {states} }}"#);
    let sky = with_climates(&world, &[("", MILD)]).unwrap();
    let seen: Vec<_> = sky
        .conditions()
        .timeline(sky.area(""))
        .forecast(sky.now)
        .take(200)
        .map(|slot| sky.world().rules.weather.id(slot.weather))
        .collect();
    assert!(seen.contains(&"core:rain") && !seen.contains(&"rain"));
}

#[test]
fn each_broken_constraint_gives_its_code_and_path() {
    let season = json!({ "season": "a:b", "days": 1, "weather_weights": [{ "weather": "a:clear", "weight": 1 }] });
    let many: Vec<Value> = (0..65).map(|_| season.clone()).collect();
    for (pointer, value, expected) in [
        ("/day_ticks", json!(0), "day_ticks: out_of_range"),
        ("/day_ticks", json!(2_147_483_648_u32), "day_ticks: out_of_range"),
        ("/day_ticks", json!(1.5), "day_ticks: invalid_type"),
        ("/day_ticks", json!(null), "day_ticks: invalid_type"),
        ("/weather_period_ticks", json!("5"), "weather_period_ticks: invalid_type"),
        ("/weather_period_ticks", json!(-1), "weather_period_ticks: out_of_range"),
        ("/kind", json!("biome"), "kind: invalid_type"),
        ("/id", json!(7), "id: invalid_type"),
        ("/id", json!("mild"), "id: out_of_range"),
        ("/id", json!("Core:mild"), "id: out_of_range"),
        ("/id", json!("core:9"), "id: out_of_range"),
        ("/id", json!("a:b:c"), "id: out_of_range"),
        ("/id", json!(format!("{}:b", "a".repeat(33))), "id: out_of_range"),
        ("/id", json!(format!("a:{}", "b".repeat(97))), "id: out_of_range"),
        ("/seasons", json!([]), "seasons: out_of_range"),
        ("/seasons", json!(many), "seasons: out_of_range"),
        ("/seasons", json!({}), "seasons: invalid_type"),
        ("/seasons/1/season", json!("core:spring"), "seasons[1].season: out_of_range"),
        ("/seasons/1/days", json!(0), "seasons[1].days: out_of_range"),
        (
            "/seasons/1",
            json!({ "season": "a:b", "days": 1, "weather_weights": [], "hue": 1 }),
            "seasons[1].hue: unknown_field",
        ),
        (
            "/seasons/1/weather_weights",
            json!([{ "weather": "a:clear", "weight": 0 }]),
            "seasons[1].weather_weights: out_of_range",
        ),
        ("/seasons/2/weather_weights/3/weight", json!(-1), "seasons[2].weather_weights[3].weight: out_of_range"),
        (
            "/seasons/2/weather_weights/3/weather",
            json!("core:sleet"),
            "seasons[2].weather_weights[3].weather: missing_reference",
        ),
        (
            "/seasons/2/weather_weights/3/weather",
            json!("core:wind"),
            "seasons[2].weather_weights[3].weather: out_of_range",
        ),
    ] {
        let climate = edited(|climate| *climate.pointer_mut(pointer).unwrap() = value);
        let problems = with_climates(shipped("earth"), &[("", &climate)]).err().unwrap();
        assert!(problems[0].starts_with(&format!("c.json: {expected}: ")), "{pointer}: {problems:?}");
        assert!(problems.len() == 1 || expected.contains("hue"), "{problems:?}");
    }
    assert_eq!(with_climates(shipped("earth"), &[("", "{}")]).err().unwrap().len(), 5);
}

#[test]
fn the_largest_and_smallest_values_do_not_overflow() {
    for (ticks, ticks_per_second) in [(i32::MAX, 1), (i32::MAX, 1000), (1, 1000)] {
        let id = |index: usize| format!("{}:{}{index:02}", "a".repeat(32), "b".repeat(94));
        let weights =
            ["clear", "rain", "snow"].map(|state| json!({ "weather": format!("a:{state}"), "weight": i32::MAX }));
        let seasons: Vec<_> = (0..64)
            .map(|index| json!({ "season": id(index), "days": i32::MAX, "weather_weights": weights[..2 + index % 2] }))
            .collect();
        let climate = json!({ "kind": "climate", "id": id(0), "day_ticks": ticks, "weather_period_ticks": ticks, "seasons": seasons });
        let world = patched("earth", &format!(r#""clock": {{ "ticksPerSecond": {ticks_per_second} }}"#));
        let mut sky = with_climates(&world, &[("", &climate.to_string())]).unwrap();
        assert_eq!(season(sky.gm(&format!("season {}", id(63)))), id(63));
        assert_eq!(sky.conditions().moment().day, 63 * i64::from(i32::MAX));
        sky.run(Command::skip(9e14).unwrap());
        assert!(sky.frame("").ambient.is_finite() && sky.conditions().temperature(sky.area("")).is_finite());
        assert_eq!(sky.conditions().timeline(sky.area("")).forecast(sky.conditions().elapsed).take(9).count(), 9);
        let (save, clock) = (sky.authority.save(sky.now), sky.clock());
        assert_eq!((sky.authority.load(sky.now, &save), sky.clock()), (Ok(Vec::new()), clock));
    }
}

#[test]
fn a_world_may_name_a_season_that_only_its_climate_file_has() {
    let world = |id: &str, degrees: i32| {
        patched("earth", &format!(r#""seasons": {{ "{id}": {{ "temperature": {degrees} }} }}"#))
    };
    for id in ["core:monsoon", "Core:Monsoon", "monsoon"] {
        let [cool, warm] = [10, 30].map(|degrees| {
            let sky = with_climates(&world(id, degrees), &[("", MONSOON)]).unwrap();
            sky.conditions().temperature(sky.area(""))
        });
        assert!((warm - cool - 20.0).abs() < 1e-3, "{id}");
        assert_eq!(load(world(id, 30)).is_ok(), id.contains(':'), "{id}");
    }
    for (typo, climates, meant) in [("wintr", &[][..], "winter"), ("core:monsun", &[("", MONSOON)], "core:monsoon")] {
        let problems = with_climates(&world(typo, 0), climates).err().unwrap();
        assert!(
            problems[0].contains("missing_reference") && problems[0].contains(&format!("mean \"{meant}\"")),
            "{problems:?}"
        );
    }
}

#[test]
fn a_list_is_refused_wherever_a_climate_has_an_object() {
    for (pointer, list, path) in [
        ("/seasons/0", json!(["a:b", 1, [{ "weather": "a:clear", "weight": 1 }]]), "seasons[0]"),
        ("/seasons/0/weather_weights/0", json!(["a:clear", 1]), "seasons[0].weather_weights[0]"),
    ] {
        let climate = edited(|climate| *climate.pointer_mut(pointer).unwrap() = list);
        let problems = with_climates(shipped("earth"), &[("", &climate)]).err().unwrap();
        assert_eq!(problems, [format!("c.json: {path}: invalid_type: found a list, expected an object")]);
    }
}
