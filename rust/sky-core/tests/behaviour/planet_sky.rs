//! The scenarios of the planet-sky specification, in its order.

use sky_core::Command;
use sky_core::shared::light::{DayNightAffected, EnvironmentModifiers, LightState};
use sky_core::view::areas::AreaMix;
use sky_core::view::payload::{DayNightClock, RenderPayload};
use sky_core::view::presenter::View;

use crate::fixture::*;

fn payload(sky: &Sky) -> RenderPayload {
    RenderPayload::new(sky.world(), &sky.conditions(), &AreaMix::only(sky.area("")), &View::default())
}

fn modifiers(sky: &Sky) -> EnvironmentModifiers {
    sky.conditions().modifiers(sky.area(""))
}

#[test]
fn earths_noon_sky_is_deep_blue() {
    let [red, green, blue] = payload(&Sky::under_sun("earth", 89.0)).sky_colour;
    assert!(blue > 0.45 && blue > 1.5 * green && green > 1.4 * red && red < 0.25, "{red} {green} {blue}");
}

#[test]
fn earths_sunset_sky_is_orange() {
    for altitude in [1.0, 0.0, -1.0] {
        let [red, green, blue] = payload(&Sky::under_sun("earth", altitude)).sky_colour;
        assert!(red > 0.8 && red > 1.2 * green && green > 1.5 * blue, "{altitude}°: {red} {green} {blue}");
    }
}

#[test]
fn mars_is_butterscotch_at_noon_and_blue_at_sunset() {
    let [red, green, blue] = payload(&Sky::under_sun("mars", 89.0)).sky_colour;
    assert!(red > 0.4 && red > 1.2 * green && green > 1.3 * blue, "{red} {green} {blue}");
    let [red, _, blue] = payload(&Sky::under_sun("mars", 2.0)).sky_colour;
    assert!(blue > 1.2 * red, "{red} {blue}");
}

