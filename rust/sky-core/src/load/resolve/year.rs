//! Turns a file and its climate into a [`Calendar`], and all else that goes by season or by hour.

use super::climate::{Climate, MAX_SEASONS};
use crate::base::names::{CurveIx, Index, Names, SeasonIx, quoted, unqualified};
use crate::base::problem::{Code, Problems};
use crate::base::time::TimeOfDay;
use crate::load::file::{CalendarFile, ContentId, SeasonFile, WorldFile};
use crate::model::astronomy::CountedYear;
use crate::model::calendar::{Calendar, Counted, REAL_SEASONS, Year};
use crate::world::DailyCurve;

const MAX_CURVES: usize = 1024;
const MAX_MONTHS: usize = 1000;

/// The year is the climate's, else the world's calendar's, else the planet's.
pub(super) fn calendar(file: &WorldFile, climate: Option<&Climate>, problems: &mut Problems) -> Calendar {
    let own = file.calendar.as_ref().and_then(|calendar| own_calendar(calendar, problems)).unwrap_or_else(|| {
        let orbit = file.planet.as_ref().and_then(|planet| planet.orbit.as_ref());
        Calendar {
            seasons: REAL_SEASONS.into_iter().collect(),
            year: orbit.map_or(Year::Real, |orbit| Year::Orbit(orbit.year_days.0)),
        }
    });
    check_season_ids(file, &own.seasons, climate, problems);
    let Some(climate) = climate else {
        return own;
    };
    // Each of a climate's seasons is a month.
    let week = file.calendar.clone().unwrap_or_default();
    let mut counted = Counted::new(&climate.days, &climate.days, week.days_in_week.0.into(), week.first_year.0.into());
    counted.month_names = climate.seasons.iter().map(|(_, id)| unqualified(id).to_owned()).collect();
    counted.day_names = week.day_names;
    Calendar { seasons: climate.seasons.clone(), year: Year::Counted(counted) }
}

fn check_season_ids(file: &WorldFile, own: &Names<SeasonIx>, climate: Option<&Climate>, problems: &mut Problems) {
    let mut given = Names::<SeasonIx>::default();
    for id in file.seasons.keys() {
        problems.declare(format_args!("seasons.{id}"), &mut given, id);
        let lower_case = id.to_lowercase();
        // An id with a package is for a climate file, which is attached later.
        let is_the_climates =
            climate.map_or(ContentId::is_valid(&lower_case), |climate| climate.seasons.get_loosely(id).is_some());
        // A world that extends another may have renamed the seasons that it inherits.
        let is_known = is_the_climates || own.get(id).is_some() || REAL_SEASONS.contains(&lower_case.as_str());
        if !is_known
            && !problems.is_full()
            && let Err(unknown) = climate.map_or(own, |climate| &climate.seasons).find(id)
        {
            let mut message = unknown.to_string();
            if climate.is_none() {
                message += "; a season that only a climate file has needs its package, as in \"core:monsoon\"";
            }
            problems.add(format_args!("seasons.{id}"), Code::MissingReference, message);
        }
    }
}

fn own_calendar(file: &CalendarFile, problems: &mut Problems) -> Option<Calendar> {
    let months = month_lengths(file, problems)?;
    let season_lengths = season_lengths(file, &months, problems)?;
    let (week, count) = (file.days_in_week.0 as usize, season_lengths.len());
    let lists = [
        ("dayNames", &file.day_names, week),
        ("monthNames", &file.month_names, months.len()),
        ("seasons", &file.seasons, count),
    ];
    for (name, list, wanted) in lists.into_iter().filter(|(_, list, wanted)| !list.is_empty() && list.len() != *wanted)
    {
        problems.add(
            format_args!("calendar.{name}"),
            Code::OutOfRange,
            format!("has {} names; give {wanted}, or none", list.len()),
        );
    }

    let mut seasons = Names::default();
    for index in 0..count {
        let plain =
            REAL_SEASONS.get(index).filter(|_| count == 4).map_or(format!("season_{}", index + 1), |id| id.to_string());
        problems.declare(
            format_args!("calendar.seasons[{index}]"),
            &mut seasons,
            file.seasons.get(index).unwrap_or(&plain),
        )?;
    }
    let mut counted = Counted::new(&months, &season_lengths, week as i64, file.first_year.0.into());
    counted.seasons_begin = i64::from(file.seasons_start_on_day.0) - 1;
    if counted.seasons_begin >= counted.year_days() {
        let advice = format!("the year has {0} days; give 1 to {0}", counted.year_days());
        problems.add("calendar.seasonsStartOnDay", Code::OutOfRange, advice);
    }
    counted.month_names = file.month_names.clone();
    counted.day_names = file.day_names.clone();
    Some(Calendar { seasons, year: Year::Counted(counted) })
}

