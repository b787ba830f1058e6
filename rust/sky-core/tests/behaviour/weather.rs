use std::collections::BTreeMap;

use sky_core::Command;
use sky_core::world::weather::slot_hash;

use crate::fixture::*;

/// The expected values follow the recipe in docs/world-files.md, run on another SipHash library.
#[test]
fn golden_picks_never_change() {
    assert_eq!(slot_hash(0, "", 0), 0x1e92_4b9d_7377_00d7);
    assert_eq!(slot_hash(-1, "saltway_flats", 123_456_789), 0x015d_8a12_1d63_869c);
    for (seed, area, first, expected) in [
        (0, "", 0, "clear overcast overcast sandstorm clear rain clear overcast sandstorm clear"),
        (42, "saltway_flats", 0, "clear dust_haze clear dust_haze sandstorm clear clear clear clear clear"),
        (
            i64::MIN,
            "stormquill_ridge",
            5_000_000,
            "overcast rain overcast overcast rain rain rain overcast overcast rain",
        ),
    ] {
        let mut sky = Sky::caravan();
        sky.run(Command::SetSeed(seed));
        assert_eq!(sky.picks(area, first..first + 10).join(" "), expected);
    }
}

#[test]
fn over_100_000_slots_each_area_shows_its_own_states_at_the_contract_odds() {
    const SLOTS: i64 = 100_000;
    let weights =
        BTreeMap::from([("clear", 6.0), ("dust_haze", 3.0), ("overcast", 3.0), ("rain", 2.0), ("sandstorm", 1.0)]);
    let allowed = [
        ("amber_gate clay_cut cinder_kilns bellshade_court", "clear dust_haze"),
        ("dewgrass_meadow old_orchard reedwater_banks", "clear overcast rain"),
        ("saltway_flats caravan_crown_arena", "clear dust_haze sandstorm"),
        ("stormquill_ridge", "overcast rain"),
        ("ashroot_grove", "dust_haze overcast"),
        ("jade_seal_ruins", "clear overcast"),
        ("", "clear dust_haze overcast rain sandstorm"),
    ];
    let sky = Sky::caravan();
    for (area, states) in allowed.iter().flat_map(|(areas, states)| areas.split(' ').map(move |area| (area, states))) {
        let mut counts = BTreeMap::<String, f64>::new();
        sky.picks(area, 0..SLOTS).into_iter().for_each(|state| *counts.entry(state.to_owned()).or_default() += 1.0);
        assert_eq!(counts.keys().cloned().collect::<Vec<_>>().join(" "), *states, "{area}");
        let total: f64 = states.split(' ').map(|state| weights[state]).sum();
        for (state, count) in counts {
            let chance = weights[state.as_str()] / total;
            let deviation = (SLOTS as f64 * chance * (1.0 - chance)).sqrt();
            assert!((count - SLOTS as f64 * chance).abs() < 4.0 * deviation, "{area}: {count} of {state}");
        }
    }
}

#[test]
fn picks_do_not_depend_on_the_order_of_the_file() {
    let reordered = Sky::new(&patched(
        "caravan",
        r#""weather": [{"id": "sandstorm"}, {"id": "rain"}, {"id": "overcast"}, {"id": "dust_haze"}, {"id": "clear"}],
           "areaWeather": { "a_new_area": ["rain"], "old_orchard": ["rain", "clear", "overcast"] }"#,
    ));
    for area in ["", "old_orchard"] {
        assert_eq!(reordered.picks(area, 0..200), Sky::caravan().picks(area, 0..200));
    }
}

#[test]
fn the_forecast_is_what_then_happens() {
    let mut sky = Sky::caravan();
    sky.wait(1234.0);
    sky.run(Command::force_weather("sandstorm", "old_orchard", 0.0, 1500.0).unwrap());
    let area = sky.area("old_orchard");
    let forecast: Vec<_> = sky.conditions().timeline(area).forecast(sky.now).take(1000).collect();
    assert_eq!((forecast.len(), forecast[0].starts_at), (1000, seconds(1800.0)));
    for slot in forecast {
        sky.now = slot.starts_at;
        assert_eq!(sky.conditions().weather(area), Some(slot.weather));
        assert_eq!(sky.weather("old_orchard") == "sandstorm", slot.starts_at < seconds(2734.0));
    }
}

