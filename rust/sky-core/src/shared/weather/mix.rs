//! Several weather states at once, as during a blend or on an area's border.

use crate::base::names::{Index, WeatherIx};
use crate::world::Rules;
use crate::world::weather::{MAX_STATES, StateSet, WeatherEffects};

/// The share of a change that the clouds take to close. Nothing falls until they have.
const CLOSING_SHARE: f32 = 0.5;

/// A weight for each state. The weights add up to 1, or to 0 in a world without weather.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WeatherMix {
    weights: [f32; MAX_STATES],
    /// Those whose weight is above 0, which are seldom more than two.
    present: StateSet,
}

impl WeatherMix {
    /// No weather at all: every weight is 0.
    pub const NONE: Self = Self { weights: [0.0; MAX_STATES], present: StateSet::EMPTY };

    /// All the weight on one state, or with `None` on none.
    pub fn pure(weather: Option<WeatherIx>) -> Self {
        let mut mix = Self::NONE;
        if let Some(weather) = weather {
            mix.weights[weather.index()] = 1.0;
            mix.present = StateSet::of(weather);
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
        self.weights[weather.index()]
    }

    /// The states that are present.
    pub fn iter(&self) -> impl Iterator<Item = (WeatherIx, f32)> {
        self.present.iter().map(|state| (state, self.weight(state)))
    }

    pub(crate) fn blend_toward(&mut self, other: &Self, t: f32) {
        let either = self.present.with(other.present).iter();
        for state in either.clone() {
            self.weights[state.index()] = self.weight(state) * (1.0 - t) + other.weight(state) * t;
        }
        self.present = either.filter(|&state| self.weight(state) > 0.0).collect();
    }

    /// Moves toward `target` until some weight has changed by `step`.
    #[cfg(feature = "display")]
    pub(crate) fn step_toward(&mut self, target: &Self, step: f32) {
        let gap = self
            .present
            .with(target.present)
            .iter()
            .map(|state| (self.weight(state) - target.weight(state)).abs())
            .fold(0.0, f32::max);
        self.blend_toward(target, if gap <= step { 1.0 } else { step / gap });
    }
}

/// How far a mix is from dry weather to weather in which something falls, in its two stages.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Onset {
    /// The weight of the states in which something falls.
    wet: f32,
}

impl Onset {
    /// What those states' rain, snow and lightning are multiplied by: 0 until the clouds have closed.
    pub fn fall_scale(self) -> f32 {
        if self.wet > CLOSING_SHARE { (self.wet - CLOSING_SHARE) / (1.0 - CLOSING_SHARE) / self.wet } else { 0.0 }
    }

    /// What a state's weight is multiplied by for the clouds, which run ahead of what falls.
    #[cfg(feature = "display")]
    pub fn cloud_scale(self, has_fall: bool) -> f32 {
        let closed = (self.wet / CLOSING_SHARE).min(1.0);
        let (share, weight) = if has_fall { (closed, self.wet) } else { (1.0 - closed, 1.0 - self.wet) };
        if share > 0.0 { share / weight } else { 0.0 }
    }
}

impl Rules {
    /// The weighted sum of one effect over a mix of weather.
    pub(crate) fn effect(&self, mix: &WeatherMix, effect: impl Fn(&WeatherEffects) -> f32) -> f32 {
        mix.iter().map(|(state, weight)| effect(&self.effects[state.index()]) * weight).sum()
    }

    pub(crate) fn onset(&self, mix: &WeatherMix) -> Onset {
        Onset { wet: self.effect(mix, |it| it.has_fall().into()) }
    }

    /// Like [`Rules::effect`], for rain, snow and lightning, which wait for the clouds to close.
    pub(crate) fn fall(&self, mix: &WeatherMix, effect: impl Fn(&WeatherEffects) -> f32) -> f32 {
        let unstaged = self.effect(mix, effect);
        if unstaged > 0.0 { unstaged * self.onset(mix).fall_scale() } else { 0.0 }
    }

    /// In °C, where it would be `fair_celsius` but for the weather. A state's limits hold before anything falls.
    pub(crate) fn temperature_in(&self, mix: &WeatherMix, fair_celsius: f32) -> f32 {
        if mix.present.is_empty() {
            return fair_celsius;
        }
        let mean = self.effect(mix, |it| it.temperature(fair_celsius));
        mix.iter().fold(mean, |celsius, (state, weight)| {
            let limited = self.effects[state.index()].limited(celsius);
            limited + (celsius - limited) * (1.0 - weight / CLOSING_SHARE).max(0.0)
        })
    }
}
