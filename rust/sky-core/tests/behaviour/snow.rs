use proptest::prelude::*;
use sky_core::Command;

use crate::fixture::*;
use crate::link::{Link, PERFECT};

const DAY: f64 = 3600.0;

fn depth(sky: &Sky) -> f32 {
    sky.conditions().ground(sky.area("")).snow_depth
}

fn arctic_november() -> Sky {
    let mut sky = Sky::earth_at(78.0, 0.0, "2026-11-20");
    sky.authority.begin(sky.now);
    sky
}

#[test]
fn one_fall_lies_all_winter_and_is_gone_in_summer() {
    let mut sky = arctic_november();
    sky.gm("weather clear").wait(DAY);
    assert_eq!(depth(&sky), 0.0);
    sky.gm("weather snow").wait(150.0);
    for day in 0..110 {
        // A game that directs its own weather must not push the fall out of the journal.
        sky.gm(["weather clear", "weather wind", "weather overcast"][day % 3]).wait(DAY);
        assert!(sky.temperature("") < 0.0 && (depth(&sky) - 0.5).abs() < 0.001, "{} on day {day}", depth(&sky));
    }
    sky.wait(130.0 * DAY);
    assert_eq!(depth(&sky), 0.0);
}

#[test]
fn a_game_that_only_ever_forces_dry_weather_has_no_snow() {
    let mut sky = arctic_november();
    for day in 0..60 {
        sky.gm(["weather clear", "weather wind"][day % 2]).wait(DAY);
        assert_eq!(depth(&sky), 0.0);
    }
}

#[test]
fn a_world_that_starts_in_a_hard_winter_is_already_white() {
    assert!(depth(&arctic_november()) > 0.9);
}

#[test]
fn in_automatic_weather_snow_never_shrinks_in_a_frost_and_never_jumps() {
    let mut sky = Sky::earth_at(50.0, 0.0, "2026-12-01");
    let (mut last, mut frosty_steps, mut covered) = (depth(&sky), 0, 0);
    for _ in 0..12_000 {
        sky.wait(30.0);
        let now = depth(&sky);
        frosty_steps = if sky.temperature("") < -0.5 { frosty_steps + 1 } else { 0 };
        assert!(
            (now - last).abs() <= 0.21 && (frosty_steps < 4 || now > last - 0.02),
            "{now} after {last} at {}",
            sky.clock()
        );
        covered += i32::from(now > 0.5);
        last = now;
    }
    assert!((3000..11_500).contains(&covered), "{covered}");
}

#[test]
fn a_jump_to_summer_leaves_the_snow_which_then_melts() {
    let mut sky = Sky::earth_at(60.0, 0.0, "2027-01-15");
    sky.gm("weather snow").wait(610.0);
    sky.gm("weather clear").gm("date 2027-07-15");
    assert_eq!(depth(&sky), 1.0);
    sky.wait(420.0);
    assert_eq!(depth(&sky), 0.0);
}

#[test]
fn a_burst_of_forces_leaves_the_winters_snow() {
    let mut sky = arctic_november();
    sky.gm("weather clear").wait(600.0);
    sky.gm("weather auto").wait(40.0 * DAY);
    for state in ["wind", "fog", "overcast", "clear"].repeat(5) {
        sky.gm(&format!("weather {state}")).wait(20.0);
        assert!(depth(&sky) > 0.99);
    }
}

#[test]
fn a_fall_that_is_called_off_before_it_starts_leaves_no_snow_later() {
    let mut sky = arctic_november();
    sky.gm("weather clear").wait(600.0);
    sky.run(Command::force_weather("snow", "", 200.0, 0.0).unwrap());
    sky.wait(90.0);
    sky.gm("weather clear").wait(3.0 * DAY);
    assert_eq!(depth(&sky), 0.0);
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_late_joiner_and_a_loaded_save_have_the_same_weather_and_the_same_snow(
        seed: i64,
        steps in prop::collection::vec((0.0..9000.0, prop::sample::select(&["time 04:00", "time 20:30", "date -9", "weather snow", "weather clear", "weather auto"][..])), 40),
    ) {
        let mut host = Sky::earth_at(58.0, 0.0, "2026-12-10");
        host.run(Command::SetSeed(seed));
        for (wait, command) in steps {
            host.gm(command).wait(wait);
        }
        let mut loaded = Sky::shipped("earth");
        host.gm("cycle pause");
        loaded.authority.load(loaded.now, &host.authority.save(host.now)).unwrap();
        let mut link = Link::new(host, Sky::shipped("earth"), PERFECT, 3);
        link.run(1.0);
        let [host, guest, loaded] = [&link.host, &link.guest, &loaded].map(|sky| {
            let (conditions, area) = (sky.conditions(), sky.area(""));
            let forecast: Vec<_> = conditions.timeline(area).forecast(conditions.elapsed).take(20).collect();
            (conditions.weather(area), conditions.ground(area), conditions.temperature(area), conditions.wind(area), forecast)
        });
        prop_assert_eq!(&host, &guest);
        prop_assert_eq!(&host, &loaded);
    }
}
