//! The recent forces and releases of weather.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::names::{AreaIx, WeatherIx};
use crate::time::Nanos;

/// How many forces are remembered for each area, and for the whole world.
pub(crate) const REMEMBERED: usize = 8;

/// One change to the weather. Times are elapsed time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Force {
    pub at: Nanos,
    /// `None` returns to automatic weather.
    pub weather: Option<WeatherIx>,
    pub blend: Nanos,
    /// When automatic weather starts to return by itself.
    pub until: Option<Nanos>,
}

/// Forces, oldest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Journal {
    /// What applies to every area without a track of its own.
    pub(crate) everywhere: Vec<Force>,
    /// All that applies to an area which was forced singly, the forces on every area included.
    pub(crate) by_area: BTreeMap<AreaIx, Vec<Force>>,
    /// Where the clouds were at the last force on every area.
    pub(crate) drift_metres: f64,
}

impl Journal {
    pub(crate) fn track(&self, area: AreaIx) -> &[Force] {
        self.by_area.get(&area).unwrap_or(&self.everywhere)
    }

    /// Records a force on one area, or with `None` on all of them.
    pub(crate) fn record(&mut self, area: Option<AreaIx>, force: Force) {
        match area {
            Some(area) => append(self.by_area.entry(area).or_insert_with(|| self.everywhere.clone()), force),
            None => {
                append(&mut self.everywhere, force);
                self.by_area.retain(|_, track| {
                    append(track, force);
                    *track != self.everywhere
                });
            }
        }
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
            drift_metres: self.drift_metres,
            everywhere: translate(&self.everywhere),
            by_area: self.by_area.iter().filter_map(|(&ix, track)| Some((area(ix)?, translate(track)))).collect(),
        }
    }
}

fn append(track: &mut Vec<Force>, force: Force) {
    track.push(force);
    // Nothing shows through a force that has fully blended in.
    let covering = track.iter().rposition(|earlier| earlier.at + earlier.blend <= force.at).unwrap_or(0);
    track.drain(..covering.max(track.len().saturating_sub(REMEMBERED)));
}
