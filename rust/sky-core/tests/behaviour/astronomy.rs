use glam::{DVec3, Vec3};
use proptest::prelude::*;
use sky_core::Command;
use sky_core::base::compass::direction_from;
use sky_core::model::astronomy::Site;
use sky_core::model::astronomy::almanac::{SunTimes, observe, sun_times};
use sky_core::shared::events::{Event, Watcher};

use crate::fixture::*;

fn unix(utc: &str) -> i64 {
    utc.parse::<jiff::Timestamp>().unwrap().as_second()
}

fn degrees_apart(a: [f64; 2], b: [f64; 2]) -> f64 {
    let toward =
        |[altitude, azimuth]: [f64; 2]| DVec3::X.rotate_y(altitude.to_radians()).rotate_z(azimuth.to_radians());
    toward(a).distance(toward(b)).to_degrees()
}

fn ephemeris() -> impl Iterator<Item = (&'static str, Vec<f64>)> {
    let rows = include_str!("../data/ephemeris.csv").lines().skip(1).map(|line| line.split_once(',').unwrap());
    rows.map(|(utc, rest)| (utc, rest.split(',').map(|cell| cell.parse().unwrap()).collect()))
}

#[test]
fn the_almanac_matches_jpls_ephemeris() {
    let (mut sun, mut moon, mut lit, mut rows) = (0.0_f64, 0.0_f64, 0.0_f64, 0);
    for (utc, row) in ephemeris() {
        let seen = observe(unix(utc), row[0], row[1]).unwrap();
        sun = sun.max(degrees_apart([seen.sun_altitude_deg, seen.sun_azimuth_deg], [row[2], row[3]]));
        moon = moon.max(degrees_apart([seen.moon_altitude_deg, seen.moon_azimuth_deg], [row[4], row[5]]));
        lit = lit.max((seen.moon_illumination - row[6]).abs());
        rows += 1;
    }
    println!("worst of {rows}: sun {sun:.4}°, moon {moon:.4}°, illumination {lit:.4}");
    assert!(rows == 200 && sun <= 0.01 && moon <= 0.03 && lit <= 0.005);
}

#[test]
fn the_sky_of_a_running_world_matches_it_too() {
    for (utc, row) in ephemeris() {
        let mut sky = Sky::earth_at(row[0], row[1], &utc[..10]);
        let since_midnight = unix(utc).rem_euclid(86_400) as f64 / 3600.0 + row[1] / 15.0;
        if since_midnight < 0.0 {
            continue;
        }
        sky.gm("time 00:00").run(Command::skip_hours(since_midnight).unwrap());
        let heavens = sky.conditions().heavens();
        let apart = |disc: Vec3, at: &[f64]| disc.distance(direction_from(at[0] as f32, at[1] as f32)).to_degrees();
        assert!(apart(heavens.sun.direction, &row[2..]) <= 0.01, "{utc}");
        assert!(apart(heavens.moons[0].disc.direction, &row[4..]) <= 0.03, "{utc}");
        assert!((f64::from(heavens.moons[0].illumination) - row[6]).abs() <= 0.005, "{utc}");
    }
}

#[test]
fn sunrise_and_sunset_say_when_there_is_none() {
    let SunTimes::Crosses { sunrise: Some(rise), sunset: Some(set) } =
        sun_times(unix("2026-06-21T12:00:00Z"), 51.48, 0.0, None).unwrap()
    else {
        panic!("Greenwich has both");
    };
    assert!((rise - unix("2026-06-21T03:43:00Z")).abs() < 60 && (set - unix("2026-06-21T20:21:00Z")).abs() < 60);
    assert_eq!(sun_times(unix("2026-06-21T12:00:00Z"), 78.2, 15.6, None), Ok(SunTimes::AlwaysUp));
    assert_eq!(sun_times(unix("2026-06-21T12:00:00Z"), -90.0, 0.0, None), Ok(SunTimes::AlwaysDown));
}

