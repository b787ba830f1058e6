//! Turns a file and its climates into temperatures, and into what differs by latitude.

use super::climate::Climate;
use super::rules::{check_keys, in_any_case};
use super::year::{counted_year, real_season, season_entry};
use crate::base::names::{Index, Names, SeasonIx, WeatherIx, same_id, unqualified};
use crate::base::problem::{Code, Problems};
use crate::load::file::{ById, ContentId, WeightScale, WorldFile, ZoneFile};
use crate::model::calendar::{Calendar, Year};
use crate::world::{Latitudes, Normals, Zone};

/// The mean temperatures of the four real seasons, and of a season with any other name, where the latitude does not give them.
const REAL_SEASON_CELSIUS: [f32; 4] = [12.0, 24.0, 12.0, 0.0];
const OTHER_SEASON_CELSIUS: f32 = 15.0;
const MAX_ZONES: usize = 91;

pub(super) fn season_turns(calendar: &Calendar) -> Vec<[f32; 2]> {
    let turns = |(season, _): (SeasonIx, &str)| match (&calendar.year, counted_year(calendar)) {
        (Year::Counted(counted), Some(year)) => {
            counted.bounds_of(season).map(|day| ((day as f64 - year.spring_equinox_day) / year.days) as f32)
        }
        _ => [-0.5, 0.5].map(|end| (season.index() as f32 + end) / 4.0),
    };
    calendar.seasons.iter().map(turns).collect()
}

/// The world's. What its `seasons` give outranks its climate, which outranks the latitude.
///
/// The latitude's year would not suit a climate's weights, nor a calendar of endless winter or of wet and dry seasons.
pub(super) fn of_world(file: &WorldFile, seasons: &Names<SeasonIx>, climate: Option<&Climate>) -> Normals {
    let has_usual_year = ["summer", "winter"].iter().all(|id| seasons.get_loosely(id).is_some());
    let follows_latitude = !file.latitudes.is_empty() && climate.is_none() && has_usual_year;
    let of_season = |(season, id): (SeasonIx, &str)| {
        let given = season_entry(file, id).and_then(|(_, entry)| entry.temperature).map(|given| given.f32());
        let usual = real_season(id).map_or(OTHER_SEASON_CELSIUS, |index| REAL_SEASON_CELSIUS[index]);
        let climates = climate.and_then(|climate| climate.temperatures[season.index()]);
        given.or(climates).or((!follows_latitude).then_some(usual))
    };
    Normals {
        by_season: seasons.iter().map(of_season).collect(),
        daily_swing: climate.and_then(|climate| climate.daily_swing).unwrap_or(file.daily_temperature_swing.f32()),
    }
}

/// An area's own climate outranks all that the `world` has.
pub(super) fn of_area(world: &Normals, seasons: &Names<SeasonIx>, climate: &Climate) -> Normals {
    let of_season = |(season, id): (SeasonIx, &str)| {
        climate.season_for(id).and_then(|own| climate.temperatures[own.index()]).or(world.by_season[season.index()])
    };
    Normals {
        by_season: seasons.iter().map(of_season).collect(),
        daily_swing: climate.daily_swing.unwrap_or(world.daily_swing),
    }
}

pub(super) fn latitudes(
    file: &WorldFile,
    seasons: &Names<SeasonIx>,
    weather: &Names<WeatherIx>,
    problems: &mut Problems,
) -> Latitudes {
    problems.limit("latitudes", file.latitudes.len(), MAX_ZONES);
    let mut zones: Vec<Zone> = Vec::new();
    for (id, entry) in file.latitudes.iter().take(MAX_ZONES) {
        let zone = zone(&format!("latitudes.{id}"), entry, seasons, weather, problems);
        if zones.iter().any(|other| other.latitude_deg == zone.latitude_deg) {
            let advice = "another entry has this latitude; give each its own";
            problems.add(format_args!("latitudes.{id}.latitude"), Code::OutOfRange, advice);
        }
        zones.push(zone);
    }
    zones.sort_by(|one, other| one.latitude_deg.total_cmp(&other.latitude_deg));
    Latitudes(zones)
}

fn zone(
    at: &str,
    file: &ZoneFile,
    seasons: &Names<SeasonIx>,
    weather: &Names<WeatherIx>,
    problems: &mut Problems,
) -> Zone {
    if !weather.is_empty() {
        check_keys(&format!("{at}.weightScales"), &file.weight_scales, weather, problems);
    }
    for (id, scales) in &file.seasons {
        // As in the world's `seasons`, it may be one that this calendar has renamed, or that a climate will bring.
        if real_season(id).is_none() && seasons.get_loosely(id).is_none() && !ContentId::is_valid(&id.to_lowercase()) {
            problems.find(format_args!("{at}.seasons.{id}"), seasons, id);
        }
        if !weather.is_empty() {
            check_keys(&format!("{at}.seasons.{id}"), scales, weather, problems);
        }
    }
    let overlaid = |given: &ById<WeightScale>, under: &[f32]| -> Vec<f32> {
        in_any_case(given, weather).zip(under).map(|(given, &under)| given.map_or(under, |it| it.f32())).collect()
    };
    let all_year = overlaid(&file.weight_scales, &vec![1.0; weather.len()]);
    let in_season = |(_, id): (SeasonIx, &str)| {
        let entry = file.seasons.iter().find(|(key, _)| same_id(key, id) || same_id(key, unqualified(id)));
        entry.map_or_else(|| all_year.clone(), |(_, given)| overlaid(given, &all_year))
    };
    Zone {
        latitude_deg: file.latitude.f32(),
        temperature: file.temperature.f32(),
        yearly_swing: file.yearly_swing.f32(),
        spells: file.spells.f32(),
        weight_scales: seasons.iter().map(in_season).collect(),
    }
}
