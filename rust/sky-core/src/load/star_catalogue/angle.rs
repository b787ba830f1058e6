//! Angles and their units, as catalogues write them.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    Hours,
    Degrees,
    Radians,
}

impl Unit {
    /// From a row of units, or from the end of a column's title.
    pub fn named(name: &str) -> Option<Self> {
        let letters: String = name.chars().filter(|c| c.is_alphabetic() || *c == '°').collect();
        match letters.to_lowercase().as_str() {
            "h" | "hr" | "hrs" | "hour" | "hours" | "hm" | "hms" | "hhmmss" => Some(Self::Hours),
            "°" | "d" | "deg" | "degs" | "degree" | "degrees" | "dm" | "dms" | "ddmmss" => Some(Self::Degrees),
            "rad" | "radian" | "radians" => Some(Self::Radians),
            _ => None,
        }
    }

    /// How many degrees one of it is.
    pub fn degrees(self) -> f64 {
        match self {
            Self::Hours => 15.0,
            Self::Degrees => 1.0,
            Self::Radians => 1_f64.to_degrees(),
        }
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Hours => "hours",
            Self::Degrees => "degrees",
            Self::Radians => "radians",
        })
    }
}

pub struct Angle {
    pub value: f64,
    /// If the text itself gives one, as `6h45m` does.
    pub unit: Option<Unit>,
    pub is_sexagesimal: bool,
}

impl Angle {
    /// Reads `10.5`, `00 42 00.0`, `+20:15`, `6h45m09s` or `-16° 42′ 58″`.
    pub fn parse(text: &str) -> Option<Self> {
        if let Some(value) = decimal(text) {
            return Some(Self { value, unit: None, is_sexagesimal: false });
        }
        // The sign is taken first, as the whole degrees of -00 30 00 cannot hold it.
        let (sign, mut rest) = match text.strip_prefix(['-', '−']) {
            Some(rest) => (-1.0, rest.trim_start()),
            None => (1.0, text.strip_prefix('+').unwrap_or(text).trim_start()),
        };
        let mut angle = Self { value: 0.0, unit: None, is_sexagesimal: false };
        for (parts_in_whole, marks) in [(1.0, ":hHd°"), (60.0, ":mM'′’"), (3600.0, "sS\"″”")] {
            let after = rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.' || c == ',');
            let part = decimal(&rest[..rest.len() - after.len()])?;
            rest = after.trim_start().strip_prefix(|c| marks.contains(c)).unwrap_or(after).trim_start();
            angle.is_sexagesimal = parts_in_whole > 1.0;
            // Seconds that were rounded up are printed as 60.
            if angle.is_sexagesimal && part > 60.0 || part.fract() != 0.0 && !rest.is_empty() {
                return None;
            }
            if !angle.is_sexagesimal {
                angle.unit = Unit::named(&after[..after.len() - rest.len()]);
            }
            angle.value += sign * part / parts_in_whole;
            if rest.is_empty() {
                return Some(angle);
            }
        }
        None
    }
}

/// No value of a star reaches a thousand, so a comma can only be a decimal one.
pub fn decimal(text: &str) -> Option<f64> {
    text.replace(',', ".").replace('−', "-").parse().ok()
}
