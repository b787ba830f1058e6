use proptest::prelude::*;
use sky_core::Command;
use sky_core::base::names::AreaIx;
use sky_core::shared::weather::Ground;
use sky_core::view::areas::AreaMix;
use sky_core::view::presenter::{Presenter, View};

use crate::fixture::*;

fn ground(sky: &Sky, area: &str) -> Ground {
    sky.conditions().ground(sky.area(area))
}

/// Dry for an hour, and then in this weather.
fn after_a_dry_spell(mut sky: Sky, weather: &str) -> Sky {
    sky.gm("weather clear").wait(3600.0);
    sky.gm(&format!("weather {weather}"));
    sky
}

#[test]
fn rain_soaks_the_ground_then_pools_and_it_dries_in_that_order() {
    let mut sky = after_a_dry_spell(Sky::caravan(), "rain");
    assert_eq!(ground(&sky, ""), Ground::DRY);
    sky.wait(15.0);
    assert!((ground(&sky, "").wetness - 0.5).abs() < 0.01 && (ground(&sky, "").puddles - 0.1).abs() < 0.01);
    sky.wait(185.0);
    assert_eq!(ground(&sky, ""), Ground { wetness: 1.0, puddles: 1.0, snow_depth: 0.0 });
    sky.gm("weather clear").wait(400.0);
    assert!(ground(&sky, "").wetness == 0.0 && ground(&sky, "").puddles > 0.5);
    sky.wait(600.0);
    assert_eq!(ground(&sky, ""), Ground::DRY);
}

#[test]
fn snow_settles_and_melts_into_wet_ground_unless_it_freezes() {
    for (date, lasts) in [("2026-01-15", true), ("2026-07-15", false)] {
        let mut sky = after_a_dry_spell(Sky::earth_at(60.0, 0.0, date), "snow");
        sky.wait(150.0);
        assert!((ground(&sky, "").snow_depth - 0.5).abs() < 0.01, "{date}");
        sky.wait(250.0);
        sky.gm("weather clear").wait(320.0);
        let later = ground(&sky, "");
        assert_eq!((later.snow_depth > 0.8, later.wetness > 0.8), (lasts, !lasts), "{date}: {later:?}");
        sky.wait(2400.0);
        assert_eq!(ground(&sky, "") == Ground::DRY, !lasts);
    }
}

#[test]
fn snow_lasts_in_an_area_that_is_cold_in_a_warm_season() {
    let mut sky = Sky::new(&patched("earth", r#""areas": { "peak": { "temperatureOffset": -30 } }"#));
    sky.gm("weather snow").wait(1000.0);
    sky.gm("weather clear").wait(400.0);
    assert_eq!([ground(&sky, "peak"), ground(&sky, "")].map(|ground| ground.snow_depth > 0.5), [true, false]);
}

#[test]
fn light_snow_settles_in_the_cold() {
    let mut sky = Sky::new(&patched("earth", r#""weatherEffects": { "snow": { "snowfall": 0.1 } }"#));
    sky.run(Command::SetSite { latitude_deg: None, longitude_deg: None, date: "2026-01-15".parse().ok() });
    // 600 s of a tenth of the fall that covers in 300 s.
    let mut sky = after_a_dry_spell(sky.at_latitude(75.0), "snow");
    sky.wait(600.0);
    assert!((ground(&sky, "").snow_depth - 0.2).abs() < 0.01);
}

#[test]
fn a_blended_force_that_is_repeated_still_arrives() {
    let mut sky = after_a_dry_spell(Sky::caravan(), "clear");
    for _ in 0..60 {
        sky.run(Command::force_weather("rain", "", 60.0, 0.0).unwrap());
        sky.wait(1.0);
    }
    assert_eq!(sky.amount_of("rain", ""), 1.0);
}

#[test]
fn a_jump_to_another_season_leaves_the_ground_of_a_world_with_short_slots() {
    let mut sky = Sky::new(&patched("earth", r#""weatherChange": { "minHoldMinutes": 1, "blendSeconds": 10 }"#));
    sky.run(Command::SetSite { latitude_deg: Some(45.0), longitude_deg: None, date: "2026-01-15".parse().ok() });
    sky.gm("weather snow").wait(3000.0);
    sky.gm("weather clear").wait(1200.0);
    let before = ground(&sky, "");
    assert_eq!((ground(sky.gm("season summer"), ""), before.snow_depth > 0.4), (before, true));
}

#[test]
fn a_world_that_starts_in_rain_is_already_wet() {
    assert_eq!(ground(Sky::caravan().gm("weather rain"), "").puddles, 1.0);
}

#[test]
fn only_the_area_that_was_rained_on_is_wet_and_a_save_keeps_it() {
    let mut sky = after_a_dry_spell(Sky::caravan(), "rain clay_cut");
    sky.wait(100.0);
    // Repeats must not push the rain out of the journal.
    for _ in 0..30 {
        sky.gm("weather clear").wait(1.0);
    }
    assert!(ground(&sky, "clay_cut").wetness > 0.8 && ground(&sky, "amber_gate") == Ground::DRY);
    let mut loaded = Sky::caravan();
    loaded.authority.load(loaded.now, &sky.authority.save(sky.now)).unwrap();
    assert_eq!(ground(&loaded, "clay_cut"), ground(&sky, "clay_cut"));
}

#[test]
fn previewed_weather_shows_its_ground_and_leaves_the_shared_one() {
    let sky = after_a_dry_spell(Sky::shipped("city"), "clear");
    let view = View { preview_weather: sky.world().rules.weather.get("snow"), ..View::default() };
    let presenter = Presenter::new(sky.world(), &sky.conditions(), AreaMix::only(AreaIx::OUTSIDE), view);
    assert_eq!((presenter.frame().surfaces.ground.snow_depth, ground(&sky, "").snow_depth), (1.0, 0.0));
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn the_ground_never_jumps_and_a_late_joiner_sees_what_a_watcher_does(
        seed: i64,
        forces in prop::collection::vec((0..3000_u32, prop::sample::select(&["rain", "snow", "clear", "auto"][..])), 0..7),
    ) {
        let mut sky = Sky::shipped("city");
        sky.run(Command::SetSeed(seed));
        sky.wait(0.5);
        let (mut watcher, mut last) = (sky.presenter(""), ground(&sky, ""));
        for second in 0..3000 {
            for (_, weather) in forces.iter().filter(|(at, _)| *at == second) {
                sky.gm(&format!("weather {weather}"));
            }
            sky.wait(1.0);
            watcher.update(sky.world(), &sky.conditions(), None, &View::default(), 1.0);
            let now = ground(&sky, "");
            prop_assert_eq!(watcher.frame().surfaces.ground, now);
            let steps = [now.wetness - last.wetness, now.puddles - last.puddles, now.snow_depth - last.snow_depth];
            prop_assert!(steps.iter().all(|step| step.abs() < 0.045), "{:?} after {:?}", now, last);
            last = now;
        }
    }
}
