//! How a world looks: the half that may differ between peers, and the [`Frame`] that it yields.

mod arc;
mod authored;
mod bodies;
pub mod bolt;
mod frame;
mod modulation;
mod particles;
mod physical;
mod sky;
mod spectacle;
mod surfaces;
mod texels;

pub(crate) use arc::SunArc;
pub use authored::PhaseLook;
pub(crate) use authored::{Daybreak, NIGHT_SUN_DEG, swing};
pub use bodies::Backdrop;
pub use frame::{DepthFog, Fog, Frame, Hour, KeyLight, Scene, Surroundings, Trims};
use glam::Vec3;
pub(crate) use modulation::mean;
pub use modulation::{Modulation, Mood, WeatherLook};
pub use particles::{Kind, MAX_KINDS, Matter, Particles, Precipitation, Quality};
pub use sky::{Clouds, Glow, MAX_DRAWN_MOONS, MoonDisc, Sky, Stars};
pub use spectacle::{Aurora, Flash, Mist};
pub use surfaces::{SHADER_GLOBALS, Surfaces, Telegraph, shadow_drift};
pub use texels::TEXELS;

#[derive(Debug)]
pub struct Look {
    /// One for each phase of an authored world; none for a physical one.
    pub(crate) phases: Vec<PhaseLook>,
    /// For an authored world whose sun is never low in a phase named `dawn`, and has no arc.
    pub(crate) daybreak: Option<Daybreak>,
    /// One for each weather state.
    pub(crate) weather: Vec<WeatherLook>,
    /// The states in the order of the file, for menus.
    pub weather_order: Vec<crate::names::WeatherIx>,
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
    pub(crate) low_sun: crate::color::Grade,
    /// For each phase, whether lanterns are lit.
    pub(crate) lanterns: Vec<bool>,
    /// One for each season.
    pub(crate) ground_cover: Vec<crate::color::Grade>,
    pub(crate) terminator_softness: f32,
    pub(crate) rainbow: f32,
    pub(crate) downwind: Vec3,
    pub(crate) aurora: Option<Aurora>,
    /// One for each area.
    pub(crate) beds: Vec<crate::sound::Beds>,
    pub(crate) review: crate::review::Review,
    pub telegraph: Telegraph,
    /// Whether the budget has a draw call for lightning.
    pub has_bolts: bool,
    pub has_clouds: bool,
    pub backdrop: Backdrop,
    pub particles: Particles,
}

impl Look {
    /// Whether anything in its sky moves with the wind.
    pub fn drifts(&self) -> bool {
        self.has_clouds || self.aurora.is_some()
    }

    pub fn has_mist(&self) -> bool {
        self.moods.iter().any(|mood| mood.mist > 0.0)
    }

    pub fn is_authored(&self) -> bool {
        !self.phases.is_empty()
    }
}

/// The direction to a source at this elevation and compass bearing. Y is up, north is -Z, east is +X.
pub fn direction_from(elevation_deg: f32, azimuth_deg: f32) -> Vec3 {
    let (sin_el, cos_el) = elevation_deg.to_radians().sin_cos();
    let (sin_az, cos_az) = azimuth_deg.to_radians().sin_cos();
    Vec3::new(sin_az * cos_el, sin_el, -cos_az * cos_el)
}
