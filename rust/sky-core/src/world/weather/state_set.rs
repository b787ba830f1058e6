//! A set of weather states.

use serde::Serialize;

use super::MAX_STATES;
use crate::base::names::{Index, WeatherIx};

/// One bit for each state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct StateSet(u64);

const _: () = assert!(MAX_STATES <= u64::BITS as usize);

impl StateSet {
    pub const EMPTY: Self = Self(0);

    pub fn of(state: WeatherIx) -> Self {
        Self(1 << state.index())
    }

    pub fn contains(self, state: WeatherIx) -> bool {
        self.0 & Self::of(state).0 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn with(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    pub fn iter(self) -> impl Iterator<Item = WeatherIx> + Clone {
        let without_lowest = |bits: &u64| Some(bits & bits.wrapping_sub(1));
        let remaining = std::iter::successors(Some(self.0), without_lowest).take_while(|&bits| bits != 0);
        remaining.map(|bits| WeatherIx::new(bits.trailing_zeros() as usize))
    }
}

impl FromIterator<WeatherIx> for StateSet {
    fn from_iter<States: IntoIterator<Item = WeatherIx>>(states: States) -> Self {
        Self(states.into_iter().fold(0, |bits, state| bits | Self::of(state).0))
    }
}
