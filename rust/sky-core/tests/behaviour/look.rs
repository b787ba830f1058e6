use glam::Vec3;
use proptest::prelude::*;
use sky_core::Command;
use sky_core::base::color::luminance;
use sky_core::view::frame::Fog;
use sky_core::world::look::Quality;

use crate::fixture::*;

/// The contract's rows: phase, elevation, azimuth, intensity, fog density, then light, ambient, sky and fog.
const TABLE: [(&str, [f32; 4], [u32; 4]); 4] = [
    ("dawn", [12.0, 70.0, 0.8, 0.01], [0xffb27a, 0x7c6f78, 0xe8aa86, 0xd9ad92]),
    ("day", [55.0, -20.0, 1.3, 0.004], [0xfff1dc, 0x8a97a8, 0x93c0e8, 0xb8cad9]),
    ("dusk", [9.0, -110.0, 0.7, 0.008], [0xff9554, 0x6a5866, 0xc47a5e, 0xb0806c]),
    ("night", [40.0, -150.0, 0.3, 0.009], [0x9fb4ff, 0x2b3450, 0x0c1322, 0x18203a]),
];

#[test]
fn mid_phase_equals_the_table_even_on_a_two_minute_day() {
    for minutes in [120.0, 2.0] {
        let mut sky = Sky::caravan();
        sky.gm("weather clear").run(Command::set_day_length(minutes).unwrap());
        for (phase, [elevation, azimuth, intensity, density], colors) in TABLE {
            let frame = sky.gm(&format!("time {phase}")).frame("");
            let toward = frame.key.direction;
            assert!((toward.y.asin().to_degrees() - elevation).abs() < 1e-3);
            assert!((toward.x.atan2(-toward.z).to_degrees() - azimuth).abs() < 1e-3);
            assert_eq!((frame.key.energy, frame.fog.density), (intensity, density));
            for (found, expected) in [
                frame.key.color,
                frame.ambient,
                frame.sky.cloudless(&Sky::caravan().world().rules.planet, Vec3::Y),
                frame.fog.color,
            ]
            .into_iter()
            .zip(colors)
            {
                assert!(found.abs_diff_eq(hex(expected), 1e-5), "{phase}: {found} is not {expected:06x}");
            }
        }
    }
}

#[test]
fn a_phase_blend_is_centred_on_its_boundary_and_lasts_90_seconds() {
    let mut sky = Sky::caravan();
    sky.gm("weather clear");
    // 45 s of a two-hour day is nine minutes on the clock.
    for (time, energy) in [("19:15", 1.3), ("19:24", 1.0), ("19:33", 0.7)] {
        assert!((sky.gm(&format!("time {time}")).frame("").key.energy - energy).abs() < 1e-4, "{time}");
    }
    assert!(sky.gm("time 19:16").frame("").key.energy < 1.299);
}

#[test]
fn weather_scales_the_light_and_tints_at_the_phase_brightness() {
    let frame = Sky::caravan().gm("time day").gm("weather sandstorm").frame("");
    assert!((frame.key.energy - 1.3 * 0.3).abs() < 1e-6);
    assert!((frame.fog.density - 0.049).abs() < 1e-6);
    let (fog, tint) = (hex(0xb8cad9), hex(0xb9884c));
    assert!(frame.fog.color.abs_diff_eq(fog * 0.2 + tint * (0.8 * luminance(fog) / luminance(tint)), 1e-5));
}

#[test]
fn a_mood_grades_light_sky_and_fog_after_the_weather() {
    let mood = r#""areas": { "cave": { "mood": { "saturation": 0, "exposure": 0.5, "fogDensityScale": 2, "fogDensityAdd": 0.1 } } }"#;
    let frame = Sky::new(&patched("caravan", mood)).gm("time day").gm("weather rain").frame("cave");
    assert!((frame.fog.density - ((0.004 + 0.012) * 2.0 + 0.1)).abs() < 1e-6);
    for (found, plain) in [
        (frame.key.color, 0xfff1dc),
        (frame.sky.cloudless(&Sky::caravan().world().rules.planet, Vec3::Y), 0x93c0e8),
        (frame.fog.color, 0xb8cad9),
    ] {
        assert!(found.abs_diff_eq(Vec3::splat(luminance(hex(plain)) / 2.0), 1e-5));
    }
}

#[test]
fn ambient_light_is_never_under_the_floor() {
    let mut sky = Sky::caravan();
    let areas: Vec<String> = sky.world().rules.areas.iter().map(|(_, id)| id.to_owned()).collect();
    assert_eq!(areas.len(), 13);
    for weather in ["clear", "dust_haze", "overcast", "rain", "sandstorm"] {
        sky.gm(&format!("weather {weather}"));
        for _ in 0..720 {
            sky.wait(10.0);
            for area in &areas {
                assert!(luminance(sky.frame(area).ambient) >= 0.035, "{} in {weather} at {area}", sky.clock());
            }
        }
    }
}

#[test]
fn particle_caps_are_a_tenth_of_each_tier_and_none_on_low() {
    let sky = Sky::caravan();
    assert_eq!(Quality::ALL.map(|tier| sky.world().look.particles.cap(tier)), [0, 200, 500, 800]);
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn godots_depth_fog_is_within_four_points_of_exp2(density in 0.0001_f32..0.5, depth in 0.0_f32..4.0) {
        let fog = Fog { begin: 0.0, mist: Default::default(), color: Vec3::ONE, density }.as_depth_fog();
        let t = (depth / density / fog.end).min(1.0);
        let drawn = (t * t * (3.0 - 2.0 * t)).powf(sky_core::view::frame::DepthFog::CURVE);
        prop_assert!((drawn - (1.0 - (-depth * depth).exp())).abs() < 0.04);
    }
}

#[test]
fn a_particle_kind_is_water_or_snow_by_a_whole_word_of_its_id() {
    use sky_core::world::look::Matter::{Dust, Snow, Water};
    for (matter, ids) in [
        (Water, &["rain", "RAIN", "light_rain", "core:rain", "heavyRain", "rain2", "raindrops", "rainy"][..]),
        (Snow, &["snow", "wet-snow", "lightSnow", "snowflakes", "Snowfall"]),
        (Dust, &["rainbow", "Rainbow_sparks", "rainforest_leaves", "grain", "terrain", "snowdrop_petals"]),
    ] {
        for id in ids {
            let look = format!(r#""look": {{ "particles": {{ "kinds": {{ "{id}": {{}} }} }} }}"#);
            let world = format!(r#"{{ "phases": [{{ "id": "day", "share": 1 }}], "planet": {{}}, {look} }}"#);
            assert_eq!(load(world).unwrap().look.particles.kinds[0].matter, matter, "{id}");
        }
    }
}
