//! When automatic weather may pick a state.

use serde::Serialize;

use crate::base::names::WeatherIx;
use crate::base::time::TimeOfDay;

/// One entry of the file's `weatherChange.conditions`.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Requirement {
    /// From the first up to the second, which may be on the next day.
    pub hours: Option<[TimeOfDay; 2]>,
    /// In °C.
    pub coldest: Option<f32>,
    pub warmest: Option<f32>,
    /// What is picked in its place when it cannot be.
    pub otherwise: Option<WeatherIx>,
}

impl Requirement {
    pub fn allows_time(&self, time: TimeOfDay) -> bool {
        self.hours.is_none_or(
            |[from, until]| {
                if from < until { from <= time && time < until } else { from <= time || time < until }
            },
        )
    }

    pub fn limits_temperature(&self) -> bool {
        self.coldest.is_some() || self.warmest.is_some()
    }

    /// Whether `lowest` is warm enough and `highest` is cold enough.
    pub fn allows_temperatures(&self, [lowest, highest]: [f32; 2]) -> bool {
        self.coldest.is_none_or(|limit| lowest >= limit) && self.warmest.is_none_or(|limit| highest <= limit)
    }
}
