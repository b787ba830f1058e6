//! Temperature, wind and what they mean for a town. Like the light level, a game may ignore them.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::base::compass::direction_from;
use crate::base::names::AreaIx;
use crate::shared::conditions::Conditions;
use crate::shared::weather::{GustNoise, Meander};

/// Heating and cooling start at the first temperature and are at full demand at the second, in °C.
const HEATING: (f32, f32) = (18.0, -10.0);
const COOLING: (f32, f32) = (22.0, 38.0);

/// What the temperature and the weather of an area ask of a town's roads and power.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Demand {
    /// In °C.
    pub temperature: f32,
    /// Multiplies the speed of traffic.
    pub traffic_speed: f32,
    /// From 0 at 18 °C and above to 1 at -10 °C.
    pub heating_demand: f32,
    /// From 0 at 22 °C and below to 1 at 38 °C.
    pub cooling_demand: f32,
}

impl Conditions<'_> {
    /// In °C, by latitude, season, hour, area and weather.
    pub fn temperature(&self, area: AreaIx) -> f32 {
        let now = self.rules.calendar.locate(self.state.site, self.moment());
        let fair = self.rules.day_temperatures(self.state.seed, area, &now).at(now.moment.time);
        self.rules.temperature_in(&self.timeline(area).mix_at(self.elapsed).0, fair)
    }

    /// The area's temperature, and the traffic, heating and cooling that follow from it and from the weather.
    pub fn demand(&self, area: AreaIx) -> Demand {
        let temperature = self.temperature(area);
        let between = |(none, full): (f32, f32)| ((temperature - none) / (full - none)).clamp(0.0, 1.0);
        Demand {
            temperature,
            traffic_speed: 1.0 + self.effect(area, |weather| weather.traffic_speed - 1.0),
            heating_demand: between(HEATING),
            cooling_demand: between(COOLING),
        }
    }

    /// The air's velocity in metres a second, with its gusts, in the compass frame.
    pub fn wind(&self, area: AreaIx) -> Vec3 {
        let gust = GustNoise::new(self.state.seed).at(self.elapsed);
        let (mix, _) = self.timeline(area).mix_at(self.elapsed);
        let gustiness = self.rules.effect(&mix, |weather| weather.gustiness);
        let speed = self.rules.effect(&mix, |weather| weather.wind_speed) * gust.speed_factor(gustiness);
        let meander = Meander::new(self.rules, self.state.seed, self.cloud_drift().metres_at(self.elapsed));
        -direction_from(0.0, self.rules.wind_from_deg + meander.turn_deg + gust.veer_deg(gustiness)) * speed
    }
}
