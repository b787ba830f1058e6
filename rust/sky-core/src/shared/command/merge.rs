//! Which commands can stand for two, and which can change places, for a queue that must stay short.
//!
//! Both assume that the commands are carried out at one instant. Merging and reordering leave every answer
//! that a game can get from the sky as it would have been. Two things may differ: how far the clouds have
//! drifted, and whether a pause that is undone at once takes the clock off system time.

use super::Command;
use crate::base::time::{Nanos, Speed, TimeOfDay};

/// A part of a sky that commands read or write.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Speed,
    Paused,
    Seed,
    Site,
    DayLength,
    Time,
    Date,
    Elapsed,
    Weather,
    Lightning,
}

impl Command {
    /// One command that does what this and then `later` would, if there is one.
    pub(crate) fn merged_with(&self, later: &Self) -> Option<Self> {
        let resumed = |speed| if speed == Speed::STOPPED { Speed::NORMAL } else { speed };
        let merged = match self {
            Self::JumpToTime(time) => {
                (matches!(later, Self::JumpToTime(_)) && !starts_next_day(*time)).then(|| later.clone())
            }
            Self::SetDayLength(_) => matches!(later, Self::SetDayLength(_)).then(|| later.clone()),
            Self::SetSeed(_) => matches!(later, Self::SetSeed(_)).then(|| later.clone()),
            Self::SetUtcOffset(_) => matches!(later, Self::SetUtcOffset(_)).then(|| later.clone()),
            Self::JumpToUnixTime(_) => matches!(later, Self::JumpToUnixTime(_)).then(|| later.clone()),
            Self::Pause => matches!(later, Self::Pause | Self::Run(_)).then(|| later.clone()),
            Self::Run(speed) => match later {
                Self::Run(None) => Some(Self::Run(speed.map(resumed))),
                Self::Run(Some(speed)) | Self::SetSpeed(speed) => Some(Self::Run(Some(*speed))),
                _ => None,
            },
            Self::SetSpeed(speed) => match later {
                Self::Run(None) => Some(Self::Run(Some(resumed(*speed)))),
                Self::Run(Some(_)) | Self::SetSpeed(_) => Some(later.clone()),
                _ => None,
            },
            Self::SetSite { latitude_deg: old_latitude, longitude_deg: old_longitude, date: old_date } => match later {
                Self::SetSite { latitude_deg, longitude_deg, date } => Some(Self::SetSite {
                    latitude_deg: latitude_deg.or(*old_latitude),
                    longitude_deg: longitude_deg.or(*old_longitude),
                    date: date.or(*old_date),
                }),
                _ => None,
            },
            Self::Skip(first) => match later {
                Self::Skip(second) => sum_of_spans(*first, *second).map(Self::Skip),
                _ => None,
            },
            Self::SkipGameTime(first) => match later {
                Self::SkipGameTime(second) => sum_of_spans(*first, *second).map(Self::SkipGameTime),
                _ => None,
            },
            Self::JumpDays(first) => match later {
                Self::JumpDays(second) => first.checked_add(*second).map(Self::JumpDays),
                _ => None,
            },
            // Only the authority knows whether it will take another name or date, so just repeats are merged.
            Self::JumpToPhase(_)
            | Self::JumpToDate { .. }
            | Self::JumpToSeason(_)
            | Self::Force { .. }
            | Self::Release { .. }
            | Self::SetRealTime(_)
            | Self::Reset => (self == later).then(|| later.clone()),
            // Each of these has its own effect or answer, even when it is repeated.
            Self::SkipTo(_) | Self::Strike(_) | Self::Status | Self::Help => None,
        }?;
        // A command that will be refused must not take a good one with it.
        [self, later, &merged].iter().all(|command| command.check().is_ok()).then_some(merged)
    }

    /// Whether the two leave the same sky in either order.
    pub(crate) fn commutes_with(&self, other: &Self) -> bool {
        let disturbs = |writer: &Self, reader: &Self| {
            writer.writes().iter().any(|part| reader.writes().contains(part) || reader.reads().contains(part))
        };
        !self.is_query() && !other.is_query() && !disturbs(self, other) && !disturbs(other, self)
    }

    fn writes(&self) -> &'static [Part] {
        match self {
            Self::JumpToTime(time) if starts_next_day(*time) => &[Part::Time, Part::Date],
            Self::JumpToTime(_) | Self::JumpToPhase(_) => &[Part::Time],
            Self::JumpToDate { .. } | Self::JumpDays(_) | Self::JumpToSeason(_) => &[Part::Date],
            Self::Skip(_) | Self::SkipGameTime(_) | Self::SkipTo(_) => &[Part::Time, Part::Date, Part::Elapsed],
            Self::Run(_) => &[Part::Speed, Part::Paused],
            Self::Pause => &[Part::Paused],
            Self::SetSpeed(_) => &[Part::Speed],
            Self::SetDayLength(_) => &[Part::DayLength],
            Self::SetSeed(_) => &[Part::Seed],
            Self::SetSite { .. } | Self::SetUtcOffset(_) => &[Part::Site],
            Self::JumpToUnixTime(_) => &[Part::Time, Part::Date],
            Self::SetRealTime(_) => {
                &[Part::Speed, Part::Paused, Part::Time, Part::Date, Part::Elapsed, Part::DayLength]
            }
            Self::Force { .. } | Self::Release { .. } => &[Part::Weather],
            Self::Strike(_) => &[Part::Lightning],
            Self::Reset => &[Part::Speed, Part::Paused, Part::Time, Part::Date, Part::Elapsed, Part::Weather],
            Self::Status | Self::Help => &[],
        }
    }

    /// What its effect depends on, besides what it writes.
    fn reads(&self) -> &'static [Part] {
        match self {
            Self::JumpToPhase(_) => &[Part::Site, Part::Date],
            Self::JumpToDate { .. } | Self::JumpToSeason(_) | Self::JumpToUnixTime(_) | Self::SetRealTime(_) => {
                &[Part::Site]
            }
            // The site gives the season, and so the odds, of the weather that a skip lands in.
            Self::Skip(_) | Self::SkipGameTime(_) | Self::SkipTo(_) | Self::Reset => &[Part::DayLength, Part::Site],
            Self::Force { .. } | Self::Release { .. } => &[Part::Elapsed],
            Self::JumpToTime(_)
            | Self::JumpDays(_)
            | Self::Run(_)
            | Self::Pause
            | Self::SetSpeed(_)
            | Self::SetDayLength(_)
            | Self::SetSeed(_)
            | Self::SetSite { .. }
            | Self::SetUtcOffset(_)
            | Self::Strike(_)
            | Self::Status
            | Self::Help => &[],
        }
    }
}

fn starts_next_day(time: TimeOfDay) -> bool {
    time.nanos() == TimeOfDay::DAY
}

/// `None` if either is out of range, as their sum could then overflow.
fn sum_of_spans(first: Nanos, second: Nanos) -> Option<Nanos> {
    (first.is_span() && second.is_span()).then(|| first + second)
}
