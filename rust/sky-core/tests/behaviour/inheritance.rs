//! Files that were written for the first release's `earth`, which had nine states and four kinds of particle.

use std::collections::BTreeSet;

use crate::fixture::*;
use crate::memory::{RAINS, SLOTS_IN_A_YEAR, SNOWS};

const FIRST_STATES: &str = r#"{ "id": "clear" }, { "id": "wind" }, { "id": "overcast" }, { "id": "fog" }, { "id": "rain" },
    { "id": "thunder" }, { "id": "snow" }, { "id": "dust_haze" }, { "id": "sandstorm" }"#;

fn seen(members: &str) -> BTreeSet<String> {
    let sky = Sky::new(&patched("earth", members)).at_latitude(55.0);
    sky.picks("", 0..20 * SLOTS_IN_A_YEAR).into_iter().map(str::to_owned).collect()
}

#[test]
fn a_list_that_leaves_states_out_inherits_nothing_of_them() {
    for base in ["earth", "two_moons"] {
        let world = load(patched(base, &format!(r#""weather": [{FIRST_STATES}]"#))).unwrap();
        assert_eq!((world.rules.weather.len(), world.look.particles.kinds.len()), (9, 4));
    }
    assert_eq!(
        seen(r#""weather": [{ "id": "Clear" }, { "id": "thunder" }, { "id": "snow" }]"#),
        ["Clear", "thunder", "snow"].map(String::from).into()
    );
    let typo =
        load(patched("earth", r#""weather": [{ "id": "clear" }], "weatherEffects": { "rain": {} }"#)).unwrap_err();
    assert!(typo.len() == 1 && typo[0].contains("weatherEffects.rain: missing_reference"), "{typo:?}");
}

#[test]
fn a_files_own_state_of_an_added_name_stays_its_own() {
    let members = format!(
        r#""weather": [{FIRST_STATES}, {{ "id": "Hail" }}], "look": {{ "weather": {{ "hail": {{ "keyScale": 0.5 }} }} }}"#
    );
    assert!(!seen(&members).contains("Hail"));
    let mut sky = Sky::new(&patched("earth", &members));
    assert_eq!(sky.gm("weather hail").frame("").precipitation.total_share(), 0.0);
    assert_eq!((sky.conditions().demand(sky.area("")).traffic_speed, sky.frame("").surfaces.rainfall), (1.0, 0.0));
}

#[test]
fn a_file_that_switched_off_rain_or_snow_gets_no_new_form_of_it() {
    let dry = seen(
        r#""weatherChange": { "weights": { "Rain": 0, "thunder": null } },
           "seasons": { "summer": { "weights": { "thunder": 0 } }, "autumn": { "weights": { "rain": 0 } }, "winter": { "weights": { "rain": 0.0 } } }"#,
    );
    assert!(RAINS.iter().all(|&state| !dry.contains(state)) && dry.contains("snow"), "{dry:?}");
    let snowless = seen(r#""seasons": { "winter": { "weights": { "snow": null } } }"#);
    assert!(SNOWS.iter().all(|&state| !snowless.contains(state)) && snowless.contains("hail"), "{snowless:?}");
    assert!(seen(r#""weatherChange": { "weights": { "rain": 0, "drizzle": 3 } }"#).contains("drizzle"));
}

#[test]
fn a_files_own_heaviness_still_starts_and_ends_where_it_did() {
    let members = r#""weatherChange": { "heaviness": ["clear", "wind", "overcast", "fog", "snow", "rain", "thunder"] },
        "areas": { "a": {} }, "signaturePhase": { "a": "day" }"#;
    let sky = Sky::new(&patched("earth", members));
    let states = sky.world().review_states(&Default::default(), sky.area("a"));
    let ends = [states[0], states[states.len() - 1]].map(|(_, state)| sky.world().rules.weather.id(state.unwrap()));
    assert_eq!(ends, ["clear", "thunder"]);
}

#[test]
fn a_file_that_had_the_most_kinds_of_particle_or_none_still_loads() {
    let own: Vec<_> = (0..12).map(|index| format!(r#""kind_{index}": {{}}"#)).collect();
    load(patched("earth", &format!(r#""look": {{ "particles": {{ "kinds": {{ {} }} }} }}"#, own.join(",")))).unwrap();
    let none =
        ["rain", "thunder", "snow", "dust_haze", "sandstorm"].map(|id| format!(r#""{id}": {{ "particle": "none" }}"#));
    load(patched("earth", &format!(r#""look": {{ "particles": null, "weather": {{ {} }} }}"#, none.join(","))))
        .unwrap();
    for removed in [
        r#""weather": null"#,
        r#""seasons": null"#,
        r#""look": null"#,
        r#""weatherChange": null"#,
        r#""weatherEffects": null"#,
    ] {
        load(patched("earth", removed)).unwrap();
    }
}

#[test]
fn a_state_of_an_added_name_that_has_only_a_weight_keeps_it_and_gains_nothing() {
    let members = format!(
        r#""weather": [{FIRST_STATES}, {{ "id": "blizzard" }}, {{ "id": "drizzle" }}], "seasons": null, "weatherChange": {{ "weights": {{ "blizzard": 25.4 }} }}"#
    );
    let mut sky = Sky::new(&patched("earth", &members));
    let picks = sky.picks("", 0..100_000);
    assert!(percent(&picks, "blizzard") > 49.0 && percent(&picks, "drizzle") == 0.0);
    assert_eq!(sky.gm("weather blizzard").frame("").precipitation.total_share(), 0.0);
}

#[test]
fn a_desert_stays_dry_and_a_season_that_bars_rain_has_none() {
    let desert = Sky::new(&patched(
        "earth",
        r#""seasons": null, "weatherChange": { "weights": { "rain": 0.01, "thunder": 0.01 } }"#,
    ));
    let picks = desert.picks("", 0..100_000);
    assert!(RAINS.iter().map(|state| percent(&picks, state)).sum::<f64>() < 0.3);

    let only_snow =
        r#""seasons": { "winter": { "weights": { "clear": 0, "wind": 0, "overcast": 0, "fog": 0, "rain": 0 } } }"#;
    let mut sky = Sky::new(&patched("earth", only_snow));
    sky.gm("date 2026-12-01").authority.begin(sky_core::Nanos::ZERO);
    assert!(sky.picks("", 0..500).iter().all(|pick| SNOWS.contains(pick)));
}

#[test]
fn a_calendar_or_a_climate_with_other_seasons_keeps_its_temperatures_at_any_latitude() {
    let endless_winter = patched("earth", r#""calendar": { "seasons": ["winter"], "monthsInSeason": 12 }"#);
    let mild = crate::climate::inline("earth", crate::climate::MILD);
    for (world, season_days, expected) in [(&endless_winter, 0, 0.0), (&mild, 10, 24.0)] {
        for latitude in [1.0, 78.0] {
            let mut sky = Sky::new(world).at_latitude(latitude);
            sky.gm("weather clear").gm(&format!("date +{season_days}")).gm("time 09:00");
            assert!((sky.temperature("") - expected).abs() < 0.1, "{}", sky.temperature(""));
        }
    }
}
