//! How a world's temperatures and odds differ from the equator to the poles.

use glam::FloatExt;
use serde::Serialize;

use crate::base::names::{Index, SeasonIx, WeatherIx};

/// The climate at one latitude, north or south.
#[derive(Debug, Serialize)]
pub(crate) struct Zone {
    pub latitude_deg: f32,
    /// The mean of the year, in °C.
    pub temperature: f32,
    /// From the middle of winter to the middle of summer, in °C.
    pub yearly_swing: f32,
    /// How far a warm or a cold spell goes from the mean, in °C.
    pub spells: f32,
    /// For each season, what each state's weight is multiplied by.
    pub weight_scales: Vec<Vec<f32>>,
}

/// From the equator to the pole. Empty in a world that is the same everywhere.
#[derive(Debug, Serialize)]
pub(crate) struct Latitudes(pub Vec<Zone>);

impl Latitudes {
    pub fn at(&self, latitude_deg: f64) -> Option<Place<'_>> {
        let latitude_deg = latitude_deg.abs() as f32;
        let next = self.0.partition_point(|zone| zone.latitude_deg <= latitude_deg);
        let from = self.0.get(next.saturating_sub(1))?;
        let to = self.0.get(next).unwrap_or(from);
        let width = to.latitude_deg - from.latitude_deg;
        Some(Place { from, to, amount: if width > 0.0 { (latitude_deg - from.latitude_deg) / width } else { 0.0 } })
    }
}

/// A latitude between two zones.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    from: &'a Zone,
    to: &'a Zone,
    amount: f32,
}

impl<'a> Place<'a> {
    pub fn temperature(self) -> f32 {
        self.from.temperature.lerp(self.to.temperature, self.amount)
    }

    pub fn yearly_swing(self) -> f32 {
        self.from.yearly_swing.lerp(self.to.yearly_swing, self.amount)
    }

    pub fn spells(self) -> f32 {
        self.from.spells.lerp(self.to.spells, self.amount)
    }

    /// Gives what a state's weight is multiplied by in this season.
    pub fn weight_scales(self, season: SeasonIx) -> impl Fn(WeatherIx) -> f32 + use<'a> {
        let [from, to] = [self.from, self.to].map(|zone| &zone.weight_scales[season.index()][..]);
        move |state| from[state.index()].lerp(to[state.index()], self.amount)
    }
}
