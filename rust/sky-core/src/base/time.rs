//! Units of time. All are integers, so nothing drifts however long a server runs.

use std::fmt;
use std::ops::{Add, AddAssign, Sub};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A span, or a reading of a clock, in nanoseconds of real or simulation time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Nanos(pub i128);

impl Nanos {
    /// No time, or a clock's origin.
    pub const ZERO: Self = Self(0);
    /// A thousand million nanoseconds.
    pub const SECOND: Self = Self(1_000_000_000);
    /// Later than any clock reads.
    pub const NEVER: Self = Self(i128::MAX);
    /// The longest span accepted from a script, a save or a peer, and the furthest a clock may skip: 31 million years.
    pub const LIMIT: Self = Self(1_000_000_000_000_000 * Self::SECOND.0);

    /// Exactly this many milliseconds, which may be negative.
    pub const fn from_millis(millis: i64) -> Self {
        Self(millis as i128 * 1_000_000)
    }

    /// `None` unless `seconds` is a number from 0 to [`Nanos::LIMIT`].
    pub fn checked_from_seconds(seconds: f64) -> Option<Self> {
        (0.0..=1e15).contains(&seconds).then(|| Self::from_seconds(seconds))
    }

    /// Rounds to the nearest nanosecond. For a number that may be NaN or huge, use [`Nanos::checked_from_seconds`].
    pub fn from_seconds(seconds: f64) -> Self {
        let whole = seconds as i64;
        let part = ((seconds - whole as f64) * 1e9 + 0.5_f64.copysign(seconds)) as i64;
        Self(i128::from(whole) * Self::SECOND.0 + i128::from(part))
    }

    /// As seconds. Past about 100 days, the result no longer holds every nanosecond.
    pub fn seconds(self) -> f64 {
        self.0 as f64 / 1e9
    }

    pub(crate) fn rounded_millis(self) -> i128 {
        (self.0 + 500_000).div_euclid(1_000_000)
    }

    /// Whether a reading from a save or a peer is small enough that sums of it cannot overflow.
    pub(crate) fn is_sane(self) -> bool {
        self.0.unsigned_abs() <= 4 * Self::LIMIT.0.unsigned_abs()
    }

    /// Whether it is from 0 to [`Nanos::LIMIT`].
    pub(crate) fn is_span(self) -> bool {
        (Self::ZERO..=Self::LIMIT).contains(&self)
    }

    /// How much of `span` this covers, from 0 to 1. A span of no length is covered at once.
    pub(crate) fn progress_through(self, span: Self) -> f32 {
        if self >= span {
            1.0
        } else if self <= Self::ZERO {
            0.0
        } else {
            (self.0 as f64 / span.0 as f64) as f32
        }
    }
}

impl Add for Nanos {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Nanos {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Sub for Nanos {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

/// How fast simulation time runs, in millionths of real time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Speed(u64);

impl Speed {
    /// No simulation time passes, although the clock does not count as paused.
    pub const STOPPED: Self = Self(0);
    /// One second of simulation time in each real second.
    pub const NORMAL: Self = Self(1_000_000);
    /// A million times real time.
    pub const FASTEST: Self = Self(1_000_000 * Self::NORMAL.0);

    /// `None` unless `factor` is a number from 0 to [`Speed::FASTEST`].
    pub fn new(factor: f64) -> Option<Self> {
        (0.0..=Self::FASTEST.factor()).contains(&factor).then(|| Self((factor * Self::NORMAL.0 as f64).round() as u64))
    }

    /// The seconds of simulation time in one real second.
    pub fn factor(self) -> f64 {
        self.0 as f64 / Self::NORMAL.0 as f64
    }

    /// The least real time in which `simulated` passes. `None` if it never does.
    pub(crate) fn time_for(self, simulated: Nanos) -> Option<Nanos> {
        (simulated.0 * i128::from(Self::NORMAL.0) + i128::from(self.0) - 1).checked_div(self.0.into()).map(Nanos)
    }

