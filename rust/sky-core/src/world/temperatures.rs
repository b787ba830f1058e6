//! How warm a world is, before its weather.

use serde::Serialize;

/// In °C.
#[derive(Debug, Serialize)]
pub(crate) struct Temperatures {
    /// The mean at the middle of each season.
    pub by_season: Vec<f32>,
    /// From the coldest hour to the warmest.
    pub daily_swing: f32,
    pub offset_by_area: Vec<f32>,
}
