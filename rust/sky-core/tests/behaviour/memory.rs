use std::collections::BTreeSet;

use proptest::prelude::*;
use sky_core::Command;
use sky_core::base::names::AreaIx;

use crate::fixture::*;

pub const SLOTS_IN_A_YEAR: i64 = 2191;
pub const RAINS: [&str; 5] = ["drizzle", "rain", "downpour", "thunder", "hail"];
pub const SNOWS: [&str; 2] = ["snow", "blizzard"];
const GAME_HOUR: f64 = 150.0;

fn is_wet(state: &str) -> bool {
    RAINS.contains(&state) || SNOWS.contains(&state)
}

/// A world that stands alone, with four states of weights 5, 1, 3 and 1.
fn plain_world(more: &str) -> String {
    format!(
        r#"{{ "phases": [{{ "id": "day", "share": 1 }}], "planet": {{}},
            "weather": [{{ "id": "sun" }}, {{ "id": "haze" }}, {{ "id": "cloud" }}, {{ "id": "storm" }}],
            "weatherChange": {{ "weights": {{ "sun": 5, "haze": 1, "cloud": 3, "storm": 1 }}, {more} }} }}"#
    )
}

fn spell_lengths(picks: &[&str]) -> Vec<usize> {
    picks.chunk_by(|one, next| one == next).map(<[_]>::len).collect()
}

fn assert_plain_odds(picks: &[&str]) {
    for (state, weight) in [("sun", 50.0), ("haze", 10.0), ("cloud", 30.0), ("storm", 10.0)] {
        assert!((percent(picks, state) - weight).abs() < 1.0, "{}% of {state}", percent(picks, state));
    }
}

#[test]
fn over_1000_years_of_earth_rain_and_snow_come_out_of_cloud() {
    let sky = Sky::shipped("earth").at_latitude(45.0);
    let picks = sky.picks("", 0..1000 * SLOTS_IN_A_YEAR);
    let before: Vec<_> =
        picks.windows(2).filter(|pair| !is_wet(pair[0]) && is_wet(pair[1])).map(|pair| pair[0]).collect();
    println!("{} onsets a year, {:.3}% of them after clear", before.len() / 1000, percent(&before, "clear"));
    assert!(before.len() > 50_000 && percent(&before, "clear") <= 3.0);
    let seen: BTreeSet<_> = picks.into_iter().collect();
    assert!(RAINS.iter().chain(&SNOWS).all(|state| seen.contains(state)) && !seen.contains("sandstorm"));
}

#[test]
fn over_1000_years_of_earth_the_hour_and_the_temperature_suit_the_weather() {
    let mut sky = Sky::shipped("earth").at_latitude(45.0);
    let world = sky.authority.world().clone();
    let ids = |ids: &[&str]| ids.iter().map(|id| world.rules.weather.find(id).unwrap()).collect::<Vec<_>>();
    let [rains, snows, fog, thunder] = [&RAINS[..], &SNOWS, &["fog"], &["thunder"]].map(ids);
    let (mut fog_by_hour, mut thunder_by_hour) = ([0.0; 24], [0.0; 24]);
    let (mut coldest_rain, mut warmest_snow, mut leaps) = (f32::MAX, f32::MIN, 0);
    // Half past the hour is late in a blend, when one state has begun to fall and the other has not quite gone.
    sky.wait(GAME_HOUR / 2.0);
    let (hours, mut last) = (4 * 1000 * SLOTS_IN_A_YEAR, sky.temperature(""));
    for _ in 0..hours {
        let conditions = sky.conditions();
        let (mix, _) = conditions.timeline(AreaIx::OUTSIDE).mix_at(conditions.elapsed);
        let amount = |states: &[_]| states.iter().map(|&state| f64::from(mix.weight(state))).sum::<f64>();
        let (celsius, hour) = (conditions.temperature(AreaIx::OUTSIDE), conditions.moment().time.hours() as usize);
        if amount(&rains) + amount(&snows) > 0.5 {
            coldest_rain = if amount(&rains) > 0.0 { coldest_rain.min(celsius) } else { coldest_rain };
            warmest_snow = if amount(&snows) > 0.0 { warmest_snow.max(celsius) } else { warmest_snow };
        }
        fog_by_hour[hour] += amount(&fog);
        thunder_by_hour[hour] += amount(&thunder);
        leaps += i32::from((celsius - last).abs() >= 4.0);
        last = celsius;
        sky.wait(GAME_HOUR);
    }
    let [morning, afternoon] = [4..9, 13..18].map(|part| fog_by_hour[part].iter().sum::<f64>());
    let steady = 100.0 - 100.0 * f64::from(leaps) / hours as f64;
    println!(
        "rain from {coldest_rain} °C, snow up to {warmest_snow} °C, fog {morning:.0} to {afternoon:.0}, {steady:.3}% steady"
    );
    assert!((-2.0..0.0).contains(&coldest_rain) && (0.0..=3.0).contains(&warmest_snow));
    assert!(morning > 100_000.0 && morning >= 3.0 * afternoon && steady >= 99.0);
    assert!(thunder_by_hour[15] > 1000.0 && thunder_by_hour[4] == 0.0);
}

