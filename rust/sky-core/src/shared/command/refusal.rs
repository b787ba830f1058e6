//! Why a command was not carried out.

use glam::Vec3;

use super::{DAY_MINUTES, MAX_TEXT_BYTES};
use crate::base::names::{UnknownName, quoted};
use crate::base::time::{BadTimeOfDay, Nanos, Speed};
use crate::model::astronomy::SiteError;
use crate::model::calendar::DateError;

pub(crate) const NOT_A_MEMBER: &str = "this channel is for its members, and the server has not added you";
pub(crate) const NOT_A_GM: &str = "only the server, and those whom it has made GM, may change the sky";

/// Why a command was not carried out. Its text is for whoever gave the command: the place, the cause and
/// what would be right.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The typed line is longer than [`MAX_TEXT_BYTES`].
    #[error("/gm: the line is {bytes} bytes long; the limit is {MAX_TEXT_BYTES}")]
    LineTooLong {
        /// The line's length in UTF-8.
        bytes: usize,
    },
    /// The line's first word is not a command.
    #[error("/gm: {0}")]
    UnknownCommand(UnknownName),
    /// The command has too few or too many arguments.
    #[error("/gm {verb}: write it as /gm {verb}{arguments}")]
    WrongArguments {
        /// The command's word, such as `time`.
        verb: &'static str,
        /// What it takes, as `/gm help` shows it.
        arguments: &'static str,
    },
    /// This argument of `/gm time` is not a time of day.
    #[error("/gm time: {} is not a time; {}", quoted(.0), BadTimeOfDay)]
    NotATime(String),
    /// This argument of `/gm cycle` is not `run`, `pause` or a speed.
    #[error(
        "/gm cycle: {} is not a speed; give run, pause, or a number above 0 and up to {}, as in 60 or 0.5x",
        quoted(.0),
        Speed::FASTEST.factor()
    )]
    NotASpeed(String),
    /// This argument of `/gm date` has the form of neither a date nor a number of days.
    #[error(
        "/gm date: {} is not a date; write the year, month and day as in 2026-12-24, \
         or a number of days as in +1 or -7",
        quoted(.0)
    )]
    NotADate(String),

    /// A number given to one of the constructors of [`Command`](super::Command) is out of range, or NaN.
    #[error("{place}: {value} is not {expected}")]
    BadNumber {
        /// The call or the property that was given it, such as `skip_hours`.
        place: &'static str,
        /// The number as it was given.
        value: f64,
        /// What it should have been.
        expected: Quantity,
    },
    /// A command that was built directly, or came over the network, has a time, a span or a speed out of range.
    #[error("/gm: a number in the command is out of range")]
    OutOfRange,
    /// The latitude, the longitude or the date of day 0 is out of range.
    #[error(transparent)]
    BadSite(#[from] SiteError),
    /// This position of a lightning strike is too far from the origin, or not finite.
    #[error("strike_lightning: {0} is not a place; give metres, up to 1e9")]
    BadPosition(Vec3),

    /// The world has no such weather state.
    #[error("/gm weather: {0}, or give auto")]
    UnknownWeather(UnknownName),
    /// The world has no such area.
    #[error("/gm weather: {0}")]
    UnknownArea(UnknownName),
    /// The world has no such phase.
    #[error("/gm time: {0}, or give a time as HH:MM")]
    UnknownPhase(UnknownName),
    /// The world has no such season.
    #[error("/gm season: {0}")]
    UnknownSeason(UnknownName),
    /// The world's calendar has no such date.
    #[error("/gm date: {0}")]
    NoSuchDate(DateError),
    /// A Unix time means nothing in a world whose calendar or climate counts its own years.
    #[error("set_unix_time: this world has a calendar of its own; jump with /gm date and /gm time instead")]
    NoRealCalendar,
    /// The sun does not reach the phase on the present day, as near a pole.
    #[error(
        "/gm time: at latitude {latitude_deg} the sun gives this day no {phase}; choose another phase, \
         or give a time as HH:MM"
    )]
    PhaseNotToday {
        /// The phase's id as it was given.
        phase: String,
        /// The sky's latitude.
        latitude_deg: f64,
    },
    /// The jump would go further from day 0 than the calendar counts.
    #[error("/gm: the calendar ends on day {last_day:e}")]
    PastEndOfCalendar {
        /// The furthest day number, in either direction.
        last_day: u64,
    },
    /// The skip would take elapsed time past [`Nanos::LIMIT`].
    #[error("skip: the clock cannot go past {:e} elapsed seconds", Nanos::LIMIT.seconds())]
    PastEndOfClock,
    /// Too many areas have forced weather of their own.
    #[error("/gm weather: {limit} areas are forced one by one already; force or release all areas first")]
    TooManyForcedAreas {
        /// How many may have it at once.
        limit: usize,
    },

    /// The channel is for members only, and the peer is not one.
    #[error("/gm: {NOT_A_MEMBER}")]
    NotAMember,
    /// The peer may see the sky, but not change it.
    #[error("/gm: {NOT_A_GM}")]
    NotAGm,

    /// The server refused a client's command. Only the text of its refusal crosses the network.
    #[error("{0}")]
    FromServer(String),
    /// The command does not fit in one message, so the client did not send it.
    #[error("/gm: the command is over the limit of {limit_bytes} bytes")]
    TooLargeToSend {
        /// The largest message that a client may send.
        limit_bytes: usize,
    },
    /// The client has too many commands waiting, so it did not send this one.
    #[error("/gm: {limit} commands are waiting for the server already; send fewer")]
    QueueFull {
        /// How many may wait.
        limit: usize,
    },
    /// The client gave up waiting. The server may still have carried the command out.
    #[error("/gm: the server did not answer")]
    TimedOut,
    /// The connection ended first. The server may still have carried the command out.
    #[error("/gm: the connection ended before the server answered")]
    Disconnected,
    /// The server lost the client's session first. It may still have carried the command out.
    #[error("/gm: the server's sky restarted before it answered")]
    ServerRestarted,

    /// A game's own reason, shown as it is. This crate never returns it unless given it.
    #[error("{0}")]
    Custom(String),
}

/// The kind of number that a [`Refusal::BadNumber`] asks for. Its text gives the range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity {
    /// An hour of the day, from 0 to 24.
    Hour,
    /// A factor on real time, from 0 to [`Speed::FASTEST`].
    Speed,
    /// The real minutes in a day.
    DayLength,
    /// Seconds since 1970, in the years 1 to 2999.
    UnixTime,
    /// A length of time, from 0 to [`Nanos::LIMIT`].
    Span {
        /// The seconds in one unit of the number, such as 3600 for hours.
        unit_seconds: f64,
    },
}

impl std::fmt::Display for Quantity {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Hour => write!(f, "an hour; give 0 to 24"),
            Self::Speed => write!(f, "a speed; give 0 to {}", Speed::FASTEST.factor()),
            Self::UnixTime => write!(f, "a Unix time in the years 1 to 2999; give seconds, not milliseconds"),
            Self::DayLength => {
                write!(f, "a day length; give {} to {}, or 0 for the world's", DAY_MINUTES.start(), DAY_MINUTES.end())
            }
            Self::Span { unit_seconds } => {
                write!(f, "a length of time; give 0 to {:.1e}", Nanos::LIMIT.seconds() / unit_seconds)
            }
        }
    }
}
