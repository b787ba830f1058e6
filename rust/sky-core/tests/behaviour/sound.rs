use sky_core::base::gradual::complete;
use sky_core::view::sound::{BUILT_IN, Cover, Heard, Mixer};

use crate::fixture::*;

#[test]
fn every_default_has_headroom_and_no_click_where_it_ends() {
    for (name, recipe) in BUILT_IN {
        let sound = complete(recipe());
        let left: Vec<i32> = sound.frames.iter().map(|frame| frame[0].into()).collect();
        let peak = sound.frames.iter().flatten().map(|sample| sample.unsigned_abs()).max().unwrap();
        assert!((10_000..30_000).contains(&peak), "{name}: {peak}");
        if sound.loops {
            // A click is a sharp bend. The seam must be no sharper than the sound is around it.
            let around = [&left[left.len() - 2000..], &left[..2000]].concat();
            let bends: Vec<i32> = around.windows(3).map(|it| (it[0] - 2 * it[1] + it[2]).abs()).collect();
            let elsewhere = bends[..1990].iter().chain(&bends[2010..]).max().unwrap();
            assert!(bends[1997..2001].iter().all(|bend| bend <= elsewhere), "{name}");
        } else {
            assert!(left[0].abs() < 50 && left[left.len() - 1].abs() < 50, "{name}");
        }
    }
}

/// The voices that sound after a while in an area, loudest first.
fn heard(mixer: &mut Mixer, sky: &Sky, area: &str) -> Vec<String> {
    let presenter = sky.presenter(area);
    let heard = Heard::new(&presenter);
    mixer.set_targets(sky.world(), &heard, "rain_wood", Cover::NONE);
    for _ in 0..60 {
        mixer.advance(0.05, &heard, 1.0, true);
        assert!(mixer.voices().iter().map(|voice| voice.gain()).sum::<f32>() < 0.95);
    }
    let mut voices: Vec<_> = mixer.voices().iter().filter(|voice| voice.gain() > 0.0).collect();
    voices.sort_by(|a, b| b.gain().total_cmp(&a.gain()));
    voices.into_iter().map(|voice| voice.name.clone()).collect()
}

#[test]
fn the_loudest_loop_follows_the_hour_the_area_and_the_weather() {
    let (mut sky, mixer) = (Sky::caravan(), &mut Mixer::default());
    assert_eq!(heard(mixer, sky.gm("weather clear").gm("time day"), "clay_cut"), ["birds", "wind"]);
    assert_eq!(heard(mixer, sky.gm("time night"), "clay_cut"), ["crickets", "wind"]);
    assert_eq!(heard(mixer, &sky, "reedwater_banks"), ["frogs", "wind"]);
    assert_eq!(heard(mixer, sky.gm("weather rain"), "clay_cut")[0], "rain_wood");
    assert_eq!(heard(mixer, sky.gm("weather sandstorm"), "clay_cut")[0], "gale");
    assert_eq!(heard(mixer, Sky::shipped("earth").gm("weather thunder"), "")[..2], ["rain_wood", "gale"]);
    assert_eq!(heard(mixer, &Sky::shipped("airless"), ""), [""; 0]);
}
