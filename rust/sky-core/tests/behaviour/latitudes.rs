use sky_core::base::color::Grade;

use crate::climate::with_climates;
use crate::fixture::*;
use crate::memory::{SLOTS_IN_A_YEAR, SNOWS};

const CLIMATES: [(&str, &str); 4] = [
    ("desert", include_str!("../../../../data/climates/desert.json")),
    ("tropics", include_str!("../../../../data/climates/tropics.json")),
    ("coast", include_str!("../../../../data/climates/coast.json")),
    ("tundra", include_str!("../../../../data/climates/tundra.json")),
];

/// The month, from 0, and the temperature, every three game hours for this many years.
fn readings(sky: &mut Sky, area: &str, years: i64) -> Vec<(usize, f32)> {
    let read = |_| {
        sky.wait(450.0);
        (sky.conditions().date().month as usize - 1, sky.temperature(area))
    };
    (0..years * 365 * 8).map(read).collect()
}

fn extremes(readings: &[(usize, f32)]) -> (f32, f32) {
    readings.iter().fold((f32::MAX, f32::MIN), |(low, high), &(_, it)| (low.min(it), high.max(it)))
}

/// Daily means, from the World Meteorological Organization's Climate Normals for 1991-2020.
#[test]
fn monthly_means_are_within_5_degrees_of_published_normals() {
    for (place, latitude, normals) in [
        ("Singapore", 1.37, [26.8, 27.3, 27.8, 28.2, 28.6, 28.5, 28.2, 28.1, 28.0, 27.9, 27.2, 26.8]),
        ("New York", 40.78, [0.9, 2.2, 6.0, 12.0, 17.3, 22.2, 25.3, 24.5, 20.7, 14.4, 8.9, 3.9]),
        ("Helsinki", 60.18, [-3.1, -3.8, -0.7, 4.4, 10.4, 14.9, 18.1, 16.9, 12.3, 6.6, 2.4, -0.7]),
        ("Buenos Aires", -34.59, [24.9, 23.8, 22.0, 18.2, 14.8, 12.0, 11.0, 13.0, 14.9, 17.9, 20.9, 23.6]),
    ] {
        let readings = readings(&mut Sky::shipped("earth").at_latitude(latitude), "", 30);
        let error = |(month, normal): (usize, f32)| {
            let of_month: Vec<_> = readings.iter().filter(|it| it.0 == month).map(|it| it.1).collect();
            (of_month.iter().sum::<f32>() / of_month.len() as f32 - normal).abs()
        };
        let worst = normals.into_iter().enumerate().map(error).fold(0.0, f32::max);
        println!("{place}: within {worst:.1} °C");
        assert!(worst < 5.0, "{place}");
    }
}

#[test]
fn the_tropics_never_have_snow_or_cold_and_the_arctic_never_has_heat() {
    for latitude in [0.0, 9.99, -9.99] {
        let mut sky = Sky::shipped("earth").at_latitude(latitude);
        assert!(sky.picks("", 0..100 * SLOTS_IN_A_YEAR).iter().all(|pick| !SNOWS.contains(pick)));
        let (lowest, _) = extremes(&readings(&mut sky, "", 100));
        println!("{latitude}°: no colder than {lowest:.1} °C");
        assert!(lowest >= 10.0);
    }
    for latitude in [75.0, -75.0] {
        let (_, highest) = extremes(&readings(&mut Sky::shipped("earth").at_latitude(latitude), "", 100));
        println!("{latitude}°: no warmer than {highest:.1} °C");
        assert!((5.0..=22.0).contains(&highest));
    }
}

