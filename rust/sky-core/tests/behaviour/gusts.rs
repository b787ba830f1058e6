use glam::Vec3;
use sky_core::view::presenter::Presenter;
use sky_core::view::sound::{Cover, Heard, Mixer};

use crate::fixture::*;
use crate::presenter::step;

/// Rain in the city blows at 10 m/s, with a gustiness of 0.4.
fn windy(speed: &str) -> (Sky, Presenter) {
    in_wind(Sky::shipped("city"), speed)
}

/// The wind's wander goes with the clouds, so it keeps up with a racing clock where gusts do not.
fn windy_from_one_side(speed: &str) -> (Sky, Presenter) {
    in_wind(Sky::new(&patched("city", r#""weatherChange": { "windWander": 0 }"#)), speed)
}

fn in_wind(mut sky: Sky, speed: &str) -> (Sky, Presenter) {
    let presenter = sky.gm("weather rain").gm(&format!("cycle {speed}")).presenter("");
    (sky, presenter)
}

fn gameplay_wind(sky: &Sky) -> Vec3 {
    sky.conditions().wind(sky.area(""))
}

#[test]
fn the_wind_that_is_shown_and_the_shaders_globals_are_gameplays_up_to_twice_normal_speed() {
    for speed in ["0.5", "1", "2"] {
        let (mut sky, mut presenter) = windy(speed);
        for _ in 0..7200 {
            step(&mut sky, &mut presenter);
            let expected = gameplay_wind(&sky);
            assert!(presenter.wind().distance(expected) < 1e-3, "{speed}x: {} for {expected}", presenter.wind());

            // As `sky_gust` and `sky_veered` read them.
            let wind = presenter.frame().shader_globals(&sky.world().look)[1];
            let (sin, cos) = presenter.veer_global().x.sin_cos();
            let downwind = Vec3::new(wind.x * cos - wind.y * sin, 0.0, wind.y * cos + wind.x * sin);
            let in_shader = downwind * wind.z * (1.0 + wind.w * presenter.motion_global(0.0).w);
            assert!(in_shader.distance(expected) < 0.01 * expected.length(), "{speed}x: {in_shader} for {expected}");
        }
    }
}

#[test]
fn under_a_racing_clock_the_wind_that_is_shown_gusts_as_it_does_at_normal_speed() {
    let winds_at = |speed| {
        let (mut sky, mut presenter) = windy_from_one_side(speed);
        let wind_after_step = |_| {
            step(&mut sky, &mut presenter);
            presenter.wind()
        };
        (0..1800).map(wind_after_step).collect::<Vec<_>>()
    };
    let normal = winds_at("1");
    for speed in ["60", "3600"] {
        assert!(winds_at(speed).iter().zip(&normal).all(|(fast, normal)| fast.distance(*normal) < 0.01), "{speed}x");
    }
}

#[test]
fn the_wind_that_is_shown_never_jumps_and_rejoins_gameplays_within_a_second() {
    let (mut sky, mut presenter) = windy_from_one_side("1");
    for command in ["cycle 3600", "cycle 1", "cycle 60", "cycle pause", "cycle run", "cycle 2"].repeat(10) {
        sky.gm(command);
        for _ in 0..61 {
            let last = presenter.wind();
            step(&mut sky, &mut presenter);
            assert!(presenter.wind().distance(last) < 0.2, "{command}: {last} to {}", presenter.wind());
        }
        if ["cycle 1", "cycle pause", "cycle 2"].contains(&command) {
            assert!(presenter.wind().distance(gameplay_wind(&sky)) < 1e-3, "{command}");
        }
    }
}

#[test]
fn the_winds_loudness_is_in_proportion_to_gameplays_wind() {
    let ((mut sky, mut presenter), mut mixer) = (windy("1"), Mixer::default());
    let gain_over_speed = |_| {
        step(&mut sky, &mut presenter);
        let heard = Heard::new(&presenter);
        mixer.set_targets(sky.world(), &heard, "rain", Cover::NONE);
        mixer.advance(1.0 / 60.0, &heard, 1.0, true);
        mixer.voices().iter().find(|voice| voice.name == "wind").unwrap().gain() / gameplay_wind(&sky).length()
    };
    let ratios: Vec<f32> = (0..3600).map(gain_over_speed).collect();
    let faded_in = &ratios[180..];
    assert!(faded_in.iter().all(|ratio| (ratio / faded_in[0] - 1.0).abs() < 0.01));
}
