//! Turns a file and its climates into each area's slots and odds, and each state's effects.

use std::collections::{BTreeMap, BTreeSet};

use super::climate::Climate;
use super::rules::{check_keys, in_any_case};
use super::year::season_entry;
use crate::base::names::{AreaIx, Index, Names, SeasonIx, WeatherIx};
use crate::base::problem::{Code, Problems};
use crate::base::time::Nanos;
use crate::load::file::{ById, Weight, WorldFile};
use crate::world::look::Matter;
use crate::world::weather::{MAX_SLOT_LENGTHS, Odds, Regime, Streams, WeatherEffects};
use crate::world::{AreaRules, Normals};

pub(super) fn states(file: &WorldFile, problems: &mut Problems) -> Names<WeatherIx> {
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

pub(super) fn effects(file: &WorldFile, weather: &Names<WeatherIx>, problems: &mut Problems) -> Vec<WeatherEffects> {
    // `"weather": null` alone switches weather off in a world that extends another.
    if !weather.is_empty() {
        check_keys("weatherEffects", &file.weather_effects, weather, problems);
    }
    let states = in_any_case(&file.weather_effects, weather).zip(in_any_case(&file.look.weather, weather));
    let resolved = states.map(|(effects, look)| {
        let (effects, look) = (effects.cloned().unwrap_or_default(), look.cloned().unwrap_or_default());
        let seen_light = ((look.key_scale.f32() + look.ambient_scale.f32()) / 2.0).sqrt().min(1.0);
        let kind = file.look.particles.kinds.iter().find(|(id, _)| id.to_lowercase() == look.particle.to_lowercase());
        let (rainfall, snowfall) = match kind.map(|(id, kind)| kind.matter(id)) {
            Some(Matter::Water) => (look.particles.f32(), 0.0),
            Some(Matter::Snow) => (0.0, look.particles.f32()),
            Some(Matter::Dust) | None => (0.0, 0.0),
        };
        // Fog hides 95% of the view where (density * metres)^2 is 3.
        let fog_obscurity = look.fog_density_add.f32() / 3_f32.sqrt();
        WeatherEffects {
            wind_speed: effects
                .wind_speed
                .map_or(kind.map_or(0.0, |(_, kind)| kind.speed.f32() * 2.0).max(6.0), |speed| speed.f32()),
            rainfall: effects.rainfall.map_or(rainfall, |share| share.f32()),
            snowfall: effects.snowfall.map_or(snowfall, |share| share.f32()),
            strikes_per_minute: effects.strikes_per_minute.f32(),
            gustiness: effects.gustiness.f32(),
            light_scale: effects.light_scale.map_or(seen_light, |scale| scale.f32()),
            obscurity: effects.visibility_metres.map_or(fog_obscurity, |metres| 1.0 / metres.f32()),
            temperature_offset: effects.temperature_offset.f32(),
            coldest: effects.coldest.f32(),
            warmest: effects.warmest.f32(),
            traffic_speed: effects.traffic_speed.f32(),
        }
    });
    resolved.collect()
}

/// A slot's length, and each state's weight and the temperature in each of the world's seasons.
pub(super) struct Pattern {
    slot_length: Nanos,
    /// `None` is a state that the file leaves out.
    weights: Vec<Vec<Option<f64>>>,
    is_a_climates: bool,
    normals: Normals,
}

impl Pattern {
    pub fn of_world(
        file: &WorldFile,
        weather: &Names<WeatherIx>,
        seasons: &Names<SeasonIx>,
        normals: Normals,
        problems: &mut Problems,
    ) -> Self {
        let mut overlaid = |path: &str, given: &ById<Weight>, under: Vec<Option<f64>>| {
            if weather.is_empty() || given.is_empty() {
                return under;
            }
            check_keys(path, given, weather, problems);
            let weights: Vec<_> =
                in_any_case(given, weather).zip(under).map(|(given, under)| given.map(|it| it.0).or(under)).collect();
            if weights.iter().flatten().all(|&weight| weight == 0.0) {
                problems.add(path, Code::OutOfRange, "every weight is 0; give at least one above 0");
            }
            weights
        };
        let given = &file.weather_change.weights;
        let all_year = overlaid("weatherChange.weights", given, vec![given.is_empty().then_some(1.0); weather.len()]);
        let in_season = |(_, id): (SeasonIx, &str)| match season_entry(file, id) {
            Some((key, entry)) => overlaid(&format!("seasons.{key}.weights"), &entry.weights, all_year.clone()),
            None => all_year.clone(),
        };
        Self {
            slot_length: Nanos::from_seconds(file.weather_change.min_hold_minutes.0 * 60.0),
            weights: seasons.iter().map(in_season).collect(),
            is_a_climates: false,
            normals,
        }
    }

    /// The climate's seasons are matched to the world's by id, unless it has just one. `at` is its path.
    pub fn of_climate(
        file: &WorldFile,
        climate: &Climate,
        at: &str,
        seasons: &Names<SeasonIx>,
        normals: Normals,
        problems: &mut Problems,
    ) -> Option<Self> {
        let in_season = |(_, id): (SeasonIx, &str)| {
            let own = climate.season_for(id);
            if own.is_none() {
                let advice =
                    format!("the world has the season \"{id}\"; add it, or give a single season for the whole year");
                problems.add(format_args!("{at}seasons"), Code::MissingReference, advice);
            }
            Some(climate.weights[own?.index()].iter().copied().map(Some).collect())
        };
        // Rounded up where a day is rounded down, so that a slot which starts on a season's first tick is in it.
        let nanos = (u128::from(climate.period_ticks) * 1_000_000_000).div_ceil(file.clock.ticks_per_second.0.into());
        Some(Self {
            slot_length: Nanos(nanos as i128),
            weights: seasons.iter().map(in_season).collect::<Option<_>>()?,
            is_a_climates: true,
            normals,
        })
    }
}

/// The regimes, and each area's rules. `patterns` must have one for the world outside. With memory, `order` is that of the odds.
pub(super) fn regimes(
    file: &WorldFile,
    patterns: &BTreeMap<AreaIx, Pattern>,
    weather: &Names<WeatherIx>,
    areas: &Names<AreaIx>,
    order: &[WeatherIx],
    problems: &mut Problems,
) -> (Vec<Regime>, Vec<AreaRules>) {
    let lengths: BTreeSet<_> = patterns.values().map(|pattern| pattern.slot_length).collect();
    if lengths.len() > MAX_SLOT_LENGTHS {
        problems.add(
            "areas",
            Code::OutOfRange,
            format!("their climates have {} weather periods; the limit is {MAX_SLOT_LENGTHS}", lengths.len()),
        );
    }

    let (mut regimes, mut known) = (Vec::new(), BTreeMap::new());
    let rules_of = |(area, id): (AreaIx, &str)| {
        let allowed = allowed(id, file.area_weather.get(id).filter(|_| !weather.is_empty()), weather, problems);
        let owner = if patterns.contains_key(&area) { area } else { AreaIx::OUTSIDE };
        let regime = *known.entry((owner, allowed)).or_insert_with_key(|(_, allowed)| {
            let Pattern { slot_length, weights, is_a_climates, normals } = &patterns[&owner];
            let mut allowed: Vec<_> = allowed.iter().copied().collect();
            if file.weather_change.memory.is_some() {
                allowed.sort_by_key(|state| order.iter().position(|other| other == state));
            }
            let odds = weights
                .iter()
                .map(|weights| Odds::new(allowed.iter().map(|&state| (state, weights[state.index()].unwrap_or(0.0)))));
            let barred = |weights: &Vec<_>| {
                allowed.iter().copied().filter(|state| weights[state.index()] == Some(0.0)).collect()
            };
            regimes.push(Regime::new(
                *slot_length,
                Nanos::from_seconds(file.weather_change.blend_seconds.0),
                odds.collect(),
                weights.iter().map(barred).collect(),
                *is_a_climates,
                normals.clone(),
            ));
            regimes.len() as u32 - 1
        });
        let entry = file.areas.get(id);
        let streams = Streams::new(entry.map_or("", |entry| entry.region.trim()), id);
        AreaRules { regime, temperature_offset: entry.map_or(0.0, |entry| entry.temperature_offset.f32()), streams }
    };
    let by_area = areas.iter().map(rules_of).collect();
    (regimes, by_area)
}

fn allowed(
    area: &str,
    list: Option<&Vec<String>>,
    weather: &Names<WeatherIx>,
    problems: &mut Problems,
) -> BTreeSet<WeatherIx> {
    let Some(list) = list else {
        return weather.iter().map(|(state, _)| state).collect();
    };
    if list.is_empty() {
        let advice = "the list is empty; name at least one state, or move the area to \"areas\" to allow them all";
        problems.add(format_args!("areaWeather.{area}"), Code::OutOfRange, advice);
    }
    list.iter()
        .enumerate()
        .filter_map(|(at, id)| problems.find(format_args!("areaWeather.{area}[{at}]"), weather, id))
        .collect()
}