#[test]
fn each_latitude_has_its_own_odds_and_its_own_heaviest_weather() {
    let share = |latitude, state| {
        percent(&Sky::shipped("earth").at_latitude(latitude).picks("", 0..40 * SLOTS_IN_A_YEAR), state)
    };
    assert!(
        share(1.0, "downpour") > 3.0 * share(40.0, "downpour") && share(1.0, "thunder") > 2.0 * share(40.0, "thunder")
    );
    assert!(share(27.0, "clear") > share(45.0, "clear") + 10.0 && share(78.0, "snow") > 3.0 * share(40.0, "snow"));
    for (latitude, expected) in [(1.0, "thunder"), (40.0, "thunder"), (78.0, "blizzard")] {
        let sky = Sky::shipped("earth").at_latitude(latitude);
        let heaviest = sky.world().heaviest_weather(sky.authority.state().site(), sky.area("")).unwrap();
        assert!(sky.world().rules.weather.id(heaviest) == expected && share(latitude, expected) > 0.0);
    }
}

#[test]
fn leaves_turn_in_autumn_except_where_there_are_no_seasons() {
    let cover = |latitude| Sky::earth_at(latitude, 0.0, "2026-10-15").frame("").surfaces.ground_cover;
    assert!(cover(45.0).keep < 0.3 && cover(2.0) == Grade::NONE);
}

#[test]
fn a_seasons_own_temperature_outranks_the_latitude() {
    let world = patched("earth", r#""seasons": { "winter": { "temperature": -8 } }, "dailyTemperatureSwing": 0"#);
    for latitude in [5.0, 70.0] {
        let mut sky = Sky::new(&world).at_latitude(latitude);
        assert!((sky.gm("weather clear").gm("date 2027-01-15").temperature("") + 8.0).abs() < 0.1);
    }
}

#[test]
fn each_shipped_climate_keeps_its_weights_and_its_warmth_for_a_world_or_an_area_at_any_latitude() {
    let world = patched("earth", r#""areas": { "there": {} }"#);
    for (name, text) in CLIMATES {
        let file: serde_json::Value = serde_json::from_str(text).unwrap();
        for (area, latitude) in [("", 5.0), ("there", 65.0)] {
            let mut sky = with_climates(&world, &[(area, text)]).unwrap().at_latitude(latitude);
            let mut seen = Vec::new();
            for _ in 0..150 * SLOTS_IN_A_YEAR {
                let conditions = sky.conditions();
                let is_mid_season = !(0.1..0.9).contains(&conditions.season_blend().amount);
                seen.push((
                    conditions.season(),
                    conditions.weather(sky.area(area)).unwrap(),
                    is_mid_season.then(|| sky.temperature(area)),
                ));
                sky.wait(600.0);
            }
            let rules = &sky.world().rules;
            for ((season, _), entry) in rules.calendar.seasons.iter().zip(file["seasons"].as_array().unwrap()) {
                let seen = seen.iter().filter(|it| it.0 == season);
                let picks: Vec<_> = seen.clone().map(|it| rules.weather.id(it.1)).collect();
                for weight in entry["weather_weights"].as_array().unwrap() {
                    let share = percent(&picks, &weight["weather"].as_str().unwrap()["core:".len()..]);
                    assert!((share - weight["weight"].as_f64().unwrap()).abs() < 1.0, "{name}: {share}% for {weight}");
                }
                let celsius: Vec<_> = seen.filter_map(|it| it.2).map(f64::from).collect();
                let mean = celsius.iter().sum::<f64>() / celsius.len() as f64;
                assert!(
                    (mean - entry["temperature"].as_f64().unwrap()).abs() < 3.5,
                    "{name}: {mean} °C in {}",
                    entry["season"]
                );
            }
        }
    }
}

#[test]
fn mistakes_in_latitudes_are_named() {
    for (zone, expected) in [
        (r#"{ "latitude": -5 }"#, "x.latitude: out_of_range"),
        (r#"{ "latitude": 60 }"#, "x.latitude: out_of_range: another entry"),
        (r#"{ "latitude": 5, "weightScales": { "rian": 2 } }"#, "x.weightScales.rian: missing_reference"),
        (r#"{ "latitude": 5, "seasons": { "sumer": {} } }"#, "x.seasons.sumer: missing_reference"),
    ] {
        let problems = load(patched("earth", &format!(r#""latitudes": {{ "x": {zone} }}"#))).unwrap_err();
        assert!(problems[0].starts_with(&format!("w.json: latitudes.{expected}")), "{problems:?}");
    }
}