#[test]
fn a_jump_leaves_the_weather_alone() {
    let mut sky = Sky::caravan();
    sky.wait(1830.0);
    let weather = |sky: &Sky| -> Vec<_> {
        let conditions = sky.conditions();
        let of_area = |(area, _)| {
            let timeline = conditions.timeline(area);
            let coming = timeline.forecast(conditions.elapsed).map(|slot| (slot.weather, slot.starts_at));
            (timeline.mix_at(conditions.elapsed), coming.take(5).collect::<Vec<_>>())
        };
        conditions.rules.areas.iter().map(of_area).collect()
    };
    let before = weather(&sky);
    let ((outside, _), _) = &before[0];
    assert_eq!(outside.iter().count(), 2, "in the middle of a blend, the least shift of time shows");
    for jump in ["time night", "time 06:00", "date +3"] {
        let clock = sky.clock();
        assert_ne!(sky.gm(jump).clock(), clock);
        assert!(weather(&sky) == before, "{jump}");
    }
}

#[test]
fn an_automatic_change_blends_for_a_minute_from_the_slot_start() {
    let mut sky = Sky::caravan();
    for (at, overcast) in [(599.0, 0.0), (600.0, 0.0), (615.0, 0.25), (660.0, 1.0)] {
        sky.now = seconds(at);
        assert_eq!(sky.amount_of("overcast", ""), overcast);
        assert_eq!(sky.weather(""), if at < 600.0 { "clear" } else { "overcast" });
    }
}

#[test]
fn a_blend_too_long_for_its_slot_leaves_half_the_slot_pure() {
    let mut sky = Sky::new(&patched("caravan", r#""weatherChange": { "minHoldMinutes": 0.5 }"#));
    sky.wait(45.0);
    assert_eq!(sky.amount_of("overcast", ""), 1.0);
}

#[test]
fn a_gm_force_applies_at_once_and_auto_blends_back() {
    let mut sky = Sky::caravan();
    assert_eq!(sky.gm("weather rain amber_gate").amount_of("rain", "amber_gate"), 1.0);
    assert_eq!(sky.amount_of("rain", "clay_cut"), 0.0);
    sky.gm("weather auto amber_gate").wait(45.0);
    assert_ne!(sky.weather("amber_gate"), "rain");
    assert_eq!(sky.amount_of("rain", "amber_gate"), 0.25);
}

#[test]
fn a_force_on_all_areas_replaces_those_on_single_ones() {
    let mut sky = Sky::caravan();
    sky.gm("weather rain amber_gate").gm("weather sandstorm");
    assert_eq!([sky.weather("amber_gate"), sky.weather("")], ["sandstorm"; 2]);
    sky.gm("weather overcast clay_cut");
    assert_eq!([sky.weather("clay_cut"), sky.weather("amber_gate")], ["overcast", "sandstorm"]);
}

#[test]
fn a_game_force_rolls_in_and_expires() {
    let mut sky = Sky::caravan();
    sky.run(Command::force_weather("rain", "", 20.0, 100.0).unwrap());
    for (at, rain) in [(5.0, 0.25), (100.0, 1.0), (130.0, 0.5), (160.0, 0.0)] {
        sky.now = seconds(at);
        assert_eq!(sky.amount_of("rain", ""), rain, "at {at} s");
    }
}

#[test]
fn another_world_keeps_the_forces_whose_ids_it_has() {
    let mut sky = Sky::caravan();
    sky.gm("weather rain saltway_flats").gm("weather rain clay_cut");
    let world = load(patched("caravan", r#""areaWeather": { "a_first": ["clear"] }"#)).unwrap();
    sky.authority.replace_world(sky.now, world.into());
    assert_eq!(
        [sky.weather("saltway_flats"), sky.weather("clay_cut"), sky.weather("a_first")],
        ["rain", "rain", "clear"]
    );
}

#[test]
fn a_force_ends_on_the_very_nanosecond_of_its_duration() {
    let mut sky = Sky::caravan();
    let automatic = sky.weather("clay_cut").to_owned();
    sky.run(Command::force_weather("sandstorm", "clay_cut", 0.0, 10.0).unwrap());
    sky.wait(10.0 - 1e-9);
    assert!(sky.weather("clay_cut") == "sandstorm" && automatic != "sandstorm");
    sky.wait(1e-9);
    assert_eq!(sky.weather("clay_cut"), automatic);
}