    /// The simulation time that passes in `real`.
    pub fn scale(self, real: Nanos) -> Nanos {
        if self == Self::NORMAL {
            return real;
        }
        Nanos(real.0 * i128::from(self.0) / i128::from(Self::NORMAL.0))
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x", self.factor())
    }
}

/// A reading of the game's 24-hour clock, from 00:00 to 24:00, in nanoseconds of game time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TimeOfDay(i64);

impl TimeOfDay {
    pub(crate) const SECOND: i64 = 1_000_000_000;
    pub(crate) const DAY: i64 = 86_400 * Self::SECOND;

    /// The time `nanos` after midnight, on whichever day that falls.
    pub(crate) const fn wrapping(nanos: i64) -> Self {
        Self(nanos.rem_euclid(Self::DAY))
    }

    /// `None` unless `hours` is a number from 0 to 24.
    pub fn from_hours(hours: f64) -> Option<Self> {
        // To the microsecond, so that 7.4 is 07:24 and not a hair before it.
        (0.0..=24.0).contains(&hours).then(|| Self((hours * 3.6e9).round() as i64 * 1000))
    }

    /// `None` unless it is from 00:00 to 24:00.
    pub(crate) fn from_nanos(nanos: i64) -> Option<Self> {
        Some(Self(nanos)).filter(|time| time.is_valid())
    }

    /// Game hours since midnight, from 0 to 24.
    pub fn hours(self) -> f64 {
        self.0 as f64 / 3.6e12
    }

    /// Whether a time from a save or a peer is from 00:00 to 24:00.
    pub(crate) fn is_valid(self) -> bool {
        (0..=Self::DAY).contains(&self.0)
    }

    pub(crate) fn nanos(self) -> i64 {
        self.0
    }
}

impl fmt::Display for TimeOfDay {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let minutes = self.0 / (60 * Self::SECOND);
        write!(f, "{:02}:{:02}", minutes / 60, minutes % 60)
    }
}

/// Text that is not `HH:MM` or `HH:MM:SS`, from 00:00 to 24:00.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("write a time as HH:MM, from 00:00 to 24:00")]
pub struct BadTimeOfDay;

impl FromStr for TimeOfDay {
    type Err = BadTimeOfDay;

    fn from_str(text: &str) -> Result<Self, BadTimeOfDay> {
        let mut parts = text.split(':');
        let hours: u8 = parts.next().and_then(|hours| hours.parse().ok()).ok_or(BadTimeOfDay)?;
        let sixtieths = |part: &str| part.parse().ok().filter(|&count: &u8| count < 60 && part.len() == 2);
        match (parts.next().and_then(sixtieths), parts.next().map_or(Some(0), sixtieths), parts.next()) {
            (Some(minutes), Some(seconds), None) => {
                Self::from_hours(f64::from(hours) + f64::from(minutes) / 60.0 + f64::from(seconds) / 3600.0)
                    .ok_or(BadTimeOfDay)
            }
            _ => Err(BadTimeOfDay),
        }
    }
}

/// A day number and a time on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    /// Counted from 0, the day on which the world starts. A jump can make it negative.
    pub day: i64,
    /// What the game's clock reads on that day.
    pub time: TimeOfDay,
}

impl Moment {
    /// Game nanoseconds since the start of day 0.
    pub(crate) fn game_nanos(self) -> i128 {
        i128::from(self.day) * i128::from(TimeOfDay::DAY) + i128::from(self.time.0)
    }

    pub(crate) fn from_game_nanos(nanos: i128) -> Self {
        let day = i128::from(TimeOfDay::DAY);
        Self { day: nanos.div_euclid(day) as i64, time: TimeOfDay(nanos.rem_euclid(day) as i64) }
    }

    /// Game days since the start of day 0.
    pub fn days(self) -> f64 {
        self.day as f64 + self.time.0 as f64 / TimeOfDay::DAY as f64
    }
}
