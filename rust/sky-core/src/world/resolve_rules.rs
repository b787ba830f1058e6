//! Turns a file into [`Rules`], checking its ids and the references between them.

use std::collections::BTreeSet;

use super::file::{ById, KeyFile, PhaseFile, PhaseLookFile, WorldFile};
use super::problem::{Code, Problems};
use super::resolve_planet;
use super::rules::Rules;
use crate::light::WeatherEffects;
use crate::look::NIGHT_SUN_DEG;
use crate::names::{AreaIx, Index, Names, PhaseIx, WeatherIx};
use crate::phase::{Schedule, SunPhases, Timetable};
use crate::time::Nanos;
use crate::weather::{MAX_STATES, Odds};

const MAX_PHASES: usize = 256;
const MAX_AREAS: usize = 100_000;
const HEAVIEST: &str = "heaviest the area allows";

pub(super) fn resolve(file: &WorldFile, problems: &mut Problems) -> Option<Rules> {
    let area_ids: BTreeSet<&String> = file.area_weather.keys().chain(file.areas.keys()).collect();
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
    let weather = weather(file, problems);
    let mut areas = Names::default();
    areas.push("");
    for id in area_ids {
        let section = if file.area_weather.contains_key(id) { "areaWeather" } else { "areas" };
        problems.declare(format_args!("{section}.{id}"), &mut areas, id);
    }

    let slot_length = Nanos::from_seconds(file.weather_change.min_hold_minutes.0 * 60.0);
    let rules = Rules {
        day_length: Nanos::from_seconds(file.clock.day_length_minutes.0 * 60.0),
        starts_at: file.clock.starts_at.0,
        planet: resolve_planet::resolve(file.planet.as_ref().unwrap_or(&Default::default()), problems),
        schedule: schedule(file, problems),
        authored_light: in_any_case(&file.look.phases, &phases).flatten().map(authored_light).collect(),
        effects: effects(file, &weather, problems),
        unix_anchor: file.clock.unix_anchor.map(|seconds| Nanos::from_seconds(seconds.0)),
        night_phases,
        slot_length,
        weather_blend: Nanos::from_seconds(file.weather_change.blend_seconds.0).min(Nanos(slot_length.0 / 2)),
        odds: odds(file, &weather, &areas, problems),
        phases,
        weather,
        areas,
    };
    check_review(file, &rules, problems);
    Some(rules)
}

fn phases(file: &WorldFile, problems: &mut Problems) -> (Names<PhaseIx>, Vec<PhaseIx>) {
    let (mut names, mut night) = (Names::default(), Vec::new());
    for (index, phase) in file.phases.iter().enumerate() {
        let ix = problems.declare(format_args!("phases[{index}].id"), &mut names, &phase.id);
        let moonlit = file.look.phases.get(&phase.id).is_some_and(|look| look.key == KeyFile::Moon);
        night.extend(ix.filter(|_| phase.night.unwrap_or(moonlit || phase.id.eq_ignore_ascii_case("night"))));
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
        return Schedule::BySun(SunPhases::new(starts));
    }
    let total: f64 = starts.iter().sum();
    // Thirds written as 0.33 are close enough.
    if faulty.is_none() && (total - 1.0).abs() > 0.011 {
        problems.add("phases", Code::OutOfRange, format!("the shares add up to {total:.3}; make them add up to 1"));
    }
    let blend = Nanos::from_seconds(file.clock.phase_blend_seconds.0);
    Schedule::ByShare(Timetable::new(file.clock.dawn_starts_at.0, &starts, blend))
}

/// A moonlit phase is as light as a full moon, and a sunlit one is from half to full daylight.
fn authored_light(look: &PhaseLookFile) -> [f32; 3] {
    let (elevation, azimuth) = (look.elevation.f32(), look.azimuth.f32());
    match look.key {
        KeyFile::Moon => [NIGHT_SUN_DEG, azimuth + 180.0, 0.1],
        KeyFile::Sun => [elevation, azimuth, (0.5 + elevation / 90.0).clamp(0.0, 1.0)],
    }
}

