use sky_core::Command;
use sky_core::presenter::{Changes, Presenter, View};

use crate::fixture::*;

const FRAME: f64 = 1.0 / 60.0;

pub fn step(sky: &mut Sky, presenter: &mut Presenter) -> Changes {
    sky.wait(FRAME);
    presenter.update(sky.world(), &sky.conditions(), None, &View::default(), FRAME as f32)
}

#[test]
fn a_paused_clock_leaves_a_renderer_nothing_to_do() {
    let mut sky = Sky::caravan();
    let mut presenter = sky.gm("time 19:24").gm("cycle pause").presenter("");
    assert!((0..300).all(|_| step(&mut sky, &mut presenter) == Changes::default()));
}

#[test]
fn a_jump_and_a_gm_force_show_at_once() {
    let mut sky = Sky::caravan();
    let mut presenter = sky.presenter("");
    sky.gm("time night").gm("weather rain");
    assert_eq!(step(&mut sky, &mut presenter), Changes { frame: true, radiance: true });
    assert_eq!(presenter.frame().precipitation.total_share(), 1.0);
    assert_eq!(presenter.light_direction(), sky.frame("").key.direction);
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
    assert_eq!(presenter.light_direction(), sky.gm("time dusk").frame("").key.direction);
}
