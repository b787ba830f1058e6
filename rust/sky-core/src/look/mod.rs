//! How a world looks: the half that may differ between peers, and the [`Frame`] that it yields.

mod authored;
mod frame;
mod modulation;
mod particles;

use glam::Vec3;

use crate::time::Nanos;
pub use authored::PhaseLook;
pub use frame::{DepthFog, Fog, Frame, KeyLight, Scene, Sky, Trims};
pub use modulation::{Modulation, Mood, WeatherLook};
pub use particles::{Kind, MAX_KINDS, Particles, Precipitation, Quality};

#[derive(Debug)]
pub struct Look {
    /// One for each phase.
    pub(crate) phases: Vec<PhaseLook>,
    pub(crate) phase_blend: Nanos,
    /// One for each weather state.
    pub(crate) weather: Vec<WeatherLook>,
    /// One for each area.
    pub(crate) moods: Vec<Mood>,
    pub(crate) ambient_floor: f32,
    pub particles: Particles,
}

/// The direction to a source at this elevation and compass bearing. Y is up, north is -Z, east is +X.
pub fn direction_from(elevation_deg: f32, azimuth_deg: f32) -> Vec3 {
    let (sin_el, cos_el) = elevation_deg.to_radians().sin_cos();
    let (sin_az, cos_az) = azimuth_deg.to_radians().sin_cos();
    Vec3::new(sin_az * cos_el, sin_el, -cos_az * cos_el)
}