fn effects(file: &WorldFile, weather: &Names<WeatherIx>, problems: &mut Problems) -> Vec<WeatherEffects> {
    if !weather.is_empty() {
        check_keys("weatherEffects", &file.weather_effects, weather, problems);
    }
    let states = in_any_case(&file.weather_effects, weather).zip(in_any_case(&file.look.weather, weather));
    let resolved = states.map(|(effects, look)| {
        let (effects, look) = (effects.cloned().unwrap_or_default(), look.cloned().unwrap_or_default());
        let seen_light = ((look.key_scale.f32() + look.ambient_scale.f32()) / 2.0).sqrt().min(1.0);
        WeatherEffects {
            wind_speed: effects.wind_speed.f32(),
            light_scale: effects.light_scale.map_or(seen_light, |scale| scale.f32()),
            obscurity: effects
                .visibility_metres
                .map_or(look.fog_density_add.f32() / 3_f32.sqrt(), |metres| 1.0 / metres.f32()),
        }
    });
    resolved.collect()
}

fn weather(file: &WorldFile, problems: &mut Problems) -> Names<WeatherIx> {
    let mut names = Names::default();
    let mut states: Vec<_> = file.weather.iter().enumerate().collect();
    states.sort_by_key(|(_, state)| &state.id);
    for (index, state) in states {
        let path = format!("weather[{index}].id");
        if state.id.eq_ignore_ascii_case("auto") {
            problems.add(&path, Code::OutOfRange, "\"auto\" is a command word; give the state another id");
        }
        problems.declare(&path, &mut names, &state.id);
    }
    names
}

fn odds(file: &WorldFile, weather: &Names<WeatherIx>, areas: &Names<AreaIx>, problems: &mut Problems) -> Vec<Odds> {
    // `"weather": null` alone switches weather off in a world that extends another.
    if weather.is_empty() {
        return vec![Odds::default(); areas.len()];
    }
    let given = &file.weather_change.weights;
    if !given.is_empty() && given.values().all(|weight| weight.0 == 0.0) {
        problems.add("weatherChange.weights", Code::OutOfRange, "every weight is 0; give at least one above 0");
    }
    let weights: std::collections::BTreeMap<WeatherIx, f64> = given
        .iter()
        .filter_map(|(id, weight)| {
            Some((problems.find(format_args!("weatherChange.weights.{id}"), weather, id)?, weight.0))
        })
        .collect();
    let weighted = |ix: WeatherIx| (ix, weather.id(ix), weights.get(&ix).copied().unwrap_or(0.0));

    let odds_in = |(_, area): (AreaIx, &str)| {
        let Some(list) = file.area_weather.get(area) else {
            return Odds::new(weather.iter().map(|(ix, _)| weighted(ix)));
        };
        if list.is_empty() {
            let advice = "the list is empty; name at least one state, or move the area to \"areas\" to allow them all";
            problems.add(format_args!("areaWeather.{area}"), Code::OutOfRange, advice);
        }
        let listed = list.iter().enumerate();
        Odds::new(
            listed
                .filter_map(|(at, id)| problems.find(format_args!("areaWeather.{area}[{at}]"), weather, id))
                .map(weighted),
        )
    };
    areas.iter().map(odds_in).collect()
}

/// Checks the sections that say how areas are captured for review.
fn check_review(file: &WorldFile, rules: &Rules, problems: &mut Problems) {
    for (area, phase) in &file.signature_phase {
        problems.find(format_args!("signaturePhase.{area}"), &rules.areas, area);
        problems.find(format_args!("signaturePhase.{area}"), &rules.phases, phase);
    }
    for (index, row) in file.review_matrix.iter().enumerate() {
        problems.find(format_args!("reviewMatrix[{index}].phase"), &rules.phases, &row.phase);
        if row.weather != HEAVIEST && !rules.weather.is_empty() {
            problems.find(format_args!("reviewMatrix[{index}].weather"), &rules.weather, &row.weather);
        }
    }
    for (index, id) in file.weather_change.heaviness.iter().enumerate().filter(|_| !rules.weather.is_empty()) {
        problems.find(format_args!("weatherChange.heaviness[{index}]"), &rules.weather, id);
    }
}
