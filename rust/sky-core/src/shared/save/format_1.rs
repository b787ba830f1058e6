//! The first format of a save. Players' saves hold it, so it may never change: add a format instead.
//!
//! Every number is text, so that it survives a trip through a JSON library that knows only floats.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use siphasher::sip::SipHasher24;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Text<T>(pub T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Text<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Self).map_err(serde::de::Error::custom)
    }
}

/// Times are in nanoseconds.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub(super) struct Save {
    pub seed: Text<i64>,
    pub elapsed: Text<i128>,
    /// The day clock, and the game time that schedules count, in days of `day_length`.
    pub day_clock: Text<i128>,
    pub tally: Text<i128>,
    pub day_length: Text<i128>,
    /// Whether that length replaced the world's.
    pub own_day_length: bool,
    pub speed: Text<f64>,
    pub paused: bool,
    pub follows_unix: bool,
    pub latitude: Text<f64>,
    pub longitude: Text<f64>,
    pub date: String,
    /// Where the clouds were, in metres, at an elapsed time.
    pub clouds: (Text<i128>, Text<f64>),
    /// By area, with `""` for the forces on all of them.
    pub forces: BTreeMap<String, Vec<Force>>,
    /// The start of each recent slot that began in another season than the clock now gives, and that season.
    /// It is only read: format 3 keeps how the clock was set instead.
    pub slot_seasons: Vec<(Text<i128>, String)>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Force {
    pub at: Text<i128>,
    /// `auto` is a release.
    pub weather: String,
    pub blend: Text<i128>,
    pub until: Option<Text<i128>>,
}

impl Save {
    /// Of what it says, not of how it is laid out.
    pub fn checksum(&self) -> String {
        let json = serde_json::to_vec(self).expect("a save has a JSON form");
        format!("{:016x}", SipHasher24::new().hash(&json))
    }
}
