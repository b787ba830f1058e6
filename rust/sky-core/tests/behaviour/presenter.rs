use sky_core::Command;
use sky_core::base::color::to_srgb;
use sky_core::view::presenter::{Changes, Presenter, View};

use crate::fixture::*;

const FRAME: f64 = 1.0 / 60.0;

pub fn step(sky: &mut Sky, presenter: &mut Presenter) -> Changes {
    sky.wait(FRAME);
    presenter.update(sky.world(), &sky.conditions(), None, &View::default(), FRAME as f32)
}

#[test]
fn a_paused_clock_leaves_a_renderer_nothing_to_do() {
    for (name, _) in SHIPPED {
        let mut sky = Sky::shipped(name);
        let mut presenter = sky.gm("time 19:24").gm("cycle pause").presenter("");
        assert!((0..300).all(|_| step(&mut sky, &mut presenter) == Changes::default()), "{name}");
    }
}

#[test]
fn a_jump_and_a_gm_force_show_at_once() {
    let mut sky = Sky::caravan();
    let mut presenter = sky.presenter("");
    sky.gm("time night").gm("weather rain");
    assert_eq!(step(&mut sky, &mut presenter), Changes { frame: true, drift: false, radiance: true, thunder: None });
    assert_eq!(presenter.frame().precipitation.total_share(), 1.0);
    assert_eq!(presenter.lighting().key.direction, sky.frame("").key.direction);
}

#[test]
fn an_automatic_change_takes_five_real_seconds_at_any_speed() {
    let mut sky = Sky::caravan();
    sky.gm("weather rain").gm("cycle 3600");
    let mut presenter = sky.presenter("clay_cut");
    sky.gm("weather auto");
    let rain = |presenter: &Presenter| presenter.frame().precipitation.shares[1];
    assert_eq!(rain(&presenter), 1.0);
    for frame in 1..300 {
        step(&mut sky, &mut presenter);
        assert!(rain(&presenter) >= 1.0 - frame as f32 / 300.0 - 1e-4, "frame {frame}");
    }
    (0..1800).for_each(|_| _ = step(&mut sky, &mut presenter));
    assert!(rain(&presenter) < 0.01);
}

#[test]
fn a_blend_into_rain_rises_smoothly_and_never_passes_the_cap() {
    let mut sky = Sky::caravan();
    let mut presenter = sky.gm("weather dust_haze").presenter("");
    sky.run(Command::force_weather("rain", "", 60.0, 0.0).unwrap());
    let mut last = 0.25;
    for _ in 0..3700 {
        step(&mut sky, &mut presenter);
        let total: f32 = presenter.frame().precipitation.shares.iter().sum();
        assert!((-1e-6..0.002).contains(&(total - last)) && total <= 1.0 + 1e-6, "{last} to {total}");
        last = total;
    }
    assert_eq!(last, 1.0);
}

#[test]
fn the_light_ends_a_blend_exactly_on_the_table() {
    let mut sky = Sky::caravan();
    let mut presenter = sky.gm("time 19:14").presenter("");
    (0..6600).for_each(|_| _ = step(&mut sky, &mut presenter));
    assert_eq!(presenter.lighting().key.direction, sky.gm("time dusk").frame("").key.direction);
}

#[test]
fn under_a_slow_sun_the_light_turns_seldom_stays_within_the_disc_and_changes_colour_smoothly() {
    let mut sky = Sky::shipped("earth");
    let mut presenter = sky.gm("weather clear").gm("time 17:30").presenter("");
    let (mut last, mut turns) = (presenter.lighting().key, 0);
    for _ in 0..3600 {
        step(&mut sky, &mut presenter);
        let (key, sun) = (presenter.lighting().key, presenter.frame().sky.sun);
        turns += u32::from(key.direction != last.direction);
        assert!(key.direction.distance(sun.direction) < sun.radius / 4.0);
        assert!((key.color * key.energy).abs_diff_eq(last.color * last.energy, 0.012));
        last = key;
    }
    // The sun moves 6° in this minute.
    assert!((50..=60).contains(&turns), "{turns} turns");
}

#[test]
fn through_a_dusk_at_6x_the_fogs_colour_changes_seldom_and_is_never_visibly_behind() {
    let mut sky = Sky::shipped("earth");
    let mut presenter = sky.gm("weather clear").gm("time 17:00").gm("cycle 6").presenter("");
    let mut changes_in_each_second = [0; 60];
    for frame in 0..3600 {
        let last = presenter.lighting().fog.color;
        step(&mut sky, &mut presenter);
        let (shown, exact) = (presenter.lighting().fog.color, presenter.frame().fog.color);
        changes_in_each_second[frame / 60] += u32::from(shown != last);
        let behind = glam::Vec3::from(to_srgb(shown)).distance(to_srgb(exact).into());
        assert!(behind < 3.0 / 255.0, "{shown} for {exact}");
    }
    assert!(presenter.frame().sky.sun.direction.y < -0.2, "the dusk is over");
    let (total, most) = (changes_in_each_second.iter().sum::<u32>(), changes_in_each_second.into_iter().max());
    println!("{total} changes in a minute, and at most {most:?} in a second");
    assert!(total <= 6 * 60 && most <= Some(20), "{changes_in_each_second:?}");
}

#[test]
fn light_passes_between_sun_and_moons_and_through_weather_without_a_pop() {
    for name in ["earth", "two_moons", "mars", "airless"] {
        let mut sky = Sky::shipped(name);
        let mut last = sky.frame("");
        for _ in 0..72_000 {
            sky.wait(0.05);
            let frame = sky.frame("");
            let beam = |frame: &sky_core::view::frame::Frame| frame.key.direction * frame.key.energy;
            assert!(
                beam(&frame).distance(beam(&last)) < 0.05,
                "{name} at {}: {:?} to {:?}",
                sky.clock(),
                last.key,
                frame.key
            );
            assert!(frame.ambient.abs_diff_eq(last.ambient, 0.01), "{name} at {}", sky.clock());
            last = frame;
        }
    }
}

#[test]
fn reflections_are_refreshed_a_few_times_a_minute_at_1x_and_twice_a_second_at_most() {
    for (speed, expected) in [("1", 5..=20), ("3600", 100..=121)] {
        let mut sky = Sky::shipped("earth");
        let mut presenter = sky.gm("weather clear").gm(&format!("cycle {speed}")).presenter("");
        let refreshes = (0..3600).filter(|_| step(&mut sky, &mut presenter).radiance).count();
        assert!(expected.contains(&refreshes), "{refreshes} at {speed}x");
    }
}
