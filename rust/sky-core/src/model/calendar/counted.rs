//! A calendar that is data. Day 0 is the first day of its first year.

use serde::Serialize;

use super::{CalendarDate, DateError, SeasonSpan};
use crate::base::names::{Index, SeasonIx};

/// Dates are kept this near to day 0, where no sum of days can overflow.
const MOST_DAYS: i64 = 1_000_000_000_000_000;

#[derive(Debug, Serialize)]
pub(crate) struct Counted {
    /// The day of the year on which each starts, and then the length of the year.
    month_starts: Vec<i64>,
    season_starts: Vec<i64>,
    /// The day of the year, from 0, that `season_starts` count from.
    pub seasons_begin: i64,
    days_in_week: i64,
    first_year: i64,
    /// Peers may call them by other names.
    #[serde(skip)]
    pub month_names: Vec<String>,
    #[serde(skip)]
    pub day_names: Vec<String>,
}

impl Counted {
    /// The months and the seasons, as lengths in days, must fill the same year.
    pub fn new(months: &[i64], seasons: &[i64], days_in_week: i64, first_year: i64) -> Self {
        let starts = |lengths: &[i64]| (0..=lengths.len()).map(|count| lengths[..count].iter().sum()).collect();
        Self {
            month_starts: starts(months),
            season_starts: starts(seasons),
            seasons_begin: 0,
            days_in_week,
            first_year,
            month_names: Vec::new(),
            day_names: Vec::new(),
        }
    }

    pub fn year_days(&self) -> i64 {
        self.month_starts[self.month_starts.len() - 1]
    }

    /// Days into the year.
    pub fn middle_of(&self, season: SeasonIx) -> f64 {
        let [start, end] = self.bounds_of(season);
        (start + end) as f64 / 2.0
    }

    /// The days into the year at which a season starts and ends. They may lie in the next year.
    pub fn bounds_of(&self, season: SeasonIx) -> [i64; 2] {
        [0, 1].map(|end| self.seasons_begin + self.season_starts[season.index() + end])
    }

    /// Which of `starts` holds `day`, how many days into it that is, and its length.
    fn locate(&self, starts: &[i64], day: i64) -> (usize, i64, i64) {
        let of_year = day.rem_euclid(self.year_days());
        let index = starts.partition_point(|&start| start <= of_year) - 1;
        (index, of_year - starts[index], starts[index + 1] - starts[index])
    }

    pub(super) fn date(&self, day: i64) -> CalendarDate<'_> {
        let (month, into, days_in_month) = self.locate(&self.month_starts, day);
        let weekday = day.rem_euclid(self.days_in_week);
        CalendarDate {
            year: day.div_euclid(self.year_days()).saturating_add(self.first_year),
            month: month as i64 + 1,
            day: into + 1,
            day_of_year: day.rem_euclid(self.year_days()) + 1,
            weekday: weekday + 1,
            days_in_month,
            days_in_week: self.days_in_week,
            month_name: self.month_names.get(month).map_or("", String::as_str),
            weekday_name: self.day_names.get(weekday as usize).map_or("", String::as_str),
        }
    }

    pub(super) fn day_of(&self, year: i64, month: i64, day: i64) -> Result<i64, DateError> {
        let months = self.month_starts.len() as i64 - 1;
        if !(1..=months).contains(&month) {
            return Err(DateError::Month { month, months });
        }
        let (start, end) = (self.month_starts[month as usize - 1], self.month_starts[month as usize]);
        if !(1..=end - start).contains(&day) {
            return Err(DateError::Day { month, day, days: end - start });
        }
        let last_year = self.first_year + MOST_DAYS / self.year_days();
        if !(self.first_year..=last_year).contains(&year) {
            return Err(DateError::Year { year, first: self.first_year, last: last_year });
        }
        Ok((year - self.first_year) * self.year_days() + start + day - 1)
    }

    pub(super) fn span(&self, day: i64) -> SeasonSpan {
        let (season, into, days) = self.locate(&self.season_starts, day.saturating_sub(self.seasons_begin));
        SeasonSpan { season: SeasonIx::new(season), first_day: day.saturating_sub(into), days }
    }
}
