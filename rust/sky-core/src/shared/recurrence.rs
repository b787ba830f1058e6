//! When a schedule falls due, and how far it has been paid.

use std::collections::{BTreeMap, VecDeque};

use crate::base::time::{Moment, Nanos, TimeOfDay};
use crate::shared::conditions::Conditions;

/// When a schedule falls due.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Recurrence {
    /// Each time that the day clock first passes this time on a day.
    Daily(TimeOfDay),
    /// Each multiple of this much game time, counted in elapsed time, which jumps do not move.
    Every(Nanos),
}

impl Recurrence {
    /// `count` units of `unit_minutes` of game time. `None` unless that is at least a game second.
    pub fn every(count: f64, unit_minutes: f64) -> Option<Self> {
        Nanos::checked_from_seconds(count * unit_minutes * 60.0).filter(|&span| span >= Nanos::SECOND).map(Self::Every)
    }

    /// The day clock and elapsed game time, in game nanoseconds.
    pub(crate) fn readings(conditions: &Conditions) -> [i128; 2] {
        [conditions.moment(), conditions.game_time_elapsed()].map(Moment::game_nanos)
    }

    /// Which of the [`Recurrence::readings`] it counts.
    pub(crate) fn reading_index(self) -> usize {
        match self {
            Self::Daily(_) => 0,
            Self::Every(_) => 1,
        }
    }

    /// In game nanoseconds.
    pub(crate) fn period(self) -> i128 {
        match self {
            Self::Daily(_) => TimeOfDay::DAY.into(),
            Self::Every(period) => period.0,
        }
    }

    /// The first time after `reading` at which it falls due.
    pub(crate) fn next_after(self, reading: i128) -> i128 {
        let offset = match self {
            Self::Daily(time) => time.nanos().into(),
            Self::Every(_) => 0,
        };
        ((reading - offset).div_euclid(self.period()) + 1) * self.period() + offset
    }

    /// The first time after now at which it falls due.
    pub(crate) fn next_due(self, conditions: &Conditions) -> i128 {
        self.next_after(Self::readings(conditions)[self.reading_index()])
    }
}

/// How far one schedule has been paid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Progress {
    /// In game nanoseconds.
    pub next_due: i128,
    /// How many times it has fallen due and not yet been told.
    pub owed: i64,
}

/// A schedule's name and recurrence, by which a save knows it.
pub(crate) type Identity = (String, Recurrence);

/// Those that share an identity are in order.
pub(crate) type SavedSchedules = BTreeMap<Identity, VecDeque<Progress>>;
