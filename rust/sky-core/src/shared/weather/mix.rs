//! Several weather states at once, as during a blend or on an area's border.

use crate::base::names::{Index, WeatherIx};
use crate::world::weather::MAX_STATES;

/// A weight for each state. The weights add up to 1, or to 0 in a world without weather.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WeatherMix([f32; MAX_STATES]);

impl WeatherMix {
    /// No weather at all: every weight is 0.
    pub const NONE: Self = Self([0.0; MAX_STATES]);

    /// All the weight on one state, or with `None` on none.
    pub fn pure(weather: Option<WeatherIx>) -> Self {
        let mut mix = Self::NONE;
        if let Some(weather) = weather {
            mix.0[weather.index()] = 1.0;
        }
        mix
    }

    #[cfg(feature = "display")]
    pub(crate) fn lerp(mut self, other: Self, t: f32) -> Self {
        self.blend_toward(&other, t);
        self
    }

    /// The share of the mix that is this state, from 0 to 1.
    pub fn weight(&self, weather: WeatherIx) -> f32 {
        self.0[weather.index()]
    }

    /// The states that are present.
    pub fn iter(&self) -> impl Iterator<Item = (WeatherIx, f32)> {
        let present = self.0.iter().enumerate().filter(|&(_, &weight)| weight > 0.0);
        present.map(|(index, &weight)| (WeatherIx::new(index), weight))
    }

    pub(crate) fn blend_toward(&mut self, other: &Self, t: f32) {
        for (weight, other) in self.0.iter_mut().zip(other.0) {
            *weight = *weight * (1.0 - t) + other * t;
        }
    }

    /// Moves toward `target` until some weight has changed by `step`.
    #[cfg(feature = "display")]
    pub(crate) fn step_toward(&mut self, target: &Self, step: f32) {
        let gap = self.0.iter().zip(target.0).map(|(weight, target)| (weight - target).abs()).fold(0.0, f32::max);
        self.blend_toward(target, if gap <= step { 1.0 } else { step / gap });
    }
}
