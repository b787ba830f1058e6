//! The weather on screen, which follows the shared weather but takes at least five real seconds to change.

use super::View;
use super::per_area::PerArea;
use crate::base::time::Nanos;
use crate::shared::conditions::Conditions;
use crate::shared::weather::WeatherMix;
use crate::view::areas::AreaMix;
use crate::view::frame::mean;

/// The least real time that a change takes, unless it is a cut.
const EASE_SECONDS: f32 = 5.0;

#[derive(Debug)]
pub(super) struct ShownWeather {
    /// Each area is eased apart, so that crossing a border or a camera cut is not slowed.
    areas: PerArea<WeatherMix>,
    mix: WeatherMix,
    easing: bool,
    steady_until: Option<Nanos>,
}

impl Default for ShownWeather {
    fn default() -> Self {
        Self { areas: PerArea::default(), mix: WeatherMix::NONE, easing: false, steady_until: None }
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

    /// Makes the next update read the shared weather again.
    pub fn invalidate(&mut self) {
        self.steady_until = None;
    }

    /// Makes the next update show the shared weather as it is.
    pub fn skip_easing(&mut self) {
        self.invalidate();
        self.areas = PerArea::default();
    }

    pub fn update(&mut self, conditions: &Conditions, areas: &AreaMix, view: &View, real_seconds: f32) {
        if !self.easing && self.steady_until.is_some_and(|until| conditions.elapsed < until) {
            return;
        }
        self.areas.retain(areas);
        self.easing = false;
        let mut steady_until = Nanos::NEVER;
        let mixes = areas.weights.iter().map(|&(area, weight)| {
            let (target, until) = view.weather_in(conditions, area);
            let shown = self.areas.get_or(area, || target);
            shown.step_toward(&target, real_seconds / EASE_SECONDS);
            self.easing |= *shown != target;
            steady_until = steady_until.min(until);
            (*shown, weight)
        });
        self.mix = mean(WeatherMix::NONE, mixes, WeatherMix::lerp);
        self.steady_until = Some(steady_until);
    }
}
