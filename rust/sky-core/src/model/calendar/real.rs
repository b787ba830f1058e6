//! The Gregorian calendar, and seasons that start with March, June, September and December.

use super::{CalendarDate, SeasonSpan};
use crate::base::names::{Index, SeasonIx};
use crate::model::astronomy::Site;

pub(crate) const SEASONS: [&str; 4] = ["spring", "summer", "autumn", "winter"];

const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
const WEEKDAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
/// The share of a year by which March begins before the equinox.
const MARCH_TO_EQUINOX_YEARS: f64 = 19.3 / 365.24;

pub(super) fn date(site: &Site, day: i64) -> CalendarDate<'static> {
    let date = site.date.after(day).civil();
    let weekday = date.weekday().to_monday_one_offset();
    CalendarDate {
        year: date.year().into(),
        month: date.month().into(),
        day: date.day().into(),
        day_of_year: date.day_of_year().into(),
        weekday: weekday.into(),
        days_in_month: date.days_in_month().into(),
        days_in_week: 7,
        month_name: MONTHS[date.month() as usize - 1],
        weekday_name: WEEKDAYS[weekday as usize - 1],
    }
}

/// `quarter` counts from the north's spring.
fn season(site: &Site, quarter: i64) -> SeasonIx {
    SeasonIx::new((quarter.rem_euclid(4) as usize + if site.latitude_deg < 0.0 { 2 } else { 0 }) % 4)
}

pub(super) fn span(site: &Site, day: i64) -> SeasonSpan {
    let date = site.date.after(day).civil();
    let since_march = (i64::from(date.month()) + 9) % 12;
    let quarter = since_march / 3;
    // Counted from March, the leap day is the year's last, and this gives the days before any month.
    let days_before = |month: i64| (153 * month + 2) / 5;
    let into = days_before(since_march) - days_before(quarter * 3) + i64::from(date.day()) - 1;
    let days = if quarter == 3 {
        let february = jiff::civil::date(date.year() + i16::from(date.month() == 12), 2, 1);
        31 + 31 + i64::from(february.days_in_month())
    } else {
        days_before(quarter * 3 + 3) - days_before(quarter * 3)
    };
    SeasonSpan { season: season(site, quarter), first_day: day.saturating_sub(into), days }
}

pub(super) fn span_in_orbit(site: &Site, year_days: f64, day: i64) -> SeasonSpan {
    let at_start = site.date.turns_since_march_equinox() + MARCH_TO_EQUINOX_YEARS;
    let quarter = ((at_start + day as f64 / year_days) * 4.0).floor();
    let first_day_of = |quarter: f64| ((quarter / 4.0 - at_start) * year_days).ceil() as i64;
    // Rounding must not leave `day` outside its own span.
    let (first_day, next) = (first_day_of(quarter).min(day), first_day_of(quarter + 1.0).max(day.saturating_add(1)));
    SeasonSpan { season: season(site, quarter as i64), first_day, days: (next - first_day).max(1) }
}
