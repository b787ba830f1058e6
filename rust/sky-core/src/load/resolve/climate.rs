//! A climate, checked against the world that it is for.

use crate::base::names::{Index, Names, SeasonIx, WeatherIx};
use crate::base::problem::{Code, Problems};
use crate::load::file::{ClimateFile, ClimateSeasonFile};

pub(super) const MAX_SEASONS: usize = 64;

pub(super) struct Climate {
    pub day_ticks: u32,
    pub period_ticks: u32,
    pub seasons: Names<SeasonIx>,
    /// For each season.
    pub days: Vec<i64>,
    /// For each season, one for each weather state.
    pub weights: Vec<Vec<f64>>,
    /// For each season, in °C.
    pub temperatures: Vec<Option<f32>>,
    pub daily_swing: Option<f32>,
}

impl Climate {
    /// Its own season for one of the world's: that of the same name, unless it has just one.
    pub fn season_for(&self, id: &str) -> Option<SeasonIx> {
        self.seasons.get_loosely(id).or((self.seasons.len() == 1).then(|| SeasonIx::new(0)))
    }
}

/// `at` is the path to the climate with a dot after it, or empty for a file of its own.
pub(super) fn resolve(
    file: &ClimateFile,
    at: &str,
    weather: &Names<WeatherIx>,
    problems: &mut Problems,
) -> Option<Climate> {
    if problems.require(format_args!("{at}kind"), &file.kind).is_some_and(|kind| kind != "climate") {
        problems.add(format_args!("{at}kind"), Code::InvalidType, "expected \"climate\"");
    }
    problems.require(format_args!("{at}id"), &file.id);
    let day_ticks = problems.require(format_args!("{at}day_ticks"), &file.day_ticks);
    let period_ticks = problems.require(format_args!("{at}weather_period_ticks"), &file.weather_period_ticks);
    let seasons = problems.require(format_args!("{at}seasons"), &file.seasons)?;
    if !(1..=MAX_SEASONS).contains(&seasons.len()) {
        problems.add(
            format_args!("{at}seasons"),
            Code::OutOfRange,
            format!("has {} seasons; give 1 to {MAX_SEASONS}", seasons.len()),
        );
        return None;
    }

    let (mut names, mut days, mut weights) = (Names::default(), Vec::new(), Vec::new());
    for (index, season) in seasons.iter().enumerate() {
        let at = format!("{at}seasons[{index}]");
        if let Some(id) = problems.require(format_args!("{at}.season"), &season.season) {
            problems.declare(format_args!("{at}.season"), &mut names, &id.0);
        }
        days.extend(problems.require(format_args!("{at}.days"), &season.days).map(|days| i64::from(days.0)));
        weights.push(season_weights(season, &format!("{at}.weather_weights"), weather, problems));
    }
    let whole = names.len() == seasons.len() && days.len() == seasons.len();
    whole.then_some(Climate {
        day_ticks: day_ticks?.0,
        period_ticks: period_ticks?.0,
        seasons: names,
        days,
        weights,
        temperatures: seasons.iter().map(|season| season.temperature.map(|celsius| celsius.f32())).collect(),
        daily_swing: file.daily_temperature_swing.map(|swing| swing.f32()),
    })
}

fn season_weights(
    season: &ClimateSeasonFile,
    at: &str,
    weather: &Names<WeatherIx>,
    problems: &mut Problems,
) -> Vec<f64> {
    let mut weights = vec![None; weather.len()];
    let Some(entries) = problems.require(at, &season.weather_weights) else {
        return vec![0.0; weather.len()];
    };
    for (index, entry) in entries.iter().enumerate() {
        let weight =
            problems.require(format_args!("{at}[{index}].weight"), &entry.weight).map_or(0.0, |weight| weight.0);
        let path = format!("{at}[{index}].weather");
        let id = problems.require(&path, &entry.weather);
        let state = id.and_then(|id| weather.get_unqualified(&id.0).or_else(|| problems.find(&path, weather, &id.0)));
        if state.is_some_and(|state| weights[state.index()].replace(weight).is_some()) {
            problems.add(&path, Code::OutOfRange, "this season lists that weather twice; keep one");
        }
    }
    if entries.iter().all(|entry| entry.weight.is_some_and(|weight| weight.0 == 0.0)) {
        problems.add(at, Code::OutOfRange, "a season needs at least one weight above 0");
    }
    weights.into_iter().map(Option::unwrap_or_default).collect()
}
