//! The only way to change a sky. Panels, chat lines and typed setters all make a [`Command`].

mod describe;
mod merge;
mod parse;
mod refusal;

use glam::Vec3;
pub use parse::MAX_TEXT_BYTES;
pub(crate) use parse::{HELP, Usage};
pub(crate) use refusal::{NOT_A_GM, NOT_A_MEMBER};
pub use refusal::{Quantity, Refusal};
use serde::{Deserialize, Serialize};

use crate::base::time::{Nanos, Speed, TimeOfDay};
use crate::model::astronomy::{Date, Site, UNIX_SECONDS, UtcOffset};

/// A change to a sky, or a question about it. Parse one from a `/gm` line, or build it, and give it to
/// [`Authority::execute`](crate::Authority::execute).
///
/// Ids are kept as typed, and resolved by the authority against its own world.
// The wire format numbers the variants in this order. Add new ones at the end, and raise `net::VERSION`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    /// Moves the day clock within the present date. 24:00 is the start of the next day.
    JumpToTime(TimeOfDay),
    /// Moves the day clock to the middle of a phase on the present date.
    JumpToPhase(String),
    /// Moves elapsed time, and with it the date and the weather.
    Skip(Nanos),
    /// Skips a span of game time.
    SkipGameTime(Nanos),
    /// Skips to when the clock next reads this.
    SkipTo(TimeOfDay),
    /// Unpauses, at a new speed if one is given.
    Run(Option<Speed>),
    /// Stops elapsed time, and with it the day and the weather. The speed is kept for when it runs again.
    Pause,
    /// Changes the speed without unpausing.
    SetSpeed(Speed),
    /// Sets the real time that a day takes at normal speed, keeping the day and the time. `None` returns to the
    /// world's.
    SetDayLength(Option<Nanos>),
    /// Sets the number from which automatic weather, gusts and lightning are drawn.
    SetSeed(i64),
    /// Moves the place on the planet, or the date of day 0. What is `None` stays as the authority has it.
    SetSite {
        /// From -90 to 90. North is positive.
        latitude_deg: Option<f64>,
        /// From -180 to 180. East is positive.
        longitude_deg: Option<f64>,
        /// The Gregorian date of day 0.
        date: Option<Date>,
    },
    /// Overrides automatic weather.
    Force {
        /// A weather state's id. It need not be one that the area would pick.
        weather: String,
        /// An area's id, or empty for all of them.
        area: String,
        /// The elapsed time in which it blends in.
        blend: Nanos,
        /// The elapsed time after which automatic weather starts to return. `None` lasts until it is released.
        duration: Option<Nanos>,
    },
    /// Blends back to automatic weather.
    Release {
        /// An area's id, or empty for all of them.
        area: String,
    },
    /// Undoes jumps, returns to normal speed, and releases all weather. The seed, the site and the day's length stay.
    Reset,
    /// Asks for the clock, the date and the areas' weather, as text.
    Status,
    /// Asks for the list of typed commands.
    Help,
    /// Moves the day clock to a date of the world's calendar, keeping the time.
    JumpToDate {
        /// As [`Conditions::date`](crate::Conditions::date) counts it.
        year: i64,
        /// Of the year, from 1.
        month: i64,
        /// Of the month, from 1.
        day: i64,
    },
    /// Moves the day clock by whole days.
    JumpDays(i32),
    /// Moves the day clock on to the next start of a season, unless it is in that season.
    JumpToSeason(String),
    /// Calls lightning down on a place in the scene.
    Strike(Vec3),
    /// Moves the day clock to the date and the time that the site has at this span since 1970, in Universal Time.
    JumpToUnixTime(Nanos),
    /// Sets the zone whose time the clock reads. `None` is local mean solar time. The reading stays, so the sun moves.
    SetUtcOffset(Option<UtcOffset>),
    /// On, the date and the time are the system's, and a day lasts 24 hours. Off, the clock runs on from where it is.
    SetRealTime(bool),
}

/// The shortest and longest day, in minutes.
const DAY_MINUTES: std::ops::RangeInclusive<f64> = 0.001..=1e9;

pub(crate) fn is_day_length(length: Nanos) -> bool {
    let [least, most] = [DAY_MINUTES.start(), DAY_MINUTES.end()].map(|minutes| Nanos::from_seconds(minutes * 60.0));
    (least..=most).contains(&length)
}

/// Commands from the plain numbers of a scripting language, which may be anything, NaN included.
impl Command {
    /// A [`Command::JumpToTime`], to game hours from 0 to 24.
    pub fn set_time_of_day(hours: f64) -> Result<Self, Refusal> {
        time_of_day("set_time_of_day", hours).map(Self::JumpToTime)
    }

    /// A [`Command::JumpToUnixTime`], to seconds since 1970.
    pub fn set_unix_time(seconds: f64) -> Result<Self, Refusal> {
        if (UNIX_SECONDS.start as f64..UNIX_SECONDS.end as f64).contains(&seconds) {
            return Ok(Self::JumpToUnixTime(Nanos::from_seconds(seconds)));
        }
        Err(Refusal::BadNumber { place: "set_unix_time", value: seconds, expected: Quantity::UnixTime })
    }

    /// A [`Command::Skip`], by seconds of elapsed time.
    pub fn skip(seconds: f64) -> Result<Self, Refusal> {
        span("skip", seconds, 1.0).map(Self::Skip)
    }

    /// A [`Command::SkipGameTime`], by hours of the game's clock.
    pub fn skip_hours(hours: f64) -> Result<Self, Refusal> {
        span("skip_hours", hours, 3600.0).map(Self::SkipGameTime)
    }

    /// A [`Command::SkipTo`], to a game hour from 0 to 24.
    pub fn skip_to(hour: f64) -> Result<Self, Refusal> {
        time_of_day("skip_to", hour).map(Self::SkipTo)
    }

