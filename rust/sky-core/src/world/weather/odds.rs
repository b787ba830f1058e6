//! The weighted pick of a slot's weather. Saves and peers depend on it, so it may never change.

use arrayvec::ArrayVec;
use serde::Serialize;
use siphasher::sip::SipHasher24;

use super::MAX_STATES;
use crate::base::names::WeatherIx;

/// SipHash-2-4 of the area id's UTF-8 bytes, keyed by the seed (`k0`) and the slot number (`k1`).
pub fn slot_hash(seed: i64, area_id: &str, slot: i64) -> u64 {
    SipHasher24::new_with_keys(seed as u64, slot as u64).hash(area_id.as_bytes())
}

/// The states that an area may pick, with running totals of weight. They are in the byte order of their ids, or with
/// memory from calm to stormy.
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

    /// Like [`Odds::pick`], with each weight multiplied by its `scale`, unless that leaves none.
    pub fn pick_scaled(&self, hash: u64, scale: impl Fn(WeatherIx) -> f32) -> Option<WeatherIx> {
        let mut totals = ArrayVec::<f64, MAX_STATES>::new();
        let mut total = 0.0;
        for (state, weight) in self.weights() {
            total += weight as i64 as f64 * f64::from(scale(state));
            totals.push(total);
        }
        let target = (hash >> 32) as u32 as f64 / (1_u64 << 32) as f64 * total;
        let index = totals.iter().filter(|&&so_far| so_far <= target).count();
        self.0.get(index).map(|&(state, _)| state).or_else(|| self.pick(hash))
    }

    /// Each state with the chance that a slot picks it.
    pub fn chances(&self) -> impl Iterator<Item = (WeatherIx, f64)> {
        let total = self.0.last().map_or(1, |&(_, total)| total) as f64;
        self.weights().map(move |(state, weight)| (state, weight as f64 / total))
    }

    fn weights(&self) -> impl Iterator<Item = (WeatherIx, u64)> {
        self.0.iter().scan(0, |before, &(state, so_far)| {
            let weight = so_far - *before;
            *before = so_far;
            Some((state, weight))
        })
    }
}
