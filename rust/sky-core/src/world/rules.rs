//! The half of a world that gameplay reads, and that peers must agree on.

use serde::Serialize;

use crate::names::{AreaIx, Index, Names, PhaseIx, WeatherIx};
use crate::phase::Timetable;
use crate::time::{Nanos, TimeOfDay};
use crate::weather::Odds;

#[derive(Debug, Serialize)]
pub struct Rules {
    pub phases: Names<PhaseIx>,
    pub weather: Names<WeatherIx>,
    /// Starts with `""`, then runs in the byte order of the ids.
    pub areas: Names<AreaIx>,
    pub(crate) day_length: Nanos,
    pub(crate) starts_at: TimeOfDay,
    pub(crate) timetable: Timetable,
    pub(crate) night_phases: Vec<PhaseIx>,
    pub(crate) slot_length: Nanos,
    /// At most half a slot.
    pub(crate) weather_blend: Nanos,
    /// One for each area.
    pub(crate) odds: Vec<Odds>,
}

impl Rules {
    pub fn is_night(&self, phase: PhaseIx) -> bool {
        self.night_phases.contains(&phase)
    }

    pub fn odds(&self, area: AreaIx) -> &Odds {
        &self.odds[area.index()]
    }
}
