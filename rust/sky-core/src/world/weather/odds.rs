//! The weighted pick of a slot's weather. Saves and peers depend on it, so it may never change.

use serde::Serialize;
use siphasher::sip::SipHasher24;

use crate::base::names::WeatherIx;

/// SipHash-2-4 of the area id's UTF-8 bytes, keyed by the seed (`k0`) and the slot number (`k1`).
pub fn slot_hash(seed: i64, area_id: &str, slot: i64) -> u64 {
    SipHasher24::new_with_keys(seed as u64, slot as u64).hash(area_id.as_bytes())
}

/// The states that an area may pick, in the byte order of their ids, with running totals of weight.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Odds(Vec<(WeatherIx, u64)>);

impl Odds {
    /// `states` must be in order. Weights count in millionths, and one above 0 as at least one.
    /// If all are 0, the states are equally likely.
    pub(crate) fn new(states: impl Iterator<Item = (WeatherIx, f64)>) -> Self {
        let states: Vec<_> = states
            .map(|(ix, weight)| (ix, if weight > 0.0 { (weight * 1e6).round().max(1.0) as u64 } else { 0 }))
            .collect();
        // In lowest terms, which picks the same states and lets peers see that their odds agree.
        let unit = states.iter().fold(0, |unit, &(_, weight)| num_integer::gcd(unit, weight));
        let mut total = 0;
        let totals = states.into_iter().map(|(ix, weight)| {
            total += weight.checked_div(unit).unwrap_or(1);
            (ix, total)
        });
        Self(totals.collect())
    }

    /// The first state whose running total is above `hash * total / 2^64`. `None` without weather.
    pub fn pick(&self, hash: u64) -> Option<WeatherIx> {
        let &(_, total) = self.0.last()?;
        let target = ((u128::from(hash) * u128::from(total)) >> 64) as u64;
        self.0.iter().find(|&&(_, so_far)| so_far > target).map(|&(ix, _)| ix)
    }

    /// Each state with the chance that a slot picks it.
    pub fn chances(&self) -> impl Iterator<Item = (WeatherIx, f64)> {
        let total = self.0.last().map_or(1, |&(_, total)| total) as f64;
        let before = [0].into_iter().chain(self.0.iter().map(|&(_, so_far)| so_far));
        self.0.iter().zip(before).map(move |(&(ix, so_far), before)| (ix, (so_far - before) as f64 / total))
    }
}