#[test]
fn the_almanac_takes_any_year_in_its_range_and_explains_the_rest() {
    for instant in [-62_135_596_800, 32_503_679_999] {
        assert!(observe(instant, 0.0, -180.0).is_ok() && sun_times(instant, 0.0, 180.0, None).is_ok());
    }
    assert!(observe(1_800_000_000_000, 0.0, 0.0).unwrap_err().to_string().contains("not milliseconds"));
    assert!(observe(0, f64::NAN, 0.0).unwrap_err().to_string().starts_with("latitude"));
    assert!(sun_times(0, 0.0, 181.0, None).unwrap_err().to_string().starts_with("longitude"));
    assert!("2026-02-30".parse::<sky_core::model::astronomy::Date>().unwrap_err().to_string().contains("YYYY-MM-DD"));
}

#[test]
fn at_the_equinox_the_equators_sun_rises_in_the_east_near_six_and_the_stars_turn_with_it() {
    for world in ["earth", "mars"] {
        let mut sky = Sky::shipped(world);
        sky.run(Command::from(Site {
            latitude_deg: 0.0,
            longitude_deg: 0.0,
            date: "2026-03-20".parse().unwrap(),
            utc_offset: None,
        }));
        let early = sky.gm("time 06:00").conditions().heavens();
        assert!(early.sun.altitude_deg().abs() < 2.0 && (early.sun.azimuth_deg() - 90.0).abs() < 0.5, "{world}");
        let later = sky.gm("time 08:00").conditions().heavens();
        let turn = later.from_equatorial * early.from_equatorial.transpose();
        assert!((turn * Vec3::NEG_Z).distance(Vec3::NEG_Z) < 1e-5, "the pole holds still");
        assert!((turn * early.sun.direction).distance(later.sun.direction) < 0.002, "a star by the sun stays by it");
    }
}

#[test]
fn at_34_south_in_june_it_is_winter_the_noon_sun_is_north_and_the_moon_is_upside_down() {
    let mut sky = Sky::earth_at(-34.0, 151.0, "2026-06-21");
    let noon = sky.gm("time 12:00").conditions().heavens().sun;
    assert_eq!(sky.world().rules.calendar.seasons.id(sky.conditions().season()), "winter");
    assert!((noon.altitude_deg() - (90.0 - 34.0 - 23.44)).abs() < 0.1 && noon.direction.z < -0.8);
    // The first quarter, on the meridian at dusk: lit from the west, which is on the left facing north.
    let moon = sky.gm("time 18:00").frame("").sky.moons[0];
    assert!(moon.disc.direction.z < 0.0 && moon.lit_from.x < 0.0 && moon.north.y < 0.0);
    assert!(Sky::earth_at(34.0, 151.0, "2026-06-21").gm("time 18:00").frame("").sky.moons[0].north.y > 0.0);
}

#[test]
fn full_moons_are_29_and_a_half_days_apart_and_a_new_moon_keeps_the_night_floor() {
    let mut sky = Sky::shipped("earth");
    let mut lit = Vec::new();
    sky.gm("weather clear");
    for _ in 0..24 * 65 {
        sky.run(Command::skip_hours(1.0).unwrap());
        let heavens = sky.conditions().heavens();
        lit.push(heavens.moons[0].illumination);
        let frame = sky.frame("");
        assert!(sky_core::base::color::luminance(frame.ambient) >= 0.035);
        assert!(frame.sky.moons.iter().all(|moon| moon.lit_from == heavens.sun.direction));
    }
    let peaks: Vec<usize> = (1..lit.len() - 1).filter(|&at| lit[at] > lit[at - 1] && lit[at] >= lit[at + 1]).collect();
    assert_eq!(peaks.len(), 3);
    assert!(peaks.windows(2).all(|pair| ((pair[1] - pair[0]) as f32 / 24.0 - 29.53).abs() < 0.3), "{peaks:?}");
}

#[test]
fn phases_follow_the_suns_altitude() {
    let mut sky = Sky::earth_at(52.0, 13.0, "2026-12-01");
    sky.gm("time 00:00");
    let mut seen = vec![sky.phase().to_owned()];
    for _ in 0..3600 {
        sky.wait(1.0);
        if seen.last().unwrap() != sky.phase() {
            seen.push(sky.phase().to_owned());
            assert!((sky.conditions().heavens().sun.altitude_deg().abs() - 6.0).abs() < 0.1, "{}", sky.clock());
        }
    }
    assert_eq!(seen, ["night", "dawn", "day", "dusk", "night"]);
    for (phase, altitude) in [("dawn", 0.0), ("day", 16.2), ("dusk", 0.0), ("night", -59.9)] {
        assert_eq!(sky.gm(&format!("time {phase}")).phase(), phase);
        assert!((sky.conditions().heavens().sun.altitude_deg() - altitude).abs() < 0.6, "{phase} at {}", sky.clock());
    }
}

