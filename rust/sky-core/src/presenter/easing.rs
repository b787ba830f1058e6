//! The weather on screen, which follows the shared weather at a pace that the eye can bear.

use arrayvec::ArrayVec;

use super::View;
use crate::areas::{AreaMix, MAX_BLENDED};
use crate::conditions::Conditions;
use crate::names::AreaIx;
use crate::time::Nanos;
use crate::weather::WeatherMix;

/// The least real time that a change takes, unless it is a cut.
const EASE_SECONDS: f32 = 5.0;

#[derive(Debug)]
pub(super) struct ShownWeather {
    /// Each area is eased apart, so that crossing a border or a camera cut is not slowed.
    areas: ArrayVec<(AreaIx, WeatherMix), MAX_BLENDED>,
    mix: WeatherMix,
    easing: bool,
    steady_until: Option<Nanos>,
}

impl Default for ShownWeather {
    fn default() -> Self {
        Self { areas: ArrayVec::new(), mix: WeatherMix::NONE, easing: false, steady_until: None }
    }
}

impl ShownWeather {
    pub fn mix(&self) -> &WeatherMix {
        &self.mix
    }

    /// Whether it trails the shared weather.
    pub fn is_easing(&self) -> bool {
        self.easing
    }

    /// Makes the next update look again, and with `at_once` show what it finds without easing.
    pub fn invalidate(&mut self, at_once: bool) {
        self.steady_until = None;
        if at_once {
            self.areas.clear();
        }
    }

    pub fn update(&mut self, conditions: &Conditions, areas: &AreaMix, view: &View, real_seconds: f32) {
        if !self.easing && self.steady_until.is_some_and(|until| conditions.elapsed < until) {
            return;
        }
        self.areas.retain(|(area, _)| areas.weights.iter().any(|(shown, _)| shown == area));
        self.easing = false;
        let mut steady_until = Nanos::NEVER;
        self.mix = WeatherMix::mean(areas.weights.iter().map(|&(area, weight)| {
            let (target, until) = view.weather_in(conditions, area);
            let index = self.areas.iter().position(|(known, _)| *known == area).unwrap_or_else(|| {
                self.areas.push((area, target));
                self.areas.len() - 1
            });
            let shown = &mut self.areas[index].1;
            shown.step_toward(&target, real_seconds / EASE_SECONDS);
            self.easing |= *shown != target;
            steady_until = steady_until.min(until);
            (*shown, weight)
        }));
        self.steady_until = Some(steady_until);
    }
}
