use sky_core::Command;

use crate::fixture::*;

fn presets(sky: &Sky) -> Vec<(&'static str, sky_core::TimeOfDay)> {
    sky.world().time_presets(&sky.conditions())
}

#[test]
fn each_preset_is_where_the_sun_really_is_at_any_place_and_date() {
    for (latitude, date) in [(0.0, "2026-03-20"), (52.0, "2026-12-21"), (-34.0, "2026-12-21"), (58.0, "2026-06-21")] {
        let mut sky = Sky::earth_at(latitude, 0.0, date);
        assert_eq!(presets(&sky).len(), 4);
        for (name, time) in presets(&sky) {
            sky.run(Command::JumpToTime(time));
            let sun = sky.conditions().heavens().sun;
            let (altitude, east) = (sun.altitude_deg(), sun.direction.x);
            let fits = match name {
                "morning" => east > 0.0 && (5.0..20.2).contains(&altitude),
                "noon" => east.abs() < 0.01,
                "golden_hour" => east < 0.0 && (altitude - 4.0).abs() < 0.2,
                _ => east < 0.0 && (altitude + 5.0).abs() < 0.2,
            };
            assert!(fits, "{name} at {latitude}: {time}, {altitude}°");
        }
    }
}

#[test]
fn a_polar_day_or_night_offers_only_the_hours_that_it_has() {
    let names = |date| presets(&Sky::earth_at(80.0, 0.0, date)).into_iter().map(|(name, _)| name).collect::<Vec<_>>();
    assert_eq!(names("2026-06-21"), ["morning", "noon"]);
    assert_eq!(names("2026-12-21"), [""; 0]);
}

#[test]
fn a_painted_world_offers_its_phases_and_its_greyest_dry_state() {
    let mut sky = Sky::caravan();
    let mut phases = Vec::new();
    for (_, time) in presets(&sky) {
        sky.run(Command::JumpToTime(time));
        phases.push(sky.phase().to_owned());
    }
    assert_eq!(phases, ["dawn", "day", "dusk", "night"]);
    for (name, expected) in [("caravan", Some("overcast")), ("earth", Some("overcast")), ("mars", None)] {
        let sky = Sky::shipped(name);
        assert_eq!(sky.world().overcast().map(|state| sky.world().rules.weather.id(state)), expected);
    }
}
