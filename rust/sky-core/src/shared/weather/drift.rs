//! How far the clouds have drifted along the prevailing wind.
//!
//! Summing every slot's wind since the world began would get slower for ever. Instead each block
//! of slots is nudged to average the world's mean wind exactly, so only the present block is summed.
//! Clouds are seen from every area at once, so they follow the wind of the world outside the areas.

use std::sync::Mutex;

use super::Timeline;
use crate::base::names::{AreaIx, Index, WeatherIx};
use crate::base::time::Nanos;
use crate::shared::conditions::Conditions;
use crate::shared::state::State;
use crate::world::Rules;
use crate::world::weather::Odds;

const BLOCK: i64 = 32;

/// The clouds' place at one elapsed time, and their speed from then `until` the wind next changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drift {
    at: Nanos,
    metres: f64,
    /// In metres for each elapsed second.
    pub speed: f64,
    /// The elapsed time up to which the speed holds.
    pub until: Nanos,
}

impl Drift {
    /// The drift at an elapsed time, in the weather of the world outside every area.
    pub fn new(rules: &Rules, state: &State, elapsed: Nanos) -> Self {
        let timeline = Timeline::new(rules, state, AreaIx::OUTSIDE);
        // The journal notes the clouds' place at each force on the world, so only the last one matters.
        let super::CloudPosition { at: since, metres } = state.journal.clouds;
        let wind_at =
            |elapsed| timeline.forced_at(elapsed).map(|state| f64::from(rules.effects[state.index()].wind_speed));
        let expires = state.journal.everywhere.last().and_then(|force| force.until);
        // Counted from when the wind last changed, so that all who ask before it next does get the same bits.
        let slot_start = timeline.slot_start(timeline.slot_at(elapsed));
        let changes = [Some(since), expires, wind_at(elapsed).is_none().then_some(slot_start)];
        let at = changes.into_iter().flatten().filter(|&change| change <= elapsed).max().unwrap_or(elapsed);
        let (automatic_metres, automatic_speed) = automatic(rules, &timeline, at);
        let released = if wind_at(since).is_some() { expires.map_or(at, |until| until.min(at)) } else { since };
        let forced_metres = wind_at(since).unwrap_or(0.0) * (released - since).seconds();
        let metres = metres + forced_metres + (automatic_metres - automatic(rules, &timeline, released).0);
        let speed = wind_at(at).unwrap_or(automatic_speed);
        Self { at, metres, speed, until: timeline.next_change(elapsed) }
    }

    /// How far the clouds have drifted, for an elapsed time up to [`Drift::until`].
    pub fn metres_at(&self, elapsed: Nanos) -> f64 {
        self.metres + self.speed * (elapsed - self.at).seconds()
    }
}

/// The drift that was last asked for. Each takes two blocks of picks, and a game may ask for the wind at every prop.
#[derive(Debug, Default)]
pub(crate) struct DriftCache(Mutex<Option<(u64, Drift)>>);

impl DriftCache {
    pub fn get(&self, conditions: &Conditions) -> Drift {
        let Conditions { rules, state, elapsed, revision, .. } = *conditions;
        let mut cached = self.0.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        let valid =
            cached.filter(|(made_for, drift)| *made_for == revision && (drift.at..drift.until).contains(&elapsed));
        cached.insert(valid.unwrap_or_else(|| (revision, Drift::new(rules, state, elapsed)))).1
    }
}

impl Clone for DriftCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// The distance and the speed, had nothing ever been forced.
fn automatic(rules: &Rules, timeline: &Timeline, at: Nanos) -> (f64, f64) {
    let wind_in = |state: WeatherIx| f64::from(rules.effects[state.index()].wind_speed);
    let mean: f64 =
        timeline.regime.odds.iter().flat_map(Odds::chances).map(|(state, chance)| wind_in(state) * chance).sum();
    let mean = mean / timeline.regime.odds.len() as f64;
    let slot = timeline.slot_at(at);
    let into_block = slot.rem_euclid(BLOCK) as usize;
    let winds: [f64; BLOCK as usize] =
        std::array::from_fn(|index| timeline.automatic(slot - into_block as i64 + index as i64).map_or(0.0, wind_in));
    let block_mean = winds.iter().sum::<f64>() / BLOCK as f64;
    if block_mean == 0.0 {
        return (mean * at.seconds(), mean);
    }
    // Scaled rather than shifted, so that a calm never blows backward.
    let scale = mean / block_mean;
    let before = mean * timeline.slot_start(slot - into_block as i64).seconds();
    let whole_slots = winds[..into_block].iter().sum::<f64>() * timeline.regime.slot_length.seconds();
    (
        before + (whole_slots + winds[into_block] * (at - timeline.slot_start(slot)).seconds()) * scale,
        winds[into_block] * scale,
    )
}
