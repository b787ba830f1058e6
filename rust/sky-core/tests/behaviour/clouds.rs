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

#[test]
fn the_wind_wanders_and_the_clouds_go_with_it_without_a_jump() {
    let mut sky = Sky::new(&patched("earth", r#""weatherEffects": { "clear": { "gustiness": 0 } }"#));
    let prevailing = -sky_core::base::compass::direction_from(0.0, 250.0);
    let place = |sky: &Sky| glam::dvec2(sky.presenter("").drift_metres(), sky.presenter("").meander().across_metres);
    let (mut last, mut turns) = (place(sky.gm("weather clear")), Vec::new());
    for _ in 0..3000 {
        sky.wait(20.0);
        let (now, wind) = (place(&sky), sky.conditions().wind(sky.area("")));
        let turn_deg = wind.dot(prevailing.cross(glam::Vec3::Y)).atan2(wind.dot(prevailing)).to_degrees();
        assert!(
            ((now - last).to_angle().to_degrees() as f32 - turn_deg).abs() < 1.0
                && now.distance(last) < 2.0 * 7.0 * 20.0
        );
        assert!(sky.presenter("").wind().distance(wind) < 1e-3);
        turns.push(turn_deg);
        last = now;
    }
    assert!(turns.iter().any(|&turn| turn > 30.0) && turns.iter().any(|&turn| turn < -30.0));
    assert!(turns.iter().all(|turn| turn.abs() <= 60.0));
}

#[test]
fn clouds_close_before_anything_falls_and_open_after_it_stops() {
    for (world, wet) in [("earth", "thunder"), ("earth", "blizzard"), ("city", "rain")] {
        // At 60x the display eases the change by itself.
        for speed in [1.0, 60.0] {
            let mut sky = Sky::shipped(world);
            sky.gm("weather clear").run(Command::set_speed(speed).unwrap());
            sky.wait(10.0);
            let mut presenter = sky.presenter("");
            for (state, falls_at_the_end) in [(wet, true), ("clear", false)] {
                sky.run(Command::force_weather(state, "", 20.0, 0.0).unwrap());
                let mut shares = Vec::new();
                for _ in 0..1300 {
                    crate::presenter::step(&mut sky, &mut presenter);
                    let frame = presenter.frame();
                    shares.push(frame.precipitation.total_share());
                    assert!(
                        frame.sky.clouds.cover > 0.999
                            || frame.precipitation.total_share() + frame.surfaces.rainfall == 0.0
                    );
                }
                assert_eq!(shares[1299] > 0.8, falls_at_the_end);
                assert!(shares.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.05));
            }
        }
    }
}

#[test]
fn the_ground_stays_dry_until_the_clouds_have_closed() {
    let mut sky = Sky::shipped("earth");
    sky.gm("weather clear").wait(3000.0);
    sky.run(Command::force_weather("thunder", "", 200.0, 0.0).unwrap());
    let wetness = [100.0, 100.0].map(|wait| {
        sky.wait(wait);
        sky.conditions().ground(sky.area("")).wetness
    });
    assert_eq!(wetness, [0.0, 1.0]);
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
