//! How warm a world is, before its weather.

use std::f32::consts::TAU;

use glam::FloatExt;
use serde::Serialize;

use super::Rules;
use super::latitudes::Place;
use crate::base::names::{AreaIx, Index, SeasonIx};
use crate::base::noise::{Noise, Position, signed_share};
use crate::base::portable::Portable;
use crate::base::time::{Moment, TimeOfDay};
#[cfg(feature = "display")]
use crate::model::astronomy::Site;
use crate::model::calendar::TimeOfYear;

const WARMEST_HOUR: f32 = 15.0;
const COLDEST_HOUR: f32 = 3.0;
/// Warm and cold spells come and go in about this many days.
const DAYS_IN_A_SPELL: f64 = 3.0;

/// The temperatures of the world, or of an area that has a climate. They are in °C.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Normals {
    /// The mean at the middle of each season. `None` follows the latitude, in a world that has latitudes.
    pub by_season: Vec<Option<f32>>,
    /// From the coldest hour to the warmest.
    pub daily_swing: f32,
}

/// One area's temperatures on one day, before its weather, in °C.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DayTemperatures {
    mean: f32,
    swing: f32,
}

impl DayTemperatures {
    pub fn at(self, time: TimeOfDay) -> f32 {
        self.mean + ((time.hours() as f32 - WARMEST_HOUR) / 24.0 * TAU).portable_cos() * self.swing / 2.0
    }

    pub fn highest(self) -> f32 {
        self.mean + self.swing / 2.0
    }

    /// The lowest and the highest from one moment to a later one.
    pub fn range(self, from: Moment, to: Moment) -> [f32; 2] {
        let start = from.time.hours() as f32;
        let end = to.time.hours() as f32 + 24.0 * to.day.saturating_sub(from.day) as f32;
        let passes = |hour: f32| end >= if start <= hour { hour } else { hour + 24.0 };
        let [first, last] = [self.at(from.time), self.at(to.time)];
        [
            if passes(COLDEST_HOUR) { self.mean - self.swing / 2.0 } else { first.min(last) },
            if passes(WARMEST_HOUR) { self.highest() } else { first.max(last) },
        ]
    }
}

impl Rules {
    pub(crate) fn day_temperatures(&self, seed: i64, area: AreaIx, when: &TimeOfYear) -> DayTemperatures {
        let (normals, place) = (&self.regime(area).normals, self.latitudes.at(when.site.latitude_deg));
        let own = &self.by_area[area.index()];
        let by_latitude = place.map_or(0.0, |place| {
            let [start, end] = self.season_turns[when.season.index()];
            let at = Position::of(when.moment.days() / DAYS_IN_A_SPELL);
            let spell = signed_share(Noise::new(seed, own.streams.region.rotate_left(32)).along_line(at)) as f32;
            mean_at(place, start.lerp(end, when.through)) + spell * place.spells()
        });
        let in_season = |season: SeasonIx| normals.by_season[season.index()].unwrap_or(by_latitude);
        let blend = self.calendar.blend_at(when);
        let mean = in_season(blend.from).lerp(in_season(blend.to), blend.amount);
        DayTemperatures { mean: mean + own.temperature_offset, swing: normals.daily_swing }
    }

    /// From 0 where it is as warm in winter as in summer, to 1. It is 1 in a world without latitudes.
    #[cfg(feature = "display")]
    pub(crate) fn seasonality(&self, site: &Site) -> f32 {
        // The yearly swings in °C at which a place has no seasons to speak of, and at which it has them in full.
        const SEASONLESS_SWING: f32 = 4.0;
        const SEASONAL_SWING: f32 = 14.0;
        let Some(place) = self.latitudes.at(site.latitude_deg) else {
            return 1.0;
        };
        let by_season = &self.regime(AreaIx::OUTSIDE).normals.by_season;
        let [lowest, highest] = extremes(by_season.iter().flatten().copied());
        let yearly_swing = if by_season.contains(&None) { place.yearly_swing() } else { highest - lowest };
        crate::base::curve::smoothstep(SEASONLESS_SWING, SEASONAL_SWING, yearly_swing)
    }

    /// The lowest and the highest that an area can have in a year, before its weather.
    #[cfg(feature = "display")]
    pub(crate) fn year_temperatures(&self, site: &Site, area: AreaIx) -> [f32; 2] {
        let (normals, place) = (&self.regime(area).normals, self.latitudes.at(site.latitude_deg));
        let of_season = |(given, [start, end]): (&Option<f32>, &[f32; 2])| match place {
            Some(place) if given.is_none() => {
                [-1.0, 1.0].map(|spell| mean_at(place, start.midpoint(*end)) + spell * place.spells())
            }
            _ => [given.unwrap_or_default(); 2],
        };
        let [lowest, highest] = extremes(normals.by_season.iter().zip(&self.season_turns).flat_map(of_season));
        let (offset, reach) = (self.by_area[area.index()].temperature_offset, normals.daily_swing / 2.0);
        [lowest + offset - reach, highest + offset + reach]
    }
}

/// `turns` is the share of the year since the middle of spring.
fn mean_at(place: Place, turns: f32) -> f32 {
    place.temperature() + (turns * TAU).portable_sin() * place.yearly_swing() / 2.0
}

#[cfg(feature = "display")]
fn extremes(values: impl Iterator<Item = f32>) -> [f32; 2] {
    values.fold([f32::MAX, f32::MIN], |[lowest, highest], value| [lowest.min(value), highest.max(value)])
}
