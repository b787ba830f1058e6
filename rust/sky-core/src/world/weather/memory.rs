//! Weather with memory: a storminess that rises and falls through the slots, and the steps that it may not take.
//!
//! An angle wanders round a circle, and the storminess is its distance from 0. The angle is evenly spread, and stays so
//! whatever is added to it, so cutting the storminess by the weights gives each state exactly its share.

use serde::Serialize;

use super::{StateSet, slot_hash};
use crate::base::names::{Index, WeatherIx};
use crate::base::noise::{Noise, Position};

/// A forbidden step is planned round within runs of this many slots, whose ends keep their own picks.
pub(crate) const PLANNED_SLOTS: usize = 8;

/// The slots between the knots of the slow wander, at a steadiness of 1.
const SLOTS_IN_A_SWING: f64 = 5.7;
/// However rare the states between a forbidden pair, the weather slows by no more than this to pass through them.
const MOST_SLOWING: f64 = 16.0;
/// Chosen so that seed 0 begins with a fair day and a fair night.
const REGION_SALT: i64 = 8906;

/// A quicker wander on top of the slow one.
struct Ripple {
    /// Its knots for every 16 of the slow wander.
    knots: i128,
    /// How far it moves the storminess either way, in hundredths of its range.
    percent: i64,
}

const SHOWERS: Ripple = Ripple { knots: 43, percent: 20 };
const AREAS_OWN: Ripple = Ripple { knots: 25, percent: 8 };

impl Ripple {
    fn at(&self, noise: Noise, slow: Position) -> i32 {
        (i64::from(noise.along_line(Position(slow.0 * self.knots / 16))) * self.percent / 100) as i32
    }

    /// The most that it moves the storminess between two knots of the slow wander.
    fn steepest(&self) -> f64 {
        2.0 * self.percent as f64 / 100.0 * self.knots as f64 / 16.0
    }
}

/// Which runs of noise an area reads.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Streams {
    /// Shared with the other areas of its region.
    pub region: u64,
    own: u64,
}

impl Streams {
    pub fn new(region: &str, area: &str) -> Self {
        Self { region: slot_hash(REGION_SALT, &region.to_lowercase(), 0), own: slot_hash(0, area, 1) }
    }
}

#[derive(Debug, Serialize)]
pub(crate) struct Memory {
    /// How far along the slow wander each slot moves, in the units of a [`Position`].
    pace: i128,
    /// For each state, those that may not come straight after it. Empty if no step is forbidden.
    forbidden: Vec<StateSet>,
}

impl Memory {
    /// `widest_step` is the most that the storminess may move in a slot, as a share of its range.
    pub fn new(steadiness: f64, widest_step: f64, mut forbidden: Vec<StateSet>) -> Self {
        let wanted = 1.0 / (SLOTS_IN_A_SWING * steadiness);
        let allowed = widest_step / (1.0 + SHOWERS.steepest() + AREAS_OWN.steepest());
        if forbidden.iter().all(|states| states.is_empty()) {
            forbidden.clear();
        }
        Self { pace: (allowed.clamp(wanted / MOST_SLOWING, wanted) * Position::KNOT as f64) as i128, forbidden }
    }

    /// Evenly spread from 0, the calmest, to the largest value, as a hash is.
    pub fn storminess(&self, seed: i64, streams: Streams, slot: i64) -> u64 {
        let at = Position(i128::from(slot) * self.pace);
        let angle = Noise::new(seed, streams.region)
            .round_circle(at)
            .wrapping_add(SHOWERS.at(Noise::new(seed, !streams.region), at))
            .wrapping_add(AREAS_OWN.at(Noise::new(seed, streams.own), at));
        let from_zero = if angle < 0 { !angle } else { angle };
        (from_zero as u64) << 33
    }

    pub fn forbids_any(&self) -> bool {
        !self.forbidden.is_empty()
    }

    /// Those of `states` that may come straight after `from`.
    pub fn after(&self, from: WeatherIx, states: StateSet) -> StateSet {
        states.without(self.forbidden.get(from.index()).copied().unwrap_or_default())
    }

    /// Those of `states` from which one step can reach any of `targets`.
    pub fn before(&self, targets: StateSet, states: StateSet) -> StateSet {
        states.iter().filter(|&state| !self.after(state, targets).is_empty()).collect()
    }
}
