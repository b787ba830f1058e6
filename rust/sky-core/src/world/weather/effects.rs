//! What each weather state means for gameplay.

use serde::Serialize;

/// A weather state's effect on gameplay.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct WeatherEffects {
    /// In metres a second.
    pub wind_speed: f32,
    pub gustiness: f32,
    /// In °C.
    pub temperature_offset: f32,
    pub warmest: f32,
    pub traffic_speed: f32,
    /// Multiplies the light level.
    pub light_scale: f32,
    /// The reciprocal of the visibility in metres, which blends as fog density does.
    pub obscurity: f32,
    /// From 0 to 1.
    pub rainfall: f32,
    pub snowfall: f32,
    pub strikes_per_minute: f32,
}
