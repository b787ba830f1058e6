//! Commands in words, for a log.

use std::fmt;

use super::Command;
use crate::base::names::quoted;
use crate::base::time::Nanos;

/// An id as it was typed if it is plain, and otherwise quoted, so that it cannot forge a line of a log.
fn id(typed: &str) -> String {
    let plain = typed.len() <= 129 && typed.chars().all(|c| c.is_alphanumeric() || "_-:.".contains(c));
    if plain { typed.to_owned() } else { quoted(typed) }
}

/// As a GM would type it, where it can be typed.
impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let in_area = |area: &str| if area.is_empty() { String::new() } else { format!(" {}", id(area)) };
        match self {
            Self::JumpToTime(time) => write!(f, "/gm time {time}"),
            Self::JumpToPhase(phase) => write!(f, "/gm time {}", id(phase)),
            Self::Skip(span) => write!(f, "skip {} s", span.seconds()),
            Self::SkipGameTime(span) => write!(f, "skip {} game hours", span.seconds() / 3600.0),
            Self::SkipTo(time) => write!(f, "skip to {time}"),
            Self::Run(None) => write!(f, "/gm cycle run"),
            Self::Run(Some(speed)) => write!(f, "/gm cycle {speed}"),
            Self::Pause => write!(f, "/gm cycle pause"),
            Self::SetSpeed(speed) => write!(f, "set the speed to {speed}"),
            Self::SetDayLength(None) => write!(f, "set the day's length to the world's"),
            Self::SetDayLength(Some(length)) => write!(f, "set the day's length to {} min", length.seconds() / 60.0),
            Self::SetSeed(seed) => write!(f, "set the seed to {seed}"),
            Self::SetSite { latitude_deg, longitude_deg, date } => {
                let parts = [
                    latitude_deg.map(|degrees| format!("the latitude to {degrees}")),
                    longitude_deg.map(|degrees| format!("the longitude to {degrees}")),
                    date.map(|date| format!("the start date to {date}")),
                ];
                write!(f, "set {}", parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
            }
            Self::Force { weather, area, blend, duration } => {
                write!(f, "/gm weather {}{}", id(weather), in_area(area))?;
                if *blend > Nanos::ZERO {
                    write!(f, ", over {} s", blend.seconds())?;
                }
                duration.map_or(Ok(()), |duration| write!(f, ", for {} s", duration.seconds()))
            }
            Self::Release { area } => write!(f, "/gm weather auto{}", in_area(area)),
            Self::JumpToDate { year, month, day } => write!(f, "/gm date {year}-{month:02}-{day:02}"),
            Self::JumpDays(days) => write!(f, "/gm date {days:+}"),
            Self::JumpToSeason(season) => write!(f, "/gm season {}", id(season)),
            Self::Strike(position) => write!(f, "strike lightning at {position}"),
            Self::JumpToUnixTime(unix) => write!(f, "set the Unix time to {}", unix.seconds()),
            Self::SetUtcOffset(None) => write!(f, "set the clock to solar time"),
            Self::SetUtcOffset(Some(offset)) => write!(f, "set the UTC offset to {offset}"),
            Self::SetRealTime(is_on) => write!(f, "switch real time {}", if *is_on { "on" } else { "off" }),
            Self::Reset => write!(f, "/gm reset"),
            Self::Status => write!(f, "/gm status"),
            Self::Help => write!(f, "/gm help"),
        }
    }
}
