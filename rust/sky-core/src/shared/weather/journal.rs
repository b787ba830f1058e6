//! The recent forces and releases of weather.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::ground::LOOK_BACK;
use super::{PastSettings, snow};
use crate::base::names::{AreaIx, Index, WeatherIx};
use crate::base::time::Nanos;
use crate::world::Rules;

/// How many forces are remembered for each area, and for the whole world.
const MOST_FORCES_KEPT: usize = 8;

/// How many areas may have weather of their own forced at once, which bounds the size of a state.
pub(crate) const MAX_FORCED_AREAS: usize = 4096;

/// One change to the weather. Times are elapsed time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Force {
    pub at: Nanos,
    /// `None` returns to automatic weather.
    pub weather: Option<WeatherIx>,
    pub blend: Nanos,
    /// When automatic weather starts to return by itself.
    pub until: Option<Nanos>,
}

impl Force {
    /// When the weather is wholly automatic again, in an area whose changes take `weather_blend`.
    fn ends_by(&self, weather_blend: Nanos) -> Nanos {
        let ended = if self.weather.is_some() { self.until } else { Some(self.at) };
        ended.map_or(Nanos::NEVER, |at| at.max(self.at + self.blend) + weather_blend)
    }

    fn has_same_outcome(&self, other: &Self) -> bool {
        (self.weather, self.until) == (other.weather, other.until)
    }
}

/// How far the clouds had drifted at one elapsed time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct CloudPosition {
    pub at: Nanos,
    pub metres: f64,
}

/// What the seed alone cannot tell of the weather. A track is a list of forces, oldest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Journal {
    /// What applies to every area without a track of its own.
    pub(crate) everywhere: Vec<Force>,
    /// All that applies to an area which was forced singly, the forces on every area included.
    pub(crate) by_area: BTreeMap<AreaIx, Vec<Force>>,
    /// Taken at the last force on every area, or at a later jump.
    pub(crate) clouds: CloudPosition,
    pub(crate) past_settings: PastSettings,
}

impl Journal {
    pub(crate) fn track(&self, area: AreaIx) -> &[Force] {
        self.by_area.get(&area).unwrap_or(&self.everywhere)
    }

    pub(crate) fn fits(&self, rules: &Rules) -> bool {
        let force_fits = |force: &Force| {
            force.at.is_sane()
                && force.blend.is_span()
                && force.until.is_none_or(Nanos::is_sane)
                && force.weather.is_none_or(|state| state.index() < rules.weather.len())
        };
        let track_fits = |track: &Vec<Force>| track.len() <= MOST_FORCES_KEPT && track.iter().all(force_fits);
        self.clouds.at.is_sane()
            && self.clouds.metres.abs() < 1e30
            && self.past_settings.fits()
            && track_fits(&self.everywhere)
            && self.by_area.len() <= MAX_FORCED_AREAS
            && self
                .by_area
                .iter()
                .all(|(area, track)| (1..rules.areas.len()).contains(&area.index()) && track_fits(track))
    }

    /// Whether `area` can have a track of its own, after forgetting those that no longer need one.
    pub(crate) fn make_room(&mut self, area: AreaIx, elapsed: Nanos, weather_blend: Nanos) -> bool {
        let is_over = |track: &[Force]| track.last().is_none_or(|force| force.ends_by(weather_blend) <= elapsed);
        let has_rejoined = |track: &[Force]| match (track.last(), self.everywhere.last()) {
            (Some(own), Some(all)) if own.has_same_outcome(all) => {
                (own.at + own.blend).max(all.at + all.blend) <= elapsed
            }
            _ => is_over(track) && is_over(&self.everywhere),
        };
        if self.by_area.len() >= MAX_FORCED_AREAS {
            self.by_area.retain(|_, track| !has_rejoined(track));
        }
        self.by_area.len() < MAX_FORCED_AREAS || self.by_area.contains_key(&area)
    }

    /// Records a force on one area, or with `None` on all of them.
    pub(crate) fn record(&mut self, rules: &Rules, area: Option<AreaIx>, force: Force) {
        match area {
            Some(area) => append(rules, self.by_area.entry(area).or_insert_with(|| self.everywhere.clone()), force),
            None => {
                append(rules, &mut self.everywhere, force);
                self.by_area.retain(|_, track| {
                    append(rules, track, force);
                    *track != self.everywhere
                });
            }
        }
    }

    /// For when elapsed time has gone back to `elapsed`: what was forced later than that holds from then on.
    pub(crate) fn rewind(&mut self, elapsed: Nanos) {
        for force in self.by_area.values_mut().flatten().chain(&mut self.everywhere) {
            force.at = force.at.min(elapsed);
        }
        self.clouds.at = self.clouds.at.min(elapsed);
        self.past_settings.0.retain(|past| past.until <= elapsed);
    }

    /// The same forces in another world's indices, less those on an area that it lacks. A force of
    /// a state that it lacks becomes a release.
    pub(crate) fn translated(
        &self,
        area: impl Fn(AreaIx) -> Option<AreaIx>,
        weather: impl Fn(WeatherIx) -> Option<WeatherIx>,
    ) -> Self {
        let translate = |track: &[Force]| {
            track.iter().map(|force| Force { weather: force.weather.and_then(&weather), ..*force }).collect()
        };
        Self {
            clouds: self.clouds,
            past_settings: self.past_settings.clone(),
            everywhere: translate(&self.everywhere),
            by_area: self.by_area.iter().filter_map(|(&ix, track)| Some((area(ix)?, translate(track)))).collect(),
        }
    }
}

fn append(rules: &Rules, track: &mut Vec<Force>, force: Force) {
    let has_blended_in_by = |earlier: &Force, at: Nanos| earlier.at + earlier.blend <= at;
    // A track is short, so repeats and forces that never took effect must not push out those that wet the ground.
    track.retain(|earlier| earlier.at < force.at || force.blend > Nanos::ZERO);
    if !track
        .last()
        .is_some_and(|last| last.has_same_outcome(&force) && has_blended_in_by(last, force.at + force.blend))
    {
        track.push(force);
    }
    // A force that had fully blended in before the ground's look back starts hides all that came before it.
    let look_back = if rules.has_snow() { LOOK_BACK + snow::look_back(rules.day.length) } else { LOOK_BACK };
    let covering = track.iter().rposition(|earlier| has_blended_in_by(earlier, force.at - look_back)).unwrap_or(0);
    track.drain(..covering);
    if track.len() > MOST_FORCES_KEPT {
        track.remove(least_missed(rules, track, force.at));
    }
}

/// The force whose loss changes the ground least. The one before it then lasts in its place.
///
/// The first is kept, since automatic weather would take its place, and with it snow that never fell.
fn least_missed(rules: &Rules, track: &[Force], now: Nanos) -> usize {
    let snows = |force: &Force| {
        let lasting = force.weather.filter(|_| force.until.is_none());
        lasting.map(|state| rules.effects[state.index()].snowfall > 0.0)
    };
    let has_dried = |index: usize| track[index + 1].at < now - LOOK_BACK;
    let is_like_the_last = |index: usize| snows(&track[index]) == snows(&track[index - 1]);
    let harm = |&index: &usize| (!(has_dried(index) && is_like_the_last(index)), track[index + 1].at - track[index].at);
    (1..track.len() - 1).min_by_key(harm).unwrap_or(1)
}
