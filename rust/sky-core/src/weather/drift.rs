//! How far the wind has carried the clouds.
//!
//! Summing every slot's wind since the world began would get slower for ever. Instead each block
//! of slots is nudged to average the world's mean wind exactly, so only the present block is summed.
//! Clouds are seen from every area at once, so they follow the wind of the world outside the areas.

use super::Timeline;
use crate::names::{AreaIx, Index};
use crate::state::State;
use crate::time::Nanos;
use crate::world::Rules;

const BLOCK: i64 = 32;

/// The clouds' place at one elapsed time, and their speed from then `until` the wind next changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drift {
    at: Nanos,
    metres: f64,
    pub speed: f64,
    pub until: Nanos,
}

impl Drift {
    pub fn new(rules: &Rules, state: &State, at: Nanos) -> Self {
        let timeline = Timeline::new(rules, state, AreaIx::OUTSIDE);
        let (mut metres, mut speed) = automatic(rules, &timeline, at);
        if let Some(force) = state.journal.everywhere.last() {
            let wind = force.weather.map(|state| f64::from(rules.effects[state.index()].wind_speed));
            let released = if wind.is_some() { force.until.map_or(at, |until| until.min(at)) } else { force.at };
            let since_release = metres - automatic(rules, &timeline, released).0;
            metres = state.journal.drift_metres + wind.unwrap_or(0.0) * (released - force.at).seconds() + since_release;
            speed = wind.filter(|_| timeline.forced_at(at).is_some()).unwrap_or(speed);
        }
        Self { at, metres, speed, until: timeline.next_change(at) }
    }

    pub fn metres_at(&self, elapsed: Nanos) -> f64 {
        self.metres + self.speed * (elapsed - self.at).seconds()
    }
}

/// The distance and the speed, had nothing ever been forced.
fn automatic(rules: &Rules, timeline: &Timeline, at: Nanos) -> (f64, f64) {
    let wind_in = |state: crate::names::WeatherIx| f64::from(rules.effects[state.index()].wind_speed);
    let mean: f64 = rules.odds(AreaIx::OUTSIDE).chances().map(|(state, chance)| wind_in(state) * chance).sum();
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
    let whole_slots = winds[..into_block].iter().sum::<f64>() * rules.slot_length.seconds();
    (
        before + (whole_slots + winds[into_block] * (at - timeline.slot_start(slot)).seconds()) * scale,
        winds[into_block] * scale,
    )
}
