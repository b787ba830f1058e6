//! Keeps a jump of the day clock from rewriting the weather that has been, or moving the clouds.

use super::ground::LOOK_BACK;
use super::{CloudPosition, Drift, SlotSeason};
use crate::base::names::SeasonIx;
use crate::base::time::{Moment, Nanos};
use crate::shared::state::State;
use crate::world::Rules;

/// The slots within the ground's look back keep their season through a jump, up to this many.
pub(super) const MOST_SLOTS_KEPT: usize = 48;

/// The season that was in force at the start of a slot.
pub(super) fn season_at(rules: &Rules, state: &State, slot_start: Nanos) -> SeasonIx {
    let kept = state.journal.slot_seasons.iter().find(|slot| slot.slot_start == slot_start);
    kept.map_or_else(|| by_the_clock(rules, state, slot_start), |slot| slot.season)
}

fn by_the_clock(rules: &Rules, state: &State, elapsed: Nanos) -> SeasonIx {
    let day_length = state.day_length.unwrap_or(rules.day_length);
    rules.calendar.season(&state.site, Moment::from_day_clock(elapsed + state.clock.day_offset, day_length).day)
}

/// What a jump must leave as it was.
pub(crate) struct WeatherPast {
    clouds: CloudPosition,
    slot_seasons: Vec<SlotSeason>,
}

impl WeatherPast {
    /// `None` in a world whose weather is the same in every season.
    pub fn before_jump(rules: &Rules, state: &State, elapsed: Nanos) -> Option<Self> {
        let starts = rules.seasonal_slot_lengths.iter().flat_map(|length| {
            // With the present slot, and the one from which the oldest blends in.
            let kept = (LOOK_BACK.0 / length.0 + 3).min(MOST_SLOTS_KEPT as i128);
            (0..kept).map(move |back| Nanos((elapsed.0.div_euclid(length.0) - back) * length.0))
        });
        let slot_seasons: Vec<_> =
            starts.map(|slot_start| SlotSeason { slot_start, season: season_at(rules, state, slot_start) }).collect();
        if slot_seasons.is_empty() {
            return None;
        }
        let clouds = CloudPosition { at: elapsed, metres: Drift::new(rules, state, elapsed).metres_at(elapsed) };
        Some(Self { clouds, slot_seasons })
    }

    /// Writes into a `state` that has jumped what its clock no longer gives.
    pub fn keep(mut self, rules: &Rules, state: &mut State) {
        self.slot_seasons.retain(|slot| by_the_clock(rules, state, slot.slot_start) != slot.season);
        state.journal.clouds = self.clouds;
        state.journal.slot_seasons = self.slot_seasons;
    }
}
