//! How an area's automatic weather is picked. Areas that pick alike share one.

use serde::Serialize;

use super::{Odds, StateSet};
use crate::base::names::{Index, SeasonIx};
use crate::base::time::Nanos;
use crate::world::Normals;

/// The most slot lengths that one world's areas may have, which bounds the size of a state.
pub const MAX_SLOT_LENGTHS: usize = 64;

#[derive(Debug, Serialize)]
pub(crate) struct Regime {
    pub slot_length: Nanos,
    /// At most half a slot.
    pub blend: Nanos,
    /// One for each season, or just one if they are all the same.
    pub odds: Vec<Odds>,
    /// The states that have a chance in some season.
    pub possible: StateSet,
    /// For each season, the states whose weight is written as 0. They do not even stand in for another.
    pub barred: Vec<StateSet>,
    /// A climate's weights hold as they are written, whatever the latitude, the hour and the temperature.
    pub is_a_climates: bool,
    pub normals: Normals,
}

impl Regime {
    pub(crate) fn new(
        slot_length: Nanos,
        blend: Nanos,
        mut odds: Vec<Odds>,
        barred: Vec<StateSet>,
        is_a_climates: bool,
        normals: Normals,
    ) -> Self {
        if odds.iter().all(|other| *other == odds[0]) {
            odds.truncate(1);
        }
        let chances = odds.iter().flat_map(Odds::chances);
        let possible = chances.filter(|&(_, chance)| chance > 0.0).map(|(state, _)| state).collect();
        Self { slot_length, blend: blend.min(Nanos(slot_length.0 / 2)), odds, possible, barred, is_a_climates, normals }
    }

    pub fn slot_start(&self, slot: i64) -> Nanos {
        Nanos(i128::from(slot) * self.slot_length.0)
    }

    pub fn is_seasonal(&self) -> bool {
        self.odds.len() > 1
    }

    /// `season` is asked only if it matters.
    pub fn odds(&self, season: impl FnOnce() -> SeasonIx) -> &Odds {
        &self.odds[if self.is_seasonal() { season().index() } else { 0 }]
    }
}
