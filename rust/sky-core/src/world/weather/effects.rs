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
    pub coldest: f32,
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

impl WeatherEffects {
    /// Whether rain, snow or lightning comes out of its clouds.
    pub fn has_fall(&self) -> bool {
        self.rainfall + self.snowfall + self.strikes_per_minute > 0.0
    }

    /// In this weather, where it would otherwise be `fair_celsius`.
    pub fn temperature(&self, fair_celsius: f32) -> f32 {
        self.limited(fair_celsius + self.temperature_offset)
    }

    /// If the two limits cross, `warmest` holds.
    pub fn limited(&self, celsius: f32) -> f32 {
        celsius.max(self.coldest).min(self.warmest)
    }
}
