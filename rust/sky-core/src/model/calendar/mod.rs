//! Dates and seasons. Both are worked out from the day number, and never stored.

mod counted;
mod real;

pub(crate) use counted::Counted;
pub(crate) use real::SEASONS as REAL_SEASONS;
use serde::Serialize;

use crate::base::curve::smoothstep;
use crate::base::names::{Index, Names, SeasonIx};
use crate::base::time::Moment;
use crate::model::astronomy::{BadDate, Date, Site};

/// The length of the month that [`CalendarDate::display_day`] counts in.
const DISPLAY_MONTH_DAYS: i64 = 30;

/// A world's year: Gregorian, or of the months and seasons that its file or its climate gives.
#[derive(Debug, Serialize)]
pub struct Calendar {
    /// In the order of the year.
    pub seasons: Names<SeasonIx>,
    pub(crate) year: Year,
}

#[derive(Debug, Serialize)]
pub(crate) enum Year {
    /// Gregorian dates, with the seasons of the site's hemisphere.
    Real,
    /// Gregorian dates, with the seasons of an invented orbit of this many days.
    Orbit(f64),
    /// A world's own calendar, or a climate's seasons.
    Counted(Counted),
}

/// A day in a world's calendar.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CalendarDate<'a> {
    /// The Gregorian year, or one counted on from the calendar's `firstYear`.
    pub year: i64,
    /// Of the year, from 1.
    pub month: i64,
    /// Of the month, from 1.
    pub day: i64,
    /// From 1 on the first day of the first month.
    pub day_of_year: i64,
    /// From 1, which is Monday in the Gregorian calendar.
    pub weekday: i64,
    /// The length of this month.
    pub days_in_month: i64,
    /// 7, unless the world's calendar gives another length.
    pub days_in_week: i64,
    /// Empty if the calendar gives none.
    pub month_name: &'a str,
    /// Empty if the calendar gives none.
    pub weekday_name: &'a str,
}

impl CalendarDate<'_> {
    /// The day's place in a month of 30 days, so that a short month still reads like a real one.
    pub fn display_day(&self) -> i64 {
        (self.day - 1) * DISPLAY_MONTH_DAYS / self.days_in_month + 1
    }

    /// The week of the month.
    pub fn week(&self) -> i64 {
        (self.day - 1) / self.days_in_week + 1
    }
}

/// Why a year, month and day are not a date of a world's calendar.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DateError {
    /// The world uses the Gregorian calendar, which has no such date.
    #[error(transparent)]
    Gregorian(#[from] BadDate),
    /// The world's own calendar has no such year.
    #[error("there is no year {year}; give {first} to {last}")]
    Year {
        /// The year that was asked for.
        year: i64,
        /// The year of day 0.
        first: i64,
        /// The last year that can be reached by its date.
        last: i64,
    },
    /// The world's own calendar has no such month.
    #[error("there is no month {month}; give 1 to {months}")]
    Month {
        /// The month that was asked for.
        month: i64,
        /// How many months a year has.
        months: i64,
    },
    /// That month of the world's own calendar has no such day.
    #[error("month {month} has no day {day}; give 1 to {days}")]
    Day {
        /// The month that was asked for.
        month: i64,
        /// The day that was asked for.
        day: i64,
        /// How many days that month has.
        days: i64,
    },
}

/// One season's run of days.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SeasonSpan {
    pub season: SeasonIx,
    pub first_day: i64,
    pub days: i64,
}

/// A moment at a site, with its place in the year.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TimeOfYear {
    pub site: Site,
    pub moment: Moment,
    pub season: SeasonIx,
    /// From 0 at the season's start to 1 at its end.
    pub through: f32,
}

/// Pure at the middle of a season, and half and half on the day that it turns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SeasonBlend {
    /// The season whose middle was last passed.
    pub from: SeasonIx,
    /// The season whose middle comes next.
    pub to: SeasonIx,
    /// The weight of `to`, from 0 to 1.
    pub amount: f32,
}

impl Calendar {
    /// The date of a day number. In the Gregorian calendar, day 0 is the site's date.
    pub fn date(&self, site: &Site, day: i64) -> CalendarDate<'_> {
        match &self.year {
            Year::Counted(counted) => counted.date(day),
            Year::Real | Year::Orbit(_) => real::date(site, day),
        }
    }

    /// The day number of a date, or what is wrong with it.
    pub(crate) fn day_of(&self, site: &Site, year: i64, month: i64, day: i64) -> Result<i64, DateError> {
        match &self.year {
            Year::Counted(counted) => counted.day_of(year, month, day),
            Year::Real | Year::Orbit(_) => {
                Ok(format!("{year:04}-{month:02}-{day:02}").parse::<Date>()?.days_since(site.date))
            }
        }
    }

    /// The season of a day number. Unless the world has its own calendar or climate, it depends on the hemisphere.
    pub fn season(&self, site: &Site, day: i64) -> SeasonIx {
        self.span(site, day).season
    }

    fn span(&self, site: &Site, day: i64) -> SeasonSpan {
        match &self.year {
            Year::Counted(counted) => counted.span(day),
            Year::Real => real::span(site, day),
            Year::Orbit(year_days) => real::span_in_orbit(site, *year_days, day),
        }
    }

    /// `day` if it is in `season`, and otherwise that season's next first day.
    pub(crate) fn next_day_in(&self, site: &Site, season: SeasonIx, day: i64) -> i64 {
        let next_season_start = |day: &i64| {
            let span = self.span(site, *day);
            Some(span.first_day.saturating_add(span.days))
        };
        // A season of a very short year may have no whole day in it, so the search ends after two years.
        let mut days = std::iter::successors(Some(day), next_season_start).take(2 * self.seasons.len() + 1);
        days.find(|&day| self.season(site, day) == season).unwrap_or(day)
    }

    /// The two seasons whose middles `moment` lies between, for values that change smoothly through the year.
    pub fn season_blend(&self, site: &Site, moment: Moment) -> SeasonBlend {
        self.blend_at(&self.locate(*site, moment))
    }

    pub(crate) fn locate(&self, site: Site, moment: Moment) -> TimeOfYear {
        let span = self.span(&site, moment.day);
        let through = (Moment { day: moment.day - span.first_day, ..moment }.days() / span.days as f64) as f32;
        TimeOfYear { site, moment, season: span.season, through }
    }

    pub(crate) fn blend_at(&self, &TimeOfYear { season, through, .. }: &TimeOfYear) -> SeasonBlend {
        let along = |steps: usize| SeasonIx::new((season.index() + steps) % self.seasons.len());
        if through < 0.5 {
            SeasonBlend { from: along(self.seasons.len() - 1), to: season, amount: smoothstep(-0.5, 0.5, through) }
        } else {
            SeasonBlend { from: season, to: along(1), amount: smoothstep(0.5, 1.5, through) }
        }
    }

    /// Whether its dates are the real ones.
    pub(crate) fn is_gregorian(&self) -> bool {
        !matches!(self.year, Year::Counted(_))
    }
}
