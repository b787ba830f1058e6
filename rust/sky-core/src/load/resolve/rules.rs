//! Turns a file into [`Rules`], checking its ids and the references between them.

use std::collections::{BTreeMap, BTreeSet};

use super::climate::{self, Climate};
use super::weather::{self, Pattern};
use super::{planet, succession, temperatures, year};
use crate::base::day::{Day, NightShare};
use crate::base::names::{AreaIx, Index, Names, PhaseIx, SeasonIx, WeatherIx};
use crate::base::portable::Portable;
use crate::base::problem::{Code, Problem, Problems};
use crate::base::time::{Nanos, TimeOfDay};
use crate::load::file::{ById, ClimateFile, KeyFile, PhaseFile, PhaseLookFile, WorldFile};
use crate::load::{ClimateSource, reader};
use crate::model::phase::{Schedule, SunPhases, Timetable};
use crate::model::sun_arc::SunArc;
use crate::world::look::NIGHT_SUN_DEG;
use crate::world::weather::MAX_STATES;
use crate::world::{PhaseLight, Rules};

const MAX_PHASES: usize = 256;
const MAX_AREAS: usize = 100_000;

/// A climate, and where to report its problems.
struct PlacedClimate {
    file_name: String,
    /// Its path in that file with a dot after it, or empty for a file of its own.
    path: String,
    climate: Climate,
}

pub(crate) fn resolve(file: &WorldFile, sources: &[ClimateSource], problems: &mut Problems) -> Option<Rules> {
    let area_ids: BTreeSet<&String> = file.area_weather.keys().chain(file.areas.keys()).collect();
    // `&` rather than `&&`, so that every limit that is passed is reported.
    let within_limits = problems.limit("phases", file.phases.len(), MAX_PHASES)
        & problems.limit("weather", file.weather.len(), MAX_STATES)
        & problems.limit("areaWeather", area_ids.len(), MAX_AREAS);
    if file.phases.is_empty() {
        let advice = "a world needs at least one phase; list them, or start from a shipped world with \"extends\"";
        problems.add("phases", Code::OutOfRange, advice);
    }
    if !within_limits || file.phases.is_empty() {
        return None;
    }

    let (phases, night_phases) = phases(file, problems);
    let schedule = schedule(file, problems);
    let weather = weather::states(file, problems);
    let mut areas: Names<AreaIx> = [""].into_iter().collect();
    for id in area_ids {
        let section = if file.area_weather.contains_key(id) { "areaWeather" } else { "areas" };
        problems.declare(format_args!("{section}.{id}"), &mut areas, id);
    }

    let climates = climates(file, sources, &weather, &areas, problems);
    let climate = climates.get(&AreaIx::OUTSIDE).map(|placed| &placed.climate);
    let calendar = year::calendar(file, climate, problems);
    let patterns = patterns(file, &climates, &weather, &calendar.seasons, problems);
    let effects = weather::effects(file, &weather, problems);
    let calm_to_stormy = succession::order(file, &weather, &effects, problems);
    let (regimes, by_area) = weather::regimes(file, &patterns, &weather, &areas, &calm_to_stormy, problems);
    let requirements = succession::requirements(file, &weather, problems);
    let latitudes = temperatures::latitudes(file, &calendar.seasons, &weather, problems);
    let (curve_names, curves) = year::curves(file, problems);

    let mut rules = Rules {
        day: day(file, climate, problems),
        starts_at: file.clock.starts_at.0,
        unix_anchor: file.clock.unix_anchor.map(|seconds| Nanos::from_seconds(seconds.0)),
        planet: planet::resolve(
            file.planet.as_ref().unwrap_or(&Default::default()),
            year::counted_year(&calendar),
            problems,
        ),
        schedule,
        authored_light: in_any_case(&file.look.phases, &phases).flatten().map(authored_light).collect(),
        night_phases,
        sun_arc: sun_arc(file, problems),
        memory: succession::memory(file, &weather, &regimes[0], problems),
        regimes,
        by_area,
        dated_slot_lengths: Vec::new(),
        requirements,
        calm_to_stormy,
        latitudes,
        effects,
        wind_from_deg: file.weather_change.wind_from.f32(),
        steepest_meander: {
            let (across, along) = file.weather_change.wind_wander.0.to_radians().portable_sin_cos();
            across / along
        },
        season_turns: temperatures::season_turns(&calendar),
        curve_names,
        curves,
        calendar,
        phases,
        weather,
        areas,
    };
    rules.dated_slot_lengths = dated_slot_lengths(&rules);
    Some(rules)
}

