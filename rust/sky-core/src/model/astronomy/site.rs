//! Where on its planet a game is set, and when.

use std::fmt;
use std::str::FromStr;

use jiff::civil;
use serde::{Deserialize, Serialize};

use super::UtcOffset;
use crate::base::names::quoted;
use crate::base::time::{Moment, Nanos, TimeOfDay};

/// A day of the Gregorian calendar, from the year 1 to 2999.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Date {
    unix_days: i32,
}

const UNIX_EPOCH: civil::Date = civil::date(1970, 1, 1);
/// From the start of the year 1 to the end of 2999.
pub(crate) const UNIX_SECONDS: std::ops::Range<i64> = -62_135_596_800..32_503_680_000;
/// The Gregorian calendar repeats after this many days, which are 400 years.
const CYCLE_DAYS: i64 = 146_097;

impl Date {
    pub(crate) const FIRST: Self = Self { unix_days: -719_162 };
    pub(crate) const LAST: Self = Self { unix_days: 376_199 };

    /// `days` later. The ephemeris ends with the year 2999, so the last 400 years then repeat.
    pub(crate) fn after(self, days: i64) -> Self {
        let (first, last) = (i64::from(Self::FIRST.unix_days), i64::from(Self::LAST.unix_days));
        let day = days.saturating_add(self.unix_days.into()).max(first);
        let wrapped = if day > last { last - CYCLE_DAYS + 1 + (day - last - 1) % CYCLE_DAYS } else { day };
        Self { unix_days: wrapped as i32 }
    }

    pub(crate) fn days_since(self, earlier: Self) -> i64 {
        i64::from(self.unix_days) - i64::from(earlier.unix_days)
    }

    pub(crate) fn civil(self) -> civil::Date {
        UNIX_EPOCH.saturating_add(jiff::SignedDuration::from_hours(i64::from(self.unix_days) * 24))
    }

    /// How far through its seasons an invented planet starts, so that June is summer in its north too.
    pub(crate) fn turns_since_march_equinox(self) -> f64 {
        const EQUINOX_OF_2000: f64 = 11_036.316;
        let years = (f64::from(self.unix_days) - EQUINOX_OF_2000) / 365.2422;
        years - years.floor()
    }
}

/// Text that is not a [`Date`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is not a date; write YYYY-MM-DD, from the year 0001 to 2999", quoted(.typed))]
pub struct BadDate {
    /// The text as it was given.
    pub typed: String,
}

impl FromStr for Date {
    type Err = BadDate;

    fn from_str(text: &str) -> Result<Self, BadDate> {
        let date = text.trim().parse::<civil::Date>().ok();
        let date = date.map(|date| Self { unix_days: (date.duration_since(UNIX_EPOCH).as_hours() / 24) as i32 });
        date.filter(|date| (Self::FIRST..=Self::LAST).contains(date)).ok_or_else(|| BadDate { typed: text.to_owned() })
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.civil().fmt(f)
    }
}

/// The place on the planet from which the sky is seen, and the date on which the game starts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Site {
    /// From -90 to 90. North is positive.
    pub latitude_deg: f64,
    /// From -180 to 180. East is positive.
    pub longitude_deg: f64,
    /// The date of day 0.
    pub date: Date,
    /// The zone whose time the clock reads. `None` is local mean solar time, in which the sun is highest at about 12:00.
    pub utc_offset: Option<UtcOffset>,
}

/// The part of a [`Site`] that is out of range.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum SiteError {
    /// These degrees are not from -90 to 90.
    #[error("latitude: {0} is out of range; give -90 to 90 degrees")]
    Latitude(f64),
    /// These degrees are not from -180 to 180.
    #[error("longitude: {0} is out of range; give -180 to 180 degrees, east positive")]
    Longitude(f64),
    /// The date is outside the years 1 to 2999, which only a deserialised one can be.
    #[error("date: out of range; give a year from 0001 to 2999")]
    Date,
    /// The UTC offset is over 14 hours, which only a deserialised one can be.
    #[error("utc_offset: out of range; give -14:00 to +14:00")]
    UtcOffset,
}

impl Default for Site {
    /// Days and nights of about equal length, and a moon that is nearly full: 30 March 2026.
    fn default() -> Self {
        Self { latitude_deg: 40.0, longitude_deg: 0.0, date: Date { unix_days: 20_542 }, utc_offset: None }
    }
}

impl Site {
    pub(crate) fn with(self, latitude_deg: Option<f64>, longitude_deg: Option<f64>, date: Option<Date>) -> Self {
        Self {
            latitude_deg: latitude_deg.unwrap_or(self.latitude_deg),
            longitude_deg: longitude_deg.unwrap_or(self.longitude_deg),
            date: date.unwrap_or(self.date),
            ..self
        }
    }

    /// Says what is out of range, if anything is.
    pub fn check(&self) -> Result<(), SiteError> {
        if !(-90.0..=90.0).contains(&self.latitude_deg) {
            return Err(SiteError::Latitude(self.latitude_deg));
        }
        if !(-180.0..=180.0).contains(&self.longitude_deg) {
            return Err(SiteError::Longitude(self.longitude_deg));
        }
        if !(Date::FIRST..=Date::LAST).contains(&self.date) {
            return Err(SiteError::Date);
        }
        if self.utc_offset.is_some_and(|offset| !offset.is_valid()) {
            return Err(SiteError::UtcOffset);
        }
        Ok(())
    }

    /// The moment that the clock reads at a Unix time.
    pub(crate) fn moment_at(&self, unix: Nanos) -> Moment {
        let since_1970 = Moment::from_game_nanos((unix + self.ahead_of_utc()).0);
        Moment { day: since_1970.day - i64::from(self.date.unix_days), ..since_1970 }
    }

    /// The Unix time at which the clock reads `moment`.
    pub(crate) fn unix_time(&self, moment: Moment) -> Nanos {
        Nanos(Moment { day: self.date.after(moment.day).unix_days.into(), ..moment }.game_nanos()) - self.ahead_of_utc()
    }

    /// [`Site::unix_time`] in days, for the ephemeris.
    pub(super) fn unix_days(&self, moment: Moment) -> f64 {
        let solar_days = f64::from(self.date.after(moment.day).unix_days) + self.solar_hours(moment.time) / 24.0;
        solar_days - self.longitude_deg / 360.0
    }

    /// Local mean solar time when the clock reads `time`. It may be below 0 or above 24.
    pub(super) fn solar_hours(&self, time: TimeOfDay) -> f64 {
        let sun_ahead = |offset: UtcOffset| self.longitude_deg / 15.0 - offset.span().seconds() / 3600.0;
        time.hours() + self.utc_offset.map_or(0.0, sun_ahead)
    }

    fn ahead_of_utc(&self) -> Nanos {
        self.utc_offset.map_or_else(|| Nanos::from_seconds(self.longitude_deg * 240.0), UtcOffset::span)
    }
}