fn month_lengths(file: &CalendarFile, problems: &mut Problems) -> Option<Vec<i64>> {
    if file.month_lengths.is_empty() {
        return Some(vec![i64::from(file.days_in_week.0 * file.weeks_in_month.0); file.months_in_year.0 as usize]);
    }
    let is_within_limit = problems.limit("calendar.monthLengths", file.month_lengths.len(), MAX_MONTHS);
    is_within_limit.then(|| file.month_lengths.iter().map(|days| days.0.into()).collect())
}

fn season_lengths(file: &CalendarFile, months: &[i64], problems: &mut Problems) -> Option<Vec<i64>> {
    if file.season_lengths.is_empty() {
        let (count, in_season) = (months.len(), file.months_in_season.0 as usize);
        if count % in_season != 0 || count / in_season > MAX_SEASONS {
            let advice = format!(
                "{count} months do not make 1 to {MAX_SEASONS} whole seasons of {in_season}; \
                 give a number that divides them, or give seasonLengths in days"
            );
            problems.add("calendar.monthsInSeason", Code::OutOfRange, advice);
            return None;
        }
        return Some(months.chunks(in_season).map(|months| months.iter().sum()).collect());
    }
    let lengths: Vec<i64> = file.season_lengths.iter().map(|days| days.0.into()).collect();
    let [total, year] = [&lengths[..], months].map(|days| days.iter().sum::<i64>());
    if total != year {
        let advice = format!("they add up to {total} days; make them add up to the year's {year}");
        problems.add("calendar.seasonLengths", Code::OutOfRange, advice);
    }
    (problems.limit("calendar.seasonLengths", lengths.len(), MAX_SEASONS) && total == year).then_some(lengths)
}

/// Puts the sun at its lowest in the middle of winter. Without a season of a known name, the first is taken for spring.
pub(super) fn counted_year(calendar: &Calendar) -> Option<CountedYear> {
    let Year::Counted(counted) = &calendar.year else {
        return None;
    };
    let named = REAL_SEASONS
        .iter()
        .enumerate()
        .rev()
        .find_map(|(quarter, id)| Some((quarter, calendar.seasons.get_loosely(id)?)));
    let (quarter, season) = named.unwrap_or((0, SeasonIx::new(0)));
    let days = counted.year_days() as f64;
    Some(CountedYear { days, spring_equinox_day: counted.middle_of(season) - days * quarter as f64 / 4.0 })
}

/// Which of [`REAL_SEASONS`] a season is named after.
pub(super) fn real_season(id: &str) -> Option<usize> {
    REAL_SEASONS.iter().position(|known| known.eq_ignore_ascii_case(unqualified(id)))
}

/// The world's entry for a season, which may leave out the package that a climate puts before the id.
pub(super) fn season_entry<'a>(file: &'a WorldFile, id: &str) -> Option<(&'a String, &'a SeasonFile)> {
    [id, unqualified(id)]
        .into_iter()
        .find_map(|id| file.seasons.iter().find(|(key, _)| key.to_lowercase() == id.to_lowercase()))
}

pub(super) fn curves(file: &WorldFile, problems: &mut Problems) -> (Names<CurveIx>, Vec<DailyCurve>) {
    problems.limit("curves", file.curves.len(), MAX_CURVES);
    let (mut names, mut curves) = (Names::default(), Vec::new());
    for (id, points) in &file.curves {
        problems.declare(format_args!("curves.{id}"), &mut names, id);
        let mut timed = Vec::new();
        for (time, value) in points {
            match time.trim().parse::<TimeOfDay>() {
                Ok(time) => timed.push((time, value.0)),
                Err(advice) => problems.add(
                    format_args!("curves.{id}.{time}"),
                    Code::OutOfRange,
                    format!("{} is not a time; {advice}", quoted(time)),
                ),
            }
        }
        timed.sort_by_key(|&(time, _)| time);
        if points.is_empty() || timed.windows(2).any(|pair| pair[0].0 == pair[1].0) {
            problems.add(
                format_args!("curves.{id}"),
                Code::OutOfRange,
                "give one or more points, each at its own time, as in { \"08:00\": 1 }",
            );
        }
        curves.push(DailyCurve::new(timed));
    }
    (names, curves)
}
