//! The half of a world that gameplay reads, and that peers must agree on.

use serde::Serialize;

use crate::base::day::Day;
use crate::base::names::{AreaIx, CurveIx, Index, Names, PhaseIx, WeatherIx};
use crate::base::time::{Nanos, TimeOfDay};
use crate::model::astronomy::Planet;
use crate::model::calendar::Calendar;
use crate::model::phase::Schedule;
use crate::model::sun_arc::SunArc;
use crate::world::weather::{Memory, Regime, Requirement, Streams, WeatherEffects};
use crate::world::{DailyCurve, Latitudes};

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
    pub(crate) day: Day,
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
    pub(crate) by_area: Vec<AreaRules>,
    /// The distinct slot lengths of the regimes whose picks or snow depend on the date, the hour or the place.
    pub(crate) dated_slot_lengths: Vec<Nanos>,
    pub(crate) memory: Option<Memory>,
    /// One for each weather state, or none if no state has any.
    pub(crate) requirements: Vec<Requirement>,
    /// Every state, in a world with memory or requirements. Otherwise none.
    pub(crate) calm_to_stormy: Vec<WeatherIx>,
    pub(crate) latitudes: Latitudes,
    /// One for each weather state.
    pub(crate) effects: Vec<WeatherEffects>,
    pub(crate) wind_from_deg: f32,
    /// The tangent of the furthest that the wind turns from there.
    pub(crate) steepest_meander: f64,
    /// Where each season starts and ends in the sun's year, in turns from the middle of spring.
    pub(crate) season_turns: Vec<[f32; 2]>,
    /// The ids of the game's own daily curves, for [`Rules::curve`].
    pub curve_names: Names<CurveIx>,
    pub(crate) curves: Vec<DailyCurve>,
}

/// What is an area's own.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct AreaRules {
    /// Its place in [`Rules::regimes`].
    pub regime: u32,
    /// In °C.
    pub temperature_offset: f32,
    pub streams: Streams,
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

    /// Whether snow settles in any weather state.
    pub(crate) fn has_snow(&self) -> bool {
        self.effects.iter().any(|effects| effects.snowfall > 0.0)
    }

    pub(crate) fn regime(&self, area: AreaIx) -> &Regime {
        &self.regimes[self.by_area[area.index()].regime as usize]
    }

    /// One of the daily curves. Panics if `curve` is from another world's longer list.
    pub fn curve(&self, curve: CurveIx) -> &DailyCurve {
        &self.curves[curve.index()]
    }
}
