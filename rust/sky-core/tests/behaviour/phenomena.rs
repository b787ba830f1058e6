use serde_json::{Value, json};
use sky_core::Command;
use sky_core::base::color::luminance;

use crate::fixture::*;

#[test]
fn a_rainbow_needs_sun_after_rain() {
    let mut sky = Sky::earth_at(40.0, 0.0, "2026-04-01");
    assert_eq!(sky.gm("weather clear").gm("time 16:30").frame("").sky.rainbow, 0.0);
    sky.wait(60.0);
    sky.gm("weather rain").wait(120.0);
    assert_eq!(sky.gm("time 16:30").frame("").sky.rainbow, 0.0);
    assert!(sky.gm("weather clear").frame("").sky.rainbow > 0.5);
    assert_eq!(sky.gm("time 23:00").frame("").sky.rainbow, 0.0);
    sky.run(Command::skip(600.0).unwrap());
    assert_eq!(sky.gm("time 16:30").frame("").sky.rainbow, 0.0);
}

#[test]
fn aurora_shows_only_at_night_in_a_world_that_asks_for_it() {
    for base in ["earth", "caravan"] {
        let mut sky = Sky::new(&patched(base, r#""look": { "aurora": { "azimuth": 90 } }"#));
        let aurora = sky.gm("weather clear").gm("time night").frame("").sky.aurora.unwrap();
        assert!(aurora.toward.x > 0.99 && aurora.colors[0].y > 0.1, "{base}: {aurora:?}");
        assert_eq!(sky.gm("time day").frame("").sky.aurora, None);
        assert_eq!(Sky::shipped(base).gm("time night").frame("").sky.aurora, None);
    }
}

#[test]
fn mist_lies_over_water_at_dawn_alone() {
    for base in ["earth", "caravan"] {
        let mut sky = Sky::new(&patched(base, r#""areas": { "pond": { "water": { "level": 40 } }, "hill": {} }"#));
        let mist = sky.gm("weather clear").gm("time dawn").frame("pond").fog.mist;
        assert!(mist.density > 0.05 && mist.top == 43.0, "{base}: {mist:?}");
        assert_eq!(sky.frame("hill").fog.mist.density, 0.0);
        for phase in ["day", "dusk", "night"] {
            assert_eq!(sky.gm(&format!("time {phase}")).frame("pond").fog.mist.density, 0.0, "{base} {phase}");
        }
    }
}

#[test]
fn no_particle_is_lit_more_at_night_than_a_fifth_of_its_light_by_day() {
    for name in ["earth", "caravan", "city"] {
        let mut sky = Sky::shipped(name);
        let [day, night] = ["time 12:00", "time 00:30"]
            .map(|time| luminance(sky.gm("weather rain").gm(time).frame("").precipitation.light));
        assert!(night < day / 5.0, "{name}: {night} and {day}");
    }
}

#[test]
fn the_review_has_the_signature_phase_and_then_the_matrix_with_the_areas_heaviest_state() {
    let sky = Sky::caravan();
    let (world, rules) = (sky.world(), &sky.world().rules);
    let states = world.review_states(&Default::default(), sky.area("ashroot_grove")).into_iter();
    let states: Vec<_> =
        states.map(|(phase, state)| [rules.phases.id(phase), rules.weather.id(state.unwrap())]).collect();
    let expected =
        [["dusk", "overcast"], ["day", "clear"], ["night", "clear"], ["dusk", "dust_haze"], ["night", "dust_haze"]];
    assert_eq!(states, expected);
    for (area, heaviest) in [("old_orchard", "rain"), ("jade_seal_ruins", "overcast"), ("", "sandstorm")] {
        assert_eq!(rules.weather.id(world.heaviest_weather(&Default::default(), sky.area(area)).unwrap()), heaviest);
    }
}

#[test]
fn contrast_is_wcags_ratio() {
    use sky_core::view::readability::{Outline, Picture};
    let square = |grey: u8| -> Vec<_> {
        (0..900)
            .map(|at| [if (10..20).contains(&(at % 30)) && (10..20).contains(&(at / 30)) { grey } else { 255 }; 3])
            .collect()
    };
    let [black, grey, white] = [0, 0x76, 255].map(square);
    let [black, grey, white] = [&black, &grey, &white].map(|pixels| Picture { width: 30, pixels });
    let outline = Outline::new(black, white);
    assert_eq!(outline.height, 10);
    for (picture, ratio) in [(black, 21.0), (grey, 4.54), (white, 1.0)] {
        assert!((outline.contrast(picture, 1.0) - ratio).abs() < 0.01);
    }
}

#[test]
fn without_a_low_sun_at_dawn_mist_lies_at_the_start_of_the_day() {
    // In each of them the night ends at 06:00.
    for (first_starts_at, phases) in [
        ("06:00", &[("day", 0.5), ("night", 0.5)][..]),
        ("18:00", &[("night", 0.5), ("day", 0.5)]),
        ("06:00", &[("sunrise", 0.1), ("day", 0.4), ("night", 0.5)]),
        ("06:00", &[("dawn", 0.1), ("day", 0.9)]),
        ("06:00", &[("always", 1.0)]),
    ] {
        let world = json!({
            "clock": { "dawnStartsAt": first_starts_at },
            "phases": phases.iter().map(|(id, share)| json!({ "id": id, "share": share })).collect::<Value>(),
            "look": { "phases": phases.iter().map(|(id, _)| (*id, json!({ "elevation": 50 }))).collect::<Value>() },
            "areas": { "pond": { "water": {} } },
        });
        let mut sky = Sky::new(&world.to_string());
        let mut mist_at = |time: &str| sky.gm(&format!("time {time}")).frame("pond").fog.mist.density;
        assert!(mist_at("06:00") > 0.05 && mist_at("07:00") > 0.05, "{phases:?}");
        assert_eq!(["04:00", "12:00", "18:30", "00:00"].map(mist_at), [0.0; 4], "{phases:?}");
    }
}
