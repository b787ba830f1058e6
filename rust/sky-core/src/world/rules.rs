//! The half of a world that gameplay reads, and that peers must agree on.

use serde::Serialize;

use crate::base::names::{AreaIx, CurveIx, Index, Names, PhaseIx, WeatherIx};
use crate::base::time::{Nanos, TimeOfDay};
use crate::model::astronomy::Planet;
use crate::model::calendar::Calendar;
use crate::model::phase::Schedule;
use crate::model::sun_arc::SunArc;
use crate::world::weather::{Regime, WeatherEffects};
use crate::world::{DailyCurve, Temperatures};

/// A world's day, year, areas and weather, as gameplay reads them through [`Conditions`](crate::Conditions).
#[derive(Debug)]
pub struct Rules {
    /// The parts of the day, in the order of the file.
    pub phases: Names<PhaseIx>,
    /// In the byte order of the ids, so that the order of the file does not matter between peers.
    pub weather: Names<WeatherIx>,
    /// Starts with `""`, then runs in the byte order of the ids.
    pub areas: Names<AreaIx>,
    /// An authored world that names none has a bare one with Earth's sun.
    pub planet: Planet,
    pub(crate) day_length: Nanos,
    /// The time on day 0 at which the world starts.
    pub starts_at: TimeOfDay,
    /// The Unix time at which elapsed time is 0, in a world whose clock follows system time.
    pub(crate) unix_anchor: Option<Nanos>,
    pub(crate) schedule: Schedule,
    /// One for each phase of an authored world; none for a physical one.
    pub(crate) authored_light: Vec<PhaseLight>,
    pub(crate) night_phases: Vec<PhaseIx>,
    /// An authored world's sun, if it moves.
    pub(crate) sun_arc: Option<SunArc>,
    /// Turns day numbers into dates and seasons.
    pub calendar: Calendar,
    pub(crate) regimes: Vec<Regime>,
    /// For each area, its place in `regimes`.
    pub(crate) regime_by_area: Vec<u32>,
    /// The distinct slot lengths of the regimes that differ by season.
    pub(crate) seasonal_slot_lengths: Vec<Nanos>,
    /// One for each weather state.
    pub(crate) effects: Vec<WeatherEffects>,
    pub(crate) wind_from_deg: f32,
    pub(crate) temperatures: Temperatures,
    /// The ids of the game's own daily curves, for [`Rules::curve`].
    pub curve_names: Names<CurveIx>,
    pub(crate) curves: Vec<DailyCurve>,
}

/// Where gameplay takes the sun to be in one phase of an authored world, and how light that phase is.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct PhaseLight {
    pub sun_elevation_deg: f32,
    pub sun_azimuth_deg: f32,
    /// From 0 in the dark to 1 in full daylight.
    pub level: f32,
}

impl Rules {
    /// Whether the world counts `phase` as night. It may count several, or none.
    pub fn is_night(&self, phase: PhaseIx) -> bool {
        self.night_phases.contains(&phase)
    }

    /// Whether any weather state has lightning of its own. A command can strike in any world.
    pub fn has_lightning(&self) -> bool {
        self.effects.iter().any(|effects| effects.strikes_per_minute > 0.0)
    }

    pub(crate) fn regime(&self, area: AreaIx) -> &Regime {
        &self.regimes[self.regime_by_area[area.index()] as usize]
    }

    /// One of the daily curves. Panics if `curve` is from another world's longer list.
    pub fn curve(&self, curve: CurveIx) -> &DailyCurve {
        &self.curves[curve.index()]
    }
}
