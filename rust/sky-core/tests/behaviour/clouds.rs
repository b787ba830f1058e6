use proptest::prelude::*;
use sky_core::Command;

use crate::fixture::*;

fn drift(sky: &Sky) -> f64 {
    sky.conditions().cloud_drift().metres_at(sky.conditions().elapsed)
}

#[test]
fn on_day_400_a_change_of_wind_moves_the_clouds_on_without_a_jump() {
    let mut sky = Sky::shipped("earth");
    sky.gm("weather fog").wait(400.0 * 3600.0);
    let before = drift(&sky);
    sky.wait(10.0);
    assert_eq!(drift(&sky) - before, 10.0);
    assert_eq!(drift(sky.gm("weather wind")) - before, 10.0);
    sky.wait(10.0);
    assert_eq!(drift(&sky) - before, 210.0);
}

#[test]
fn a_player_who_has_watched_all_along_sees_the_clouds_where_a_newcomer_does() {
    let mut sky = Sky::shipped("earth");
    let mut presenter = sky.gm("cycle 60").presenter("");
    for frame in 0..20_000 {
        if frame == 7000 {
            sky.run(Command::force_weather("thunder", "", 30.0, 900.0).unwrap());
        }
        crate::presenter::step(&mut sky, &mut presenter);
        assert!((presenter.drift_metres() - sky.presenter("").drift_metres()).abs() <= 0.2);
    }
}

#[test]
fn clouds_that_would_flicker_fall_behind_and_catch_up_when_the_clock_slows() {
    let mut sky = Sky::shipped("earth");
    let mut presenter = sky.gm("cycle 3600").presenter("");
    (0..60).for_each(|_| _ = crate::presenter::step(&mut sky, &mut presenter));
    assert!((presenter.drift_metres() - 1500.0).abs() < 1.0);
    crate::presenter::step(sky.gm("cycle 1"), &mut presenter);
    assert_eq!(presenter.drift_metres(), sky.presenter("").drift_metres());
}

#[test]
fn cover_and_darkness_come_from_the_weather_and_an_authored_world_can_have_them() {
    let mut sky = Sky::shipped("earth");
    let [clear, storm] = ["clear", "thunder"].map(|state| sky.gm(&format!("weather {state}")).frame("").sky.clouds);
    assert!(clear.cover < 0.3 && clear.veil == 0.0 && storm.cover == 1.0 && storm.shade.y < 0.5 * clear.shade.y);

    assert_eq!(Sky::caravan().frame("").sky.clouds.cover, 0.0);
    let mut sky = Sky::new(&patched(
        "caravan",
        r#""look": { "clouds": {}, "stars": {} }, "planet": { "moons": { "m": { "orbit": {} } } }"#,
    ));
    let night = sky.gm("time night").frame("").sky;
    assert!(night.clouds.cover == 0.25 && night.stars.brightness > 0.0 && night.moons.len() == 2);
    assert_eq!(sky.gm("weather overcast").frame("").sky.clouds.cover, 1.0);
    assert_eq!(sky.gm("weather clear").gm("time day").frame("").sky.stars.brightness, 0.0);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn clouds_never_jump_or_blow_backward(seed: i64, steps in prop::collection::vec((0..40, 0.0..400.0), 300)) {
        let mut sky = Sky::shipped("earth");
        sky.run(Command::SetSeed(seed));
        for (action, wait) in steps {
            let before = drift(&sky);
            match action {
                0 => _ = sky.gm("weather auto"),
                1 => sky.run(Command::force_weather("sandstorm", "", 0.0, wait).unwrap()),
                2 => _ = sky.gm("time 03:00"),
                _ => {}
            }
            sky.wait(wait);
            prop_assert!((-1e-3..=wait * 40.0 + 1e-3).contains(&(drift(&sky) - before)));
        }
    }
}
