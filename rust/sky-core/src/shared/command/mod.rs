//! The only way to change a sky. Panels, chat lines and typed setters all make a [`Command`].

mod describe;
mod merge;
mod parse;

use glam::Vec3;
pub use parse::{HELP, MAX_TEXT_BYTES};
use serde::{Deserialize, Serialize};

use crate::base::time::{Nanos, Speed, TimeOfDay};
use crate::model::astronomy::{Date, Site};

/// Why a command was not carried out: the place, the cause and what would be right.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

impl Refusal {
    pub(crate) fn new(place: &str, cause: impl std::fmt::Display) -> Self {
        Self(format!("{place}: {cause}"))
    }
}

/// Ids are kept as typed, and resolved by the authority against its own world.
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
    Pause,
    /// Changes the speed without unpausing.
    SetSpeed(Speed),
    /// `None` returns to the world's.
    SetDayLength(Option<Nanos>),
    SetSeed(i64),
    /// What is `None` stays as the authority has it.
    SetSite {
        latitude_deg: Option<f64>,
        longitude_deg: Option<f64>,
        date: Option<Date>,
    },
    /// An empty `area` means all of them.
    Force {
        weather: String,
        area: String,
        blend: Nanos,
        duration: Option<Nanos>,
    },
    Release {
        area: String,
    },
    Reset,
    Status,
    Help,
    /// Moves the day clock to a year, month and day, keeping the time.
    JumpToDate([i64; 3]),
    /// Moves the day clock by whole days.
    JumpDays(i32),
    /// Moves the day clock on to the next start of a season, unless it is in that season.
    JumpToSeason(String),
    /// Calls lightning down on a place in the scene.
    Strike(Vec3),
}

/// The shortest and longest day, in minutes.
const DAY_MINUTES: std::ops::RangeInclusive<f64> = 0.001..=1e9;

pub(crate) fn is_day_length(length: Nanos) -> bool {
    let [least, most] = [DAY_MINUTES.start(), DAY_MINUTES.end()].map(|minutes| Nanos::from_seconds(minutes * 60.0));
    (least..=most).contains(&length)
}

/// Commands from the plain numbers of a scripting language, which may be anything, NaN included.
impl Command {
    pub fn set_time_of_day(hours: f64) -> Result<Self, Refusal> {
        time_of_day("set_time_of_day", hours).map(Self::JumpToTime)
    }

    pub fn skip(seconds: f64) -> Result<Self, Refusal> {
        span("skip", seconds, 1.0).map(Self::Skip)
    }

    pub fn skip_hours(hours: f64) -> Result<Self, Refusal> {
        span("skip_hours", hours, 3600.0).map(Self::SkipGameTime)
    }

    pub fn skip_to(hour: f64) -> Result<Self, Refusal> {
        time_of_day("skip_to", hour).map(Self::SkipTo)
    }

    pub fn set_speed(factor: f64) -> Result<Self, Refusal> {
        let cause = || format!("{factor} is not a speed; give 0 to {}", Speed::FASTEST.factor());
        Speed::new(factor).map(Self::SetSpeed).ok_or_else(|| Refusal::new("speed", cause()))
    }

    /// 0 returns to the world's day length.
    pub fn set_day_length(minutes: f64) -> Result<Self, Refusal> {
        if minutes == 0.0 || DAY_MINUTES.contains(&minutes) {
            return Ok(Self::SetDayLength((minutes > 0.0).then(|| Nanos::from_seconds(minutes * 60.0))));
        }
        let (least, most) = DAY_MINUTES.into_inner();
        let cause = format!("{minutes} is not a day length; give {least} to {most}, or 0 for the world's");
        Err(Refusal::new("day_length_minutes", cause))
    }

    /// A duration of 0 lasts until the weather is released.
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
            Self::Run(Some(speed)) | Self::SetSpeed(speed) => *speed <= Speed::FASTEST,
            Self::SetDayLength(Some(length)) => is_day_length(*length),
            &Self::SetSite { latitude_deg, longitude_deg, date } => {
                return Site::default().with(latitude_deg, longitude_deg, date).check().map_err(Refusal);
            }
            Self::Strike(position) if !is_place(*position) => {
                return Err(Refusal::new(
                    "strike_lightning",
                    format!("{position} is not a place; give metres, up to 1e9"),
                ));
            }
            Self::Force { blend, duration, .. } => blend.is_span() && duration.is_none_or(Nanos::is_span),
            _ => true,
        };
        valid.then_some(()).ok_or_else(|| Refusal::new("/gm", "a number in the command is out of range"))
    }

    pub fn moves_day_clock(&self) -> bool {
        matches!(
            self,
            Self::JumpToTime(_)
                | Self::JumpToPhase(_)
                | Self::Skip(_)
                | Self::SkipGameTime(_)
                | Self::SkipTo(_)
                | Self::JumpToDate(_)
                | Self::JumpDays(_)
                | Self::JumpToSeason(_)
        )
    }

    /// Whether it only asks, so that anyone may send it.
    pub fn is_query(&self) -> bool {
        matches!(self, Self::Status | Self::Help)
    }
}

/// Checks a script's hour of the day; `place` names the call or property in the refusal.
pub fn time_of_day(place: &str, hours: f64) -> Result<TimeOfDay, Refusal> {
    TimeOfDay::from_hours(hours).ok_or_else(|| Refusal::new(place, format!("{hours} is not an hour; give 0 to 24")))
}

/// Checks a script's length of time, given in units of `unit_seconds`.
pub fn span(place: &str, count: f64, unit_seconds: f64) -> Result<Nanos, Refusal> {
    Nanos::checked_from_seconds(count * unit_seconds).ok_or_else(|| {
        let most = Nanos::LIMIT.seconds() / unit_seconds;
        Refusal::new(place, format!("{count} is not a length of time; give 0 to {most:.1e}"))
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

/// Whether a position from outside is one that a bolt can be drawn at.
pub(crate) fn is_place(position: Vec3) -> bool {
    position.abs().cmple(Vec3::splat(1e9)).all()
}