#[test]
fn a_jump_to_a_phase_that_a_polar_day_lacks_is_refused() {
    let mut sky = Sky::earth_at(80.0, 0.0, "2026-06-21");
    assert!(sky.try_gm("time night").unwrap_err().contains("at latitude 80 the sun gives this day no night"));
    assert_eq!(sky.clock(), "0 09:00");
    assert_eq!(sky.gm("time day").clock(), "0 12:00");
}

#[test]
fn an_invented_planet_has_its_own_tilt_year_and_moons() {
    let moons: Vec<String> =
        (0..64).map(|n| format!(r#""m{n}": {{ "orbit": {{ "periodDays": {}, "phase": 0.5 }} }}"#, 50 + n)).collect();
    let planet = format!(
        r#""planet": {{ "orbit": {{ "axialTilt": 40, "yearDays": 8 }}, "moons": {{ "moon": null, {} }} }}"#,
        moons.join(",")
    );
    let mut sky = Sky::new(&patched("earth", &planet));
    sky.run(Command::from(Site {
        latitude_deg: 90.0,
        longitude_deg: 0.0,
        date: "2026-03-20".parse().unwrap(),
        utc_offset: None,
    }));
    sky.gm("time 00:00");
    for declination in [0.0, 40.0, 0.0, -40.0, 0.0] {
        assert!((sky.conditions().heavens().sun.altitude_deg() - declination).abs() < 0.6);
        sky.run(Command::skip_hours(48.0).unwrap());
    }
    let mut sky = Sky::new(&patched("earth", &planet));
    assert_eq!(sky.gm("time 00:00").frame("").sky.moons.len(), 8);
    assert_eq!(sky.conditions().light(sky.area("")).moon_contributions.len(), 64);
}

#[test]
fn the_eclipses_of_8_april_2024_and_3_march_2026_dim_the_light() {
    let mut dallas = Sky::earth_at(32.78, -96.8, "2024-04-08");
    let mut at = |time: &str| {
        dallas.gm("weather clear").gm(&format!("time {time}"));
        (dallas.frame("").key.energy, dallas.conditions().modifiers(dallas.area("")).total_ambient_light)
    };
    let [before, partial, total] = ["10:30", "12:00", "12:15"].map(&mut at);
    assert!(before.0 > 1.0 && partial.0 < 0.7 * before.0 && total.0 < 0.01, "{before:?} {partial:?} {total:?}");
    assert!(before.1 == 1.0 && total.1 < 0.3);

    // Greatest eclipse is at 11:33 UTC, which is 01:02 in Hawaii.
    let mut hawaii = Sky::earth_at(21.3, -157.8, "2026-03-03");
    let mut moonlight = |time: &str| hawaii.gm("weather clear").gm(&format!("time {time}")).frame("").key.energy;
    assert!(moonlight("01:02") < 0.05 * moonlight("04:00"));
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_watcher_never_misses_the_suns_phase_at_any_latitude_or_in_the_shortest_year(
        latitude in -90.0..90.0,
        orbit in prop::sample::select(&["null", r#"{ "yearDays": 1, "axialTilt": 85 }"#, r#"{ "yearDays": 3 }"#][..]),
    ) {
        let mut sky = Sky::new(&patched("earth", &format!(r#""planet": {{ "orbit": {orbit} }}"#)));
        sky.run(Command::SetSite { latitude_deg: Some(latitude), longitude_deg: None, date: None });
        let (mut watcher, mut told) = (Watcher::new(&sky.conditions()), sky.conditions().phase());
        for _ in 0..20_000 {
            sky.wait(0.37);
            watcher.poll(&sky.conditions(), |event| if let Event::Phase(phase) = event { told = phase });
            prop_assert_eq!(told, sky.conditions().phase());
        }
    }
}