    /// A [`Command::SetSpeed`], to a multiple of real time.
    pub fn set_speed(factor: f64) -> Result<Self, Refusal> {
        Speed::new(factor).map(Self::SetSpeed).ok_or(Refusal::BadNumber {
            place: "speed",
            value: factor,
            expected: Quantity::Speed,
        })
    }

    /// A [`Command::SetDayLength`], in real minutes. 0 returns to the world's day length.
    pub fn set_day_length(minutes: f64) -> Result<Self, Refusal> {
        if minutes == 0.0 || DAY_MINUTES.contains(&minutes) {
            return Ok(Self::SetDayLength((minutes > 0.0).then(|| Nanos::from_seconds(minutes * 60.0))));
        }
        Err(Refusal::BadNumber { place: "day_length_minutes", value: minutes, expected: Quantity::DayLength })
    }

    /// A [`Command::Force`], with both times in elapsed seconds. A duration of 0 lasts until the weather is released.
    pub fn force_weather(weather: &str, area: &str, blend_seconds: f64, duration: f64) -> Result<Self, Refusal> {
        Ok(Self::Force {
            weather: weather.to_owned(),
            area: area.to_owned(),
            blend: span("force_weather: blend_seconds", blend_seconds, 1.0)?,
            duration: Some(span("force_weather: duration", duration, 1.0)?).filter(|&span| span > Nanos::ZERO),
        })
    }

    /// Checks the numbers of a command that may have come over the wire.
    pub(crate) fn check(&self) -> Result<(), Refusal> {
        let valid = match self {
            Self::JumpToTime(time) | Self::SkipTo(time) => time.is_valid(),
            Self::Skip(span) | Self::SkipGameTime(span) => span.is_span(),
            Self::Run(speed) => speed.is_none_or(|speed| speed <= Speed::FASTEST),
            Self::SetSpeed(speed) => *speed <= Speed::FASTEST,
            Self::SetDayLength(length) => length.is_none_or(is_day_length),
            &Self::SetSite { latitude_deg, longitude_deg, date } => {
                return Site::default().with(latitude_deg, longitude_deg, date).check().map_err(Refusal::BadSite);
            }
            &Self::SetUtcOffset(utc_offset) => {
                return Site { utc_offset, ..Site::default() }.check().map_err(Refusal::BadSite);
            }
            Self::JumpToUnixTime(unix) => UNIX_SECONDS.contains(&(unix.seconds() as i64)),
            Self::Strike(position) if !is_place(*position) => return Err(Refusal::BadPosition(*position)),
            Self::Force { blend, duration, .. } => blend.is_span() && duration.is_none_or(Nanos::is_span),
            // Any value will do, or only the authority's world can tell.
            Self::Strike(_)
            | Self::JumpToPhase(_)
            | Self::JumpToDate { .. }
            | Self::JumpDays(_)
            | Self::JumpToSeason(_)
            | Self::SetSeed(_)
            | Self::SetRealTime(_)
            | Self::Release { .. }
            | Self::Pause
            | Self::Reset
            | Self::Status
            | Self::Help => true,
        };
        if valid { Ok(()) } else { Err(Refusal::OutOfRange) }
    }

    /// Whether it is a jump or a skip. Such a command takes the clock off system time.
    pub fn moves_day_clock(&self) -> bool {
        self.category() == Category::MovesDayClock
    }

    /// Whether it only asks, so that anyone may send it.
    pub fn is_query(&self) -> bool {
        self.category() == Category::Query
    }

    fn category(&self) -> Category {
        match self {
            Self::JumpToTime(_)
            | Self::JumpToPhase(_)
            | Self::Skip(_)
            | Self::SkipGameTime(_)
            | Self::SkipTo(_)
            | Self::JumpToDate { .. }
            | Self::JumpDays(_)
            | Self::JumpToUnixTime(_)
            | Self::JumpToSeason(_) => Category::MovesDayClock,
            Self::Run(_)
            | Self::Pause
            | Self::SetSpeed(_)
            | Self::SetDayLength(_)
            | Self::SetSeed(_)
            | Self::SetRealTime(_)
            | Self::SetSite { .. }
            | Self::SetUtcOffset(_)
            | Self::Force { .. }
            | Self::Release { .. }
            | Self::Strike(_)
            | Self::Reset => Category::OtherChange,
            Self::Status | Self::Help => Category::Query,
        }
    }
}

#[derive(PartialEq)]
enum Category {
    Query,
    MovesDayClock,
    OtherChange,
}

/// Checks a script's hour of the day; `place` names the call or property in the refusal.
fn time_of_day(place: &'static str, hours: f64) -> Result<TimeOfDay, Refusal> {
    TimeOfDay::from_hours(hours).ok_or(Refusal::BadNumber { place, value: hours, expected: Quantity::Hour })
}

/// Checks a length of time that is given in units of `unit_seconds`. `place` names the argument in the refusal.
pub fn span(place: &'static str, count: f64, unit_seconds: f64) -> Result<Nanos, Refusal> {
    Nanos::checked_from_seconds(count * unit_seconds).ok_or(Refusal::BadNumber {
        place,
        value: count,
        expected: Quantity::Span { unit_seconds },
    })
}

impl From<Site> for Command {
    fn from(site: Site) -> Self {
        Self::SetSite {
            latitude_deg: Some(site.latitude_deg),
            longitude_deg: Some(site.longitude_deg),
            date: Some(site.date),
        }
    }
}

/// Whether a position from a script or a peer is one that a bolt can be drawn at.
pub(crate) fn is_place(position: Vec3) -> bool {
    position.abs().cmple(Vec3::splat(1e9)).all()
}
