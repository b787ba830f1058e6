//! How a world looks and sounds: the half that may differ between peers.

mod backdrop;
mod modulation;
mod particles;
mod phases;
mod sound;
mod telegraph;

pub use backdrop::{Aurora, Backdrop};
use glam::Vec3;
pub(crate) use modulation::{GroundCover, Modulation, Mood, WeatherLook};
pub use particles::{Kind, MAX_KINDS, Matter, Particles, Quality};
#[cfg(feature = "display")]
pub(crate) use phases::mist_under_sun;
pub(crate) use phases::{Daybreak, NIGHT_SUN_DEG, PhaseLook};
pub(crate) use sound::Beds;
pub use telegraph::Telegraph;

use super::review::Review;
use crate::base::color::Grade;
use crate::base::names::WeatherIx;

/// All of a world that only a display reads: colours, clouds, particles and sounds.
#[derive(Debug)]
#[cfg_attr(
    not(feature = "display"),
    expect(dead_code, reason = "a server checks the look, but only the view reads it")
)]
pub struct Look {
    /// One for each phase of an authored world; none for a physical one.
    pub(crate) phases: Vec<PhaseLook>,
    /// For an authored world whose sun is never low in a phase named `dawn`, and has no arc.
    pub(crate) daybreak: Option<Daybreak>,
    /// One for each weather state.
    pub(crate) weather: Vec<WeatherLook>,
    /// The states in the order of the file, for menus.
    pub weather_order: Vec<WeatherIx>,
    /// For a world without weather.
    pub(crate) fair_weather: Modulation,
    /// One for each area.
    pub(crate) moods: Vec<Mood>,
    pub(crate) ambient_floor: f32,
    /// A physical world's, in clear weather.
    pub(crate) fog_density: f32,
    /// How far a physical sky is lifted against sunlit ground, as a photograph's tone curve does.
    pub(crate) sky_brightness: f32,
    /// What a low sun on an arc is tinted toward.
    pub(crate) low_sun: Grade,
    /// For each phase, whether lanterns are lit.
    pub(crate) lanterns: Vec<bool>,
    /// One for each season.
    pub(crate) ground_cover: Vec<GroundCover>,
    pub(crate) terminator_softness: f32,
    pub(crate) rainbow: f32,
    pub(crate) downwind: Vec3,
    pub(crate) aurora: Option<Aurora>,
    /// One for each area.
    pub(crate) beds: Vec<Beds>,
    pub(crate) review: Review,
    /// The colours of ground marks.
    pub telegraph: Telegraph,
    /// Whether the budget has a draw call for lightning.
    pub has_bolts: bool,
    /// Whether the sky draws any clouds, in any weather.
    pub has_clouds: bool,
    /// How the sun, the moons and the stars are drawn.
    pub backdrop: Backdrop,
    /// The kinds of weather particle, and their budget.
    pub particles: Particles,
}

impl Look {
    /// Whether anything in its sky moves with the wind.
    pub fn drifts(&self) -> bool {
        self.has_clouds || self.aurora.is_some()
    }

    /// Whether any area has dawn mist.
    pub fn has_mist(&self) -> bool {
        self.moods.iter().any(|mood| mood.mist > 0.0)
    }

    /// Whether its light comes from a table of phases, rather than from a planet's air.
    pub fn is_authored(&self) -> bool {
        !self.phases.is_empty()
    }
}