#[test]
fn without_conditions_each_of_earths_states_has_the_share_of_its_weight() {
    let mut sky = Sky::new(&patched("earth", r#""weatherChange": { "conditions": null }"#)).at_latitude(45.0);
    let (file, world): (serde_json::Value, _) =
        (serde_json::from_str(shipped("earth")).unwrap(), sky.authority.world().clone());
    let mut by_season = vec![Vec::new(); 4];
    for _ in 0..1000 * SLOTS_IN_A_YEAR {
        let conditions = sky.conditions();
        let season = world.rules.calendar.seasons.iter().position(|(season, _)| season == conditions.season());
        by_season[season.unwrap()].push(world.rules.weather.id(conditions.weather(AreaIx::OUTSIDE).unwrap()));
        sky.wait(600.0);
    }
    let mut worst = 0.0_f64;
    for ((_, season), picks) in world.rules.calendar.seasons.iter().zip(by_season) {
        let weight = |state: &str| {
            let own = file["seasons"][season]["weights"][state].as_f64();
            own.or(file["weatherChange"]["weights"][state].as_f64()).unwrap_or(0.0)
        };
        let total: f64 = world.rules.weather.iter().map(|(_, state)| weight(state)).sum();
        for (_, state) in world.rules.weather.iter() {
            worst = worst.max((percent(&picks, state) - 100.0 * weight(state) / total).abs());
        }
    }
    println!("the worst share is {worst:.2} points from its weight");
    assert!(worst < 1.0);
}

#[test]
fn the_temperature_of_automatic_weather_is_never_dragged_to_suit_it() {
    let limitless = |state: &&str| format!(r#""{state}": {{ "coldest": null, "warmest": null }}"#);
    let effects: Vec<_> = RAINS.iter().chain(&SNOWS).map(limitless).collect();
    let free = Sky::new(&patched("earth", &format!(r#""weatherEffects": {{ {} }}"#, effects.join(","))));
    let mut skies = [Sky::shipped("earth"), free].map(|sky| sky.at_latitude(55.0));
    for _ in 0..5 * SLOTS_IN_A_YEAR {
        skies.iter_mut().for_each(|sky| sky.wait(600.0));
        let [limited, free] = skies.each_ref().map(|sky| sky.temperature(""));
        assert!((limited - free).abs() < 0.5, "{limited} against {free} in {}", skies[0].weather(""));
    }
}

#[test]
fn the_default_seed_gives_a_fair_first_day_and_rain_within_the_week() {
    for (world, slots_a_day) in [("earth", 6), ("city", 4), ("two_moons", 6)] {
        let sky = Sky::new(&patched(world, r#""areas": { "a": {}, "b": {}, "c": {} }"#));
        for area in ["", "a", "b", "c"] {
            assert!(sky.picks(area, 0..slots_a_day).iter().all(|&pick| pick == "clear"), "{world} {area}");
        }
        assert!(sky.picks("", 0..7 * slots_a_day).into_iter().any(is_wet), "{world}");
        assert_eq!(sky.conditions().ground(AreaIx::OUTSIDE), Default::default());
    }
}

#[test]
fn spells_vary_in_length_and_steadiness_stretches_them_without_changing_the_odds() {
    let [usual, steady] = [1, 3].map(|steadiness| {
        let sky = Sky::new(&plain_world(&format!(r#""memory": {{ "steadiness": {steadiness} }}"#)));
        let picks = sky.picks("", 0..400_000);
        assert_plain_odds(&picks);
        let lengths = spell_lengths(&picks);
        assert!(lengths.iter().collect::<BTreeSet<_>>().len() > 30);
        picks.len() as f64 / lengths.len() as f64
    });
    assert!(usual > 3.0 && (2.0..3.5).contains(&(steady / usual)), "{usual} and {steady} slots");
}

/// Saves and servers of different releases depend on them. They were worked out apart from this crate, in Python.
#[test]
fn golden_picks_with_memory_never_change() {
    let sky = Sky::new(&plain_world(r#""memory": {}"#));
    assert_eq!(sky.picks("", 7..16).join(" "), "sun sun sun sun sun cloud storm cloud cloud");
}

#[test]
fn areas_share_their_bad_days_unless_they_are_in_other_regions() {
    let sky = Sky::new(&patched(
        "earth",
        r#""areas": { "near": {}, "far": { "region": "isles" }, "farther": { "region": "Isles" } }"#,
    ));
    let wet = |area| sky.picks(area, 0..50_000).into_iter().map(is_wet).collect::<Vec<_>>();
    let shared = |one, other| {
        let both = wet(one).into_iter().zip(wet(other)).filter(|&(one, other)| one && other).count();
        both as f64 / wet(one).into_iter().filter(|&is_wet| is_wet).count() as f64
    };
    assert!((0.75..0.99).contains(&shared("", "near")) && shared("far", "farther") > 0.75 && shared("", "far") < 0.25);
}

#[test]
fn a_forbidden_step_is_never_taken_and_the_odds_remain() {
    let steps = |more: &str| {
        let sky = Sky::new(&plain_world(&format!(r#""memory": {{ "steadiness": 0.3 {more} }}"#)));
        let picks = sky.picks("", 0..400_000);
        assert_plain_odds(&picks);
        picks.windows(2).map(|pair| pair.join(" ")).collect::<BTreeSet<_>>()
    };
    assert!(steps("").contains("sun cloud") && steps("").contains("storm haze"));
    let taken = steps(r#", "forbid": { "sun": ["cloud", "storm"], "storm": ["haze"] }"#);
    assert!(["sun cloud", "sun storm", "storm haze"].iter().all(|&step| !taken.contains(step)), "{taken:?}");
}

#[test]
fn a_step_between_neighbours_can_be_forbidden_too_and_conditions_still_hold() {
    let forbid = r#""weatherChange": { "memory": { "forbid": { "wind": ["overcast"], "fog": ["clear"], "thunder": ["rain"] } } }"#;
    let sky = Sky::new(&patched("earth", forbid));
    let picks = sky.picks("", 0..10 * SLOTS_IN_A_YEAR);
    let taken: BTreeSet<_> = picks.windows(2).map(|pair| pair.join(" ")).collect();
    assert!(["wind overcast", "fog clear", "thunder rain"].iter().all(|&step| !taken.contains(step)), "{taken:?}");
    assert!(taken.contains("overcast wind") && taken.contains("clear fog"));
    // The slots start at 09:00, 13:00, 17:00, 21:00, 01:00 and 05:00.
    assert!(picks.iter().enumerate().all(|(slot, &pick)| pick != "fog" || slot % 6 >= 4));
}

#[test]
fn conditions_work_without_memory_and_hours_may_pass_midnight() {
    let conditions = r#""conditions": { "storm": { "from": "22:00", "until": "02:00", "otherwise": "sun" } }"#;
    let [plain, limited] = [r#""windFrom": 0"#, conditions].map(|more| Sky::new(&plain_world(more)));
    for (slot, (plain, limited)) in plain.picks("", 0..2000).into_iter().zip(limited.picks("", 0..2000)).enumerate() {
        let middle_hour = (10 + 2 * slot) % 24;
        assert_eq!(limited, if plain == "storm" && ![22, 0].contains(&middle_hour) { "sun" } else { plain });
    }
}

#[test]
fn an_areas_list_holds_whatever_the_conditions_and_a_cold_area_has_snow_in_the_valleys_rain() {
    let areas = r#""areaWeather": { "crypt": ["fog"], "glacier": ["snow"], "marsh": ["fog", "rain"] }, "areas": { "peak": { "temperatureOffset": -35 } }"#;
    let sky = Sky::new(&patched("earth", areas));
    let seen = |area| sky.picks(area, 400..800).into_iter().collect::<BTreeSet<_>>();
    assert_eq!([seen("crypt"), seen("glacier")], [["fog"].into(), ["snow"].into()]);
    assert!(seen("peak").contains("snow") && !seen("peak").contains("rain") && !seen("").contains("snow"));
    assert!(percent(&sky.picks("marsh", 0..20_000), "fog") > 45.0);
    assert!(sky.temperature("glacier") <= 2.5);
}

#[test]
fn mistakes_in_memory_and_conditions_are_named() {
    for (more, expected) in [
        (r#""memory": { "steadiness": 0 }"#, "memory.steadiness: out_of_range"),
        (r#""memory": { "order": ["sun", "strom"] }"#, "memory.order[1]: missing_reference"),
        (r#""memory": { "forbid": { "sunn": [] } }"#, "memory.forbid.sunn: missing_reference"),
        (r#""memory": { "forbid": { "sun": ["sun"] } }"#, "memory.forbid.sun[0]: out_of_range"),
        (
            r#""memory": { "forbid": { "storm": ["sun", "haze", "cloud"] } }"#,
            r#"memory.forbid: out_of_range: "storm" could not"#,
        ),
        (r#""conditions": { "sun": { "otherwise": "x" } }"#, "conditions.sun.otherwise: missing_reference"),
        (r#""conditions": { "sun": { "coldest": 5, "warmest": 1 } }"#, "conditions.sun.warmest: out_of_range"),
        (r#""conditions": { "sun": { "from": "05:00", "until": "5:00" } }"#, "conditions.sun.until: out_of_range"),
        (r#""windWander": 90"#, "windWander: out_of_range"),
    ] {
        let problems = load(plain_world(more)).unwrap_err();
        assert!(
            problems.len() == 1 && problems[0].starts_with(&format!("w.json: weatherChange.{expected}")),
            "{problems:?}"
        );
    }
}

#[test]
fn the_forecast_is_what_then_happens_temperature_and_all() {
    let mut sky = Sky::new(&patched(
        "earth",
        r#""areas": { "hill": { "temperatureOffset": -4 } }, "clock": { "nightShare": 0.3 }"#,
    ));
    sky.wait(1234.0);
    sky.gm("time 03:17").run(Command::force_weather("snow", "hill", 700.0, 1700.0).unwrap());
    let forecast: Vec<_> = sky.conditions().timeline(sky.area("hill")).forecast(sky.now).take(3000).collect();
    for slot in forecast {
        sky.now = slot.starts_at;
        assert_eq!(
            (sky.conditions().weather(sky.area("hill")), sky.temperature("hill")),
            (Some(slot.weather), slot.temperature)
        );
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn no_jump_rewrites_the_present_slot_or_the_one_before(
        seed: i64,
        forbids: bool,
        steps in prop::collection::vec((0.0..200.0, 0..4, 0.0..24.0), 150),
    ) {
        let forbid = if forbids { r#""forbid": { "wind": ["overcast"] }"# } else { "" };
        let mut sky = Sky::new(&patched("earth", &format!(r#""weatherChange": {{ "memory": {{ "steadiness": 0.2, "order": null {} {forbid} }} }}"#, if forbids { "," } else { "" })));
        sky.run(Command::SetSeed(seed));
        for (wait, kind, hour) in steps {
            sky.wait(wait);
            let slot = (sky.now.seconds() / 600.0) as i64;
            let present = |sky: &Sky| (sky.picks("", slot - 1..slot + 1).join(" "), sky.conditions().cloud_drift().metres_at(sky.now).round());
            let before = present(&sky);
            sky.run(match kind {
                0 => Command::JumpDays(hour as i32 * 15),
                1 => Command::SetSite { latitude_deg: Some(hour * 3.5), longitude_deg: None, date: None },
                2 => Command::set_day_length(hour * 5.0 + 1.0).unwrap(),
                _ => Command::set_time_of_day(hour).unwrap(),
            });
            prop_assert_eq!(present(&sky), before);
        }
        prop_assert!(sky.authority.save(sky.now).len() < 5000);
    }
}
