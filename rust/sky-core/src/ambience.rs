//! Temperature, wind and what they mean for a town. Like the light level, a game may ignore them.

use std::f32::consts::TAU;

use glam::{FloatExt, Vec3};
use serde::{Deserialize, Serialize};

use crate::conditions::Conditions;
use crate::curve::smoothstep;
use crate::look::direction_from;
use crate::names::{AreaIx, Index};
use crate::time::{Nanos, TimeOfDay};
use crate::weather::slot_hash;

const WARMEST_HOUR: f32 = 15.0;
/// Heating and cooling start at the first temperature and are at full demand at the second, in °C.
const HEATING: (f32, f32) = (18.0, -10.0);
const COOLING: (f32, f32) = (22.0, 38.0);
/// Gusts are two waves of noise, with knots this far apart.
const GUSTS: [(Nanos, f32); 2] = [(Nanos::from_millis(7000), 0.65), (Nanos::from_millis(1700), 0.35)];
/// How far the wind veers at a gustiness of 1.
const VEER_DEG: f32 = 40.0;

/// In °C.
#[derive(Debug, Serialize)]
pub(crate) struct Temperatures {
    /// The mean at the middle of each season.
    pub by_season: Vec<f32>,
    /// From the coldest hour to the warmest.
    pub daily_swing: f32,
    pub offset_by_area: Vec<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Demand {
    /// In °C.
    pub temperature: f32,
    /// Multiplies the speed of traffic.
    pub traffic_speed: f32,
    /// From 0 to 1.
    pub heating_demand: f32,
    pub cooling_demand: f32,
}

/// A value through the day: straight lines between its points, and on round through midnight.
#[derive(Debug, Serialize)]
pub struct DailyCurve(Vec<(TimeOfDay, f64)>);

impl DailyCurve {
    /// `points` must be in order of time. With none, the curve is 0.
    pub(crate) fn new(points: Vec<(TimeOfDay, f64)>) -> Self {
        Self(points)
    }

    pub fn at(&self, time: TimeOfDay) -> f64 {
        let (points, next) = (&self.0, self.0.partition_point(|&(at, _)| at <= time));
        let (Some(&(from, start)), Some(&(to, end))) =
            (points[..next].last().or(points.last()), points.get(next).or(points.first()))
        else {
            return 0.0;
        };
        let since = |time: TimeOfDay| TimeOfDay::wrapping(time.nanos() - from.nanos()).nanos();
        let length = if since(to) == 0 { TimeOfDay::DAY } else { since(to) };
        start + (end - start) * since(time) as f64 / length as f64
    }
}

impl Conditions<'_> {
    /// In °C, by season, hour, area and weather.
    pub fn temperature(&self, area: AreaIx) -> f32 {
        let (temperatures, blend) = (&self.rules.temperatures, self.season_blend());
        let mean =
            temperatures.by_season[blend.from.index()].lerp(temperatures.by_season[blend.to.index()], blend.amount);
        let of_day =
            ((self.moment().time.hours() as f32 - WARMEST_HOUR) / 24.0 * TAU).cos() * temperatures.daily_swing / 2.0;
        let fair = mean + of_day + temperatures.offset_by_area[area.index()];
        fair + self.effect(area, |weather| (fair + weather.temperature_offset).min(weather.warmest) - fair)
    }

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
        let noise = |stream: &str| -> f32 {
            let wave = |&(spacing, strength): &(Nanos, f32)| {
                let knot = self.elapsed.0.div_euclid(spacing.0) as i64;
                let [from, to] = [knot, knot + 1].map(|knot| {
                    slot_hash(self.state.seed ^ spacing.0 as i64, stream, knot) as i64 as f32 / i64::MAX as f32
                });
                from.lerp(
                    to,
                    smoothstep(0.0, 1.0, Nanos(self.elapsed.0.rem_euclid(spacing.0)).progress_through(spacing)),
                ) * strength
            };
            GUSTS.iter().map(wave).sum()
        };
        let gustiness = self.effect(area, |weather| weather.gustiness);
        // No area's id has a space, so these streams are no area's weather.
        let speed = self.effect(area, |weather| weather.wind_speed) * (1.0 + gustiness * noise("gust speed"));
        -direction_from(0.0, self.rules.wind_from_deg + VEER_DEG * gustiness * noise("gust veer")) * speed
    }
}
