//! The second format of a save: the first, and beside it the schedules that its clock does not account for.
//! Players' saves hold it, so it may never change: add a format instead.

use serde::{Deserialize, Serialize};
use siphasher::sip::SipHasher24;

use super::format_1::{Save, Text};

/// Times are in game nanoseconds.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub(super) struct Schedule {
    pub name: String,
    pub when: When,
    /// Its time of day, or its period.
    pub time: Text<i128>,
    pub next_due: Text<i128>,
    pub owed: Text<i64>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum When {
    Daily,
    Every,
}

/// Of what they say, not of how they are laid out.
pub(super) fn checksum(state: &Save, schedules: &[Schedule]) -> String {
    let json = serde_json::to_vec(&(state, schedules)).expect("a save has a JSON form");
    format!("{:016x}", SipHasher24::new().hash(&json))
}
