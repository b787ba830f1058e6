//! The third format of a save: the second, and beside it what else there is to say of the clock.
//! Players' saves hold it, so it may never change: add a format instead.

use serde::{Deserialize, Serialize};
use siphasher::sip::SipHasher24;

use super::format_1::{Save, Text};
use super::format_2::Schedule;

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub(super) struct Clock {
    /// The day by which the state's `dayClock` is read: its nanoseconds, and the night's share of them in millionths.
    pub day_length: Text<i128>,
    pub night_share: Text<u32>,
    /// The game time that schedules count, in game nanoseconds. It replaces the state's `tally`.
    pub game_time: Text<i128>,
    pub real_time: bool,
    /// Empty is solar time.
    pub utc_offset: String,
    /// How the clock was set before each recent jump, oldest first. It replaces the state's `slotSeasons`.
    pub past: Vec<PastSetting>,
}

/// Times are in nanoseconds.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub(super) struct PastSetting {
    pub until: Text<i128>,
    pub day_offset: Text<i128>,
    pub day_length: Text<i128>,
    pub night_share: Text<u32>,
    pub latitude: Text<f64>,
    pub longitude: Text<f64>,
    pub date: String,
    pub utc_offset: String,
}

/// Of what they say, not of how they are laid out.
pub(super) fn checksum(state: &Save, schedules: &[Schedule], clock: &Clock) -> String {
    let json = serde_json::to_vec(&(state, schedules, clock)).expect("a save has a JSON form");
    format!("{:016x}", SipHasher24::new().hash(&json))
}
