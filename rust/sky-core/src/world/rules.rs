//! The half of a world that gameplay reads, and that peers must agree on.

use crate::astronomy::Planet;
use crate::light::WeatherEffects;
use crate::names::{AreaIx, Index, Names, PhaseIx, WeatherIx};
use crate::phase::Schedule;
use crate::time::{Nanos, TimeOfDay};
use crate::weather::Odds;

#[derive(Debug)]
pub struct Rules {
    pub phases: Names<PhaseIx>,
    /// In the byte order of the ids, so that the order of the file does not matter between peers.
    pub weather: Names<WeatherIx>,
    /// Starts with `""`, then runs in the byte order of the ids.
    pub areas: Names<AreaIx>,
    /// An authored world that names none has a bare one with Earth's sun.
    pub planet: Planet,
    pub(crate) day_length: Nanos,
    pub(crate) starts_at: TimeOfDay,
    /// The Unix time at which elapsed time is 0, in a world whose clock follows system time.
    pub(crate) unix_anchor: Option<Nanos>,
    pub(crate) schedule: Schedule,
    /// In an authored world, the sun's elevation and azimuth in degrees, and the light level, in each phase.
    pub(crate) authored_light: Vec<[f32; 3]>,
    pub(crate) night_phases: Vec<PhaseIx>,
    pub(crate) slot_length: Nanos,
    /// At most half a slot.
    pub(crate) weather_blend: Nanos,
    /// One for each area.
    pub(crate) odds: Vec<Odds>,
    /// One for each weather state.
    pub(crate) effects: Vec<WeatherEffects>,
}

impl Rules {
    pub fn is_night(&self, phase: PhaseIx) -> bool {
        self.night_phases.contains(&phase)
    }

    pub fn odds(&self, area: AreaIx) -> &Odds {
        &self.odds[area.index()]
    }
}