fn day(file: &WorldFile, climate: Option<&Climate>, problems: &mut Problems) -> Day {
    let night_share = NightShare::new(file.clock.night_share.0);
    if !night_share.is_valid() {
        let advice = format!(
            "found {}, expected a number from {} to {}",
            file.clock.night_share.0,
            NightShare::LEAST,
            NightShare::MOST
        );
        problems.add("clock.nightShare", Code::OutOfRange, advice);
    }
    let length = match climate {
        Some(climate) => {
            Nanos(i128::from(climate.day_ticks) * Nanos::SECOND.0 / i128::from(file.clock.ticks_per_second.0))
        }
        None => Nanos::from_seconds(file.clock.day_length_minutes.0 * 60.0),
    };
    Day { length, night_share }
}

/// The world's own, unless its climate replaces it, and that of each area with a climate.
fn patterns(
    file: &WorldFile,
    climates: &BTreeMap<AreaIx, PlacedClimate>,
    weather: &Names<WeatherIx>,
    seasons: &Names<SeasonIx>,
    problems: &mut Problems,
) -> BTreeMap<AreaIx, Pattern> {
    let worlds = temperatures::of_world(file, seasons, climates.get(&AreaIx::OUTSIDE).map(|placed| &placed.climate));
    let mut patterns =
        BTreeMap::from([(AreaIx::OUTSIDE, Pattern::of_world(file, weather, seasons, worlds.clone(), problems))]);
    for (&area, PlacedClimate { file_name, path, climate }) in climates {
        let normals =
            if area == AreaIx::OUTSIDE { worlds.clone() } else { temperatures::of_area(&worlds, seasons, climate) };
        let pattern = problems
            .in_file(file_name, |problems| Pattern::of_climate(file, climate, path, seasons, normals, problems));
        patterns.extend(pattern.map(|pattern| (area, pattern)));
    }
    patterns
}

fn dated_slot_lengths(rules: &Rules) -> Vec<Nanos> {
    let all_are_dated = rules.has_snow() || !rules.requirements.is_empty() || !rules.latitudes.0.is_empty();
    let dated = rules.regimes.iter().filter(|regime| all_are_dated || regime.is_seasonal());
    dated.map(|regime| regime.slot_length).collect::<BTreeSet<_>>().into_iter().collect()
}

/// The world's and the areas' climates. One in a file of its own replaces one in the world file.
fn climates(
    file: &WorldFile,
    sources: &[ClimateSource],
    weather: &Names<WeatherIx>,
    areas: &Names<AreaIx>,
    problems: &mut Problems,
) -> BTreeMap<AreaIx, PlacedClimate> {
    let mut found = BTreeMap::new();
    let mut add = |area: Option<AreaIx>, at: String, climate: &ClimateFile, problems: &mut Problems| {
        let climate = climate::resolve(climate, &at, weather, problems);
        if let Some((area, climate)) = area.zip(climate) {
            found.insert(area, PlacedClimate { file_name: problems.file().to_owned(), path: at, climate });
        }
    };
    if let Some(climate) = &file.climate {
        add(Some(AreaIx::OUTSIDE), "climate.".to_owned(), climate, problems);
    }
    for (id, climate) in file.areas.iter().filter_map(|(id, area)| Some((id, area.climate.as_ref()?))) {
        add(areas.get(id), format!("areas.{id}.climate."), climate, problems);
    }
    for source in sources {
        problems.in_file(source.file_name, |problems| {
            let area = problems.find(Problem::ROOT, areas, source.area);
            if let Some(climate) = reader::read_climate(source.bytes, problems) {
                add(area, String::new(), &climate, problems);
            }
        });
    }
    found
}

fn sun_arc(file: &WorldFile, problems: &mut Problems) -> Option<SunArc> {
    let arc = file.look.sun_arc.as_ref()?;
    if file.look.phases.is_empty() {
        problems.add(
            "look.sunArc",
            Code::MissingReference,
            "only a world with look.phases has an arc; a planet moves its own sun",
        );
    }
    if TimeOfDay::wrapping(arc.sets.0.nanos() - arc.rises.0.nanos()) == TimeOfDay::default() {
        problems.add("look.sunArc.sets", Code::OutOfRange, "the sun sets when it rises; give another time");
    }
    Some(SunArc {
        rises: arc.rises.0,
        sets: arc.sets.0,
        highest_elevation_deg: arc.elevation.f32(),
        highest_azimuth_deg: arc.azimuth.f32(),
    })
}