#[test]
fn the_colours_come_from_the_air_and_not_from_the_planet() {
    let mars: serde_json::Value = serde_json::from_str(shipped("mars")).unwrap();
    let dusty_earth = patched("earth", &format!(r#""planet": {{ "atmosphere": {} }}"#, mars["planet"]["atmosphere"]));
    let [red, green, blue] = payload(Sky::new(&dusty_earth).gm("time 12:00")).sky_colour;
    assert!(red > green && green > blue);
}

#[test]
fn a_vacuums_sky_is_always_black_and_shows_every_star() {
    for altitude in [89.0, 20.0, 0.0, -3.0, -40.0] {
        let sky = Sky::under_sun("airless", altitude);
        let payload = payload(&sky);
        assert_eq!([payload.sky_colour, payload.horizon_colour, payload.rayleigh_tint], [[0.0; 3]; 3]);
        assert_eq!(payload.star_magnitude_limit, Some(6.5));
        let stars = sky.frame("").sky.stars;
        assert!(stars.brightness > 0.0 && stars.magnitude_limit > 6.5);
    }
}

#[test]
fn each_band_of_twilight_has_its_magnitude_limit_and_the_picture_keeps_to_it() {
    for (altitudes, limit) in [([-0.1, -5.9], 1.0), ([-6.1, -11.9], 4.0), ([-12.1, -17.9], 6.0), ([-18.1, -50.0], 6.5)]
    {
        for altitude in altitudes {
            let sky = Sky::under_sun("earth", altitude);
            assert_eq!(payload(&sky).star_magnitude_limit, Some(limit), "{altitude}°");
            assert!(limit == 6.5 || sky.frame("").sky.stars.magnitude_limit <= limit, "{altitude}°");
        }
    }
    assert_eq!(payload(&Sky::under_sun("earth", 1.0)).star_magnitude_limit, None);
}

#[test]
fn a_full_moon_gives_one_significant_contribution() {
    let moons = payload(Sky::earth_at(40.0, 0.0, "2026-04-02").gm("time 00:00")).moon_contributions;
    assert!(moons.len() == 1 && moons[0].illumination > 0.99 && moons[0].light > 0.08, "{moons:?}");
}

#[test]
fn moonlight_is_proportional_to_phase_albedo_and_diameter_squared_and_moons_add_up() {
    let moon = |diameter, albedo, phase| {
        format!(
            r#"{{ "angularDiameter": {diameter}, "albedo": {albedo}, "orbit": {{ "phase": {phase}, "inclination": 9, "node": 90 }} }}"#
        )
    };
    let (a, b, c) = (moon(0.6, 0.1, 0.5), moon(0.3, 0.3, 0.5), moon(0.6, 0.1, 0.4));
    let mut sky = Sky::new(&patched(
        "earth",
        &format!(r#""planet": {{ "moons": {{ "moon": null, "a": {a}, "b": {b}, "c": {c} }} }}"#),
    ));
    let payload = payload(sky.gm("time 00:00"));
    let [a, b, c] = ["a", "b", "c"].map(|id| payload.moon_contributions.iter().find(|moon| moon.id == id).unwrap());
    assert!((b.light / a.light - 0.75).abs() < 1e-4);
    assert!(c.illumination < 0.92 && (c.light / a.light - c.illumination / a.illumination).abs() < 1e-4);
    assert!((payload.total_ambient_light - (a.light + b.light + c.light)).abs() < 1e-4 && b.light > 0.05);
}

#[test]
fn stealth_is_near_one_at_a_dark_midnight_and_visibility_is_greatest_at_noon() {
    let mut sky = Sky::earth_at(40.0, 0.0, "2026-04-17");
    let midnight = modifiers(sky.gm("weather clear").gm("time 00:00"));
    assert!(
        midnight.total_ambient_light < 0.01 && midnight.stealth_bonus > 0.99 && midnight.npc_sleep_probability > 0.8
    );
    let noon = modifiers(sky.gm("time 12:00"));
    assert_eq!((noon.total_ambient_light, noon.stealth_bonus, noon.npc_sleep_probability), (1.0, 0.0, 0.0));
    assert_eq!(noon.visibility_range_metres, 10_000.0);
    assert!(modifiers(sky.gm("weather sandstorm")).visibility_range_metres < 60.0);
}

#[test]
fn modifiers_are_continuous_through_a_day_in_both_looks() {
    for world in ["earth", "caravan"] {
        let mut sky = Sky::shipped(world);
        let mut last = modifiers(sky.gm("weather clear"));
        for _ in 0..14_400 {
            sky.wait(0.5);
            let now = modifiers(&sky);
            assert!((now.stealth_bonus - last.stealth_bonus).abs() < 0.01, "{world} at {}", sky.clock());
            assert!((now.npc_sleep_probability - last.npc_sleep_probability).abs() < 0.02);
            assert!((now.visibility_range_metres / last.visibility_range_metres).ln().abs() < 0.06);
            last = now;
        }
    }
}

#[test]
fn the_components_are_plain_data_that_survives_json() {
    fn round_trip<T: serde::Serialize + serde::de::DeserializeOwned + PartialEq + std::fmt::Debug>(value: T) {
        assert_eq!(serde_json::from_str::<T>(&serde_json::to_string(&value).unwrap()).unwrap(), value);
    }
    let sky = Sky::shipped("two_moons");
    round_trip(DayNightClock::new(&sky.conditions()));
    round_trip::<LightState>(sky.conditions().light(sky.area("")));
    round_trip(DayNightAffected { area: "yard".into(), night_vision: 0.5, nocturnal: true });
    round_trip(modifiers(&sky));
    round_trip(payload(&sky));
}

#[test]
fn an_owl_sees_in_the_dark_and_is_awake() {
    let mut sky = Sky::earth_at(40.0, 0.0, "2026-04-17");
    let owl = DayNightAffected { night_vision: 1.0, nocturnal: true, ..Default::default() };
    let felt = sky.gm("time 00:00").conditions().modifiers_for(&owl).unwrap();
    assert_eq!((felt.visibility_range_metres, felt.npc_sleep_probability), (10_000.0, 0.0));
}

#[test]
fn the_payload_has_every_field_and_passes_textures_through() {
    let textures = r#"{ "diffuse": "earth-diffuse", "night": "earth-night" }"#;
    let sky = Sky::new(&patched("earth", &format!(r#""planet": {{ "textures": {textures} }}"#)));
    let json = serde_json::to_value(payload(&sky)).unwrap();
    for field in
        "skyColour sunAltitude sunAzimuth horizonColour totalAmbientLight moonContributions fogDensity rayleighTint"
            .split(' ')
    {
        assert!(!json[field].is_null(), "{field}");
    }
    assert_eq!(json["textures"], serde_json::from_str::<serde_json::Value>(textures).unwrap());
    assert_eq!(json["weather"]["id"], "clear");
}

#[test]
fn weather_is_passed_on_if_there_is_any_and_the_lighting_goes_on_without_it() {
    let mut sky = Sky::shipped("earth");
    sky.run(Command::force_weather("rain", "", 10.0, 0.0).unwrap());
    sky.wait(5.0);
    let weather = payload(&sky).weather.unwrap();
    assert_eq!((weather.id.as_str(), weather.amount), ("rain", 0.5));
    assert_eq!(sky.conditions().light(sky.area("")).weather, Some(weather));

    let bare = payload(&Sky::new(&patched("earth", r#""weather": null"#)));
    assert!(serde_json::to_value(&bare).unwrap().get("weather").is_none());
    assert_eq!(bare.sky_colour, payload(&Sky::shipped("earth")).sky_colour);
}
