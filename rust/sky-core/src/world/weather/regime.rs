//! How an area's automatic weather is picked. Areas that pick alike share one.

use serde::Serialize;

use super::Odds;
use crate::base::names::{Index, SeasonIx};
use crate::base::time::Nanos;

/// The most slot lengths that one world's areas may have, which bounds the size of a state.
pub const MAX_SLOT_LENGTHS: usize = 64;

#[derive(Debug, Serialize)]
pub(crate) struct Regime {
    pub slot_length: Nanos,
    /// At most half a slot.
    pub blend: Nanos,
    /// One for each season, or just one if they are all the same.
    pub(crate) odds: Vec<Odds>,
}

impl Regime {
    pub(crate) fn new(slot_length: Nanos, blend: Nanos, mut odds: Vec<Odds>) -> Self {
        if odds.iter().all(|other| *other == odds[0]) {
            odds.truncate(1);
        }
        Self { slot_length, blend: blend.min(Nanos(slot_length.0 / 2)), odds }
    }

    pub fn is_seasonal(&self) -> bool {
        self.odds.len() > 1
    }

    /// `season` is asked only if it matters.
    pub fn odds(&self, season: impl FnOnce() -> SeasonIx) -> &Odds {
        &self.odds[if self.is_seasonal() { season().index() } else { 0 }]
    }
}