fn phases(file: &WorldFile, problems: &mut Problems) -> (Names<PhaseIx>, Vec<PhaseIx>) {
    let mut names = Names::default();
    let mut night = Vec::new();
    for (index, phase) in file.phases.iter().enumerate() {
        let ix = problems.declare(format_args!("phases[{index}].id"), &mut names, &phase.id);
        let moonlit = file
            .look
            .phases
            .iter()
            .any(|(id, look)| look.key == KeyFile::Moon && id.to_lowercase() == phase.id.to_lowercase());
        if phase.night.unwrap_or(moonlit || phase.id.eq_ignore_ascii_case("night")) {
            night.extend(ix);
        }
    }
    (names, night)
}

/// The entry for each of `names`, if there is one.
pub(super) fn in_any_case<'a, Ix: Index, T>(
    map: &'a ById<T>,
    names: &Names<Ix>,
) -> impl Iterator<Item = Option<&'a T>> + use<'a, Ix, T> {
    let mut entries = vec![None; names.len()];
    for (id, entry) in map {
        if let Some(ix) = names.get(id) {
            entries[ix.index()] = Some(entry);
        }
    }
    entries.into_iter()
}

/// Checks that each key of `map` is one of `names`, and that no two keys are the same one.
pub(super) fn check_keys<Ix: Index, T>(path: &str, map: &ById<T>, names: &Names<Ix>, problems: &mut Problems) {
    let mut seen = BTreeSet::new();
    for id in map.keys() {
        if problems.find(format_args!("{path}.{id}"), names, id).is_some_and(|ix| !seen.insert(ix.index())) {
            problems.add(
                format_args!("{path}.{id}"),
                Code::OutOfRange,
                "another key differs from this one only by case; keep one",
            );
        }
    }
}

fn schedule(file: &WorldFile, problems: &mut Problems) -> Schedule {
    let by_sun = file.look.phases.is_empty() && file.phases[0].share.is_none() && file.planet.is_some();
    let start = |phase: &PhaseFile| match (phase.share, phase.sun_rises_past, phase.sun_sets_past) {
        (Some(share), None, None) if !by_sun => Some(share.0),
        (None, Some(altitude), None) if by_sun => Some(SunPhases::place(altitude.0, true)),
        (None, None, Some(altitude)) if by_sun => Some(SunPhases::place(altitude.0, false)),
        _ => None,
    };
    let faulty = file.phases.iter().position(|phase| start(phase).is_none());
    if let Some(index) = faulty {
        let advice = if by_sun {
            "give either sunRisesPast or sunSetsPast, in degrees, as the other phases do"
        } else {
            "give its share of the day, as in 0.25; only a world with a planet and no look.phases can follow the sun"
        };
        problems.add(format_args!("phases[{index}]"), Code::InvalidType, advice);
    }
    let starts: Vec<f64> = file.phases.iter().map(|phase| start(phase).unwrap_or(1.0)).collect();
    if by_sun {
        let is_repeat = |&index: &usize| starts[..index].iter().any(|earlier| (earlier - starts[index]) % 360.0 == 0.0);
        if let Some(index) = (0..starts.len()).find(is_repeat).filter(|_| faulty.is_none()) {
            let advice = "it starts when an earlier phase does, so it would never come; give another altitude";
            problems.add(format_args!("phases[{index}]"), Code::OutOfRange, advice);
        }
        return Schedule::BySun(SunPhases::new(starts));
    }
    let total: f64 = starts.iter().sum();
    // Thirds written as 0.33 are close enough.
    if faulty.is_none() && (total - 1.0).abs() > 0.011 {
        problems.add("phases", Code::OutOfRange, format!("the shares add up to {total:.3}; make them add up to 1"));
    }
    let blend_shares = file.phases.iter().map(|phase| phase.blend_share.map(|share| share.0)).collect();
    let blend = Nanos::from_seconds(file.clock.phase_blend_seconds.0);
    Schedule::ByShare(Timetable::new(file.clock.dawn_starts_at.0, &starts, blend, blend_shares))
}

/// A moonlit phase is as light as a full moon, and a sunlit one is from half to full daylight.
fn authored_light(look: &PhaseLookFile) -> PhaseLight {
    let (elevation, azimuth) = (look.elevation.f32(), look.azimuth.f32());
    match look.key {
        KeyFile::Moon => PhaseLight { sun_elevation_deg: NIGHT_SUN_DEG, sun_azimuth_deg: azimuth + 180.0, level: 0.1 },
        KeyFile::Sun => PhaseLight {
            sun_elevation_deg: elevation,
            sun_azimuth_deg: azimuth,
            level: (0.5 + elevation / 90.0).clamp(0.0, 1.0),
        },
    }
}
