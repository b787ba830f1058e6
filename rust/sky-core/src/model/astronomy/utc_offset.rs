//! How far a zone's clocks are ahead of Universal Time.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::base::names::quoted;
use crate::base::time::Nanos;

const MOST_MINUTES: i16 = 14 * 60;

/// From -14:00 to +14:00, in whole minutes. East of Greenwich is positive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UtcOffset {
    minutes: i16,
}

impl UtcOffset {
    /// Reads text that may be empty, which stands for local mean solar time.
    pub fn parse_optional(text: &str) -> Result<Option<Self>, BadUtcOffset> {
        (!text.trim().is_empty()).then(|| text.parse()).transpose()
    }

    /// Only a deserialised one can be out of range.
    pub(super) fn is_valid(self) -> bool {
        (-MOST_MINUTES..=MOST_MINUTES).contains(&self.minutes)
    }

    pub(super) fn span(self) -> Nanos {
        Nanos::from_millis(i64::from(self.minutes) * 60_000)
    }
}

/// Text that is not a [`UtcOffset`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is not a UTC offset; write it as +01:00, -8 or +5.5, up to 14 hours, or leave it empty for solar time", quoted(.typed))]
pub struct BadUtcOffset {
    /// The text as it was given.
    pub typed: String,
}

impl FromStr for UtcOffset {
    type Err = BadUtcOffset;

    /// Takes `+05:30`, `-8` and `5.5`, each also after `UTC` or `GMT`. Those words alone are an offset of 0.
    fn from_str(text: &str) -> Result<Self, BadUtcOffset> {
        let typed = text.to_uppercase().replace('−', "-").replace(' ', "");
        let number = ["UTC", "GMT"].iter().find_map(|zone| typed.strip_prefix(zone)).unwrap_or(&typed);
        let hours = match number.split_once(':') {
            _ if number.is_empty() && !typed.is_empty() => Some(0.0),
            Some((hours, minutes)) => {
                let minutes = minutes.parse::<u8>().ok().filter(|&count| count < 60 && minutes.len() == 2);
                let sign = if hours.starts_with('-') { -1.0 } else { 1.0 };
                let hours = hours.parse::<i8>().ok();
                hours.zip(minutes).map(|(hours, minutes)| f64::from(hours) + sign * f64::from(minutes) / 60.0)
            }
            None => number.parse::<f64>().ok().filter(|hours| hours.is_finite()),
        };
        let offset = hours.map(|hours| Self { minutes: (hours * 60.0).round() as i16 });
        offset.filter(|offset| offset.is_valid()).ok_or_else(|| BadUtcOffset { typed: text.to_owned() })
    }
}

impl fmt::Display for UtcOffset {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (sign, minutes) = (if self.minutes < 0 { '-' } else { '+' }, self.minutes.unsigned_abs());
        write!(f, "{sign}{:02}:{:02}", minutes / 60, minutes % 60)
    }
}
