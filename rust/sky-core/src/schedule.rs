//! Things that fall due at a time of day, or every so often.

use std::collections::{BTreeMap, BTreeSet};

use crate::conditions::Conditions;
use crate::time::{Moment, Nanos, TimeOfDay};

/// When a schedule falls due.
#[derive(Clone, Copy, Debug, PartialEq)]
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

    /// Which of the two readings it counts, then its period and its offset in game nanoseconds.
    fn terms(self) -> (usize, i128, i128) {
        match self {
            Self::Daily(time) => (0, TimeOfDay::DAY.into(), time.nanos().into()),
            Self::Every(period) => (1, period.0, 0),
        }
    }

    /// The first time after `reading` at which it falls due.
    fn next_after(self, reading: i128) -> i128 {
        let (_, period, offset) = self.terms();
        ((reading - offset).div_euclid(period) + 1) * period + offset
    }
}

fn readings(conditions: &Conditions) -> [i128; 2] {
    [conditions.moment(), conditions.game_time_elapsed()].map(Moment::game_nanos)
}

/// How far a removed schedule had been paid.
#[derive(Clone, Copy, Debug)]
pub struct Bookmark {
    recurrence: Recurrence,
    due: i128,
    history: Option<[u32; 2]>,
}

/// Any number of schedules, of which a frame looks only at the soonest.
#[derive(Debug)]
pub struct Scheduler<Key> {
    /// Each one's next due time only ever moves on, so a jump back pays nothing twice.
    schedules: BTreeMap<Key, (Recurrence, i128)>,
    /// By the day clock, and by elapsed game time.
    queues: [BTreeSet<(i128, Key)>; 2],
    history: Option<[u32; 2]>,
    /// Nothing is due before this elapsed time, while the revision is this one.
    quiet: Option<(u64, Nanos)>,
}

impl<Key> Default for Scheduler<Key> {
    fn default() -> Self {
        Self { schedules: BTreeMap::new(), queues: Default::default(), history: None, quiet: None }
    }
}

impl<Key: Copy + Ord> Scheduler<Key> {
    /// Adds or replaces a schedule, which first falls due after now.
    pub fn insert(&mut self, key: Key, recurrence: Recurrence, conditions: &Conditions) {
        if self.schedules.get(&key).is_some_and(|&(known, _)| known == recurrence) {
            return;
        }
        self.enqueue(key, recurrence, recurrence.next_after(readings(conditions)[recurrence.terms().0]));
    }

    /// Keeps a schedule that has been inserted again from paying what it had paid before.
    pub fn resume(&mut self, key: Key, bookmark: Bookmark) {
        let is_behind = |&(recurrence, due): &_| recurrence == bookmark.recurrence && due < bookmark.due;
        if self.history == bookmark.history && self.schedules.get(&key).is_some_and(is_behind) {
            self.enqueue(key, bookmark.recurrence, bookmark.due);
        }
    }

    fn enqueue(&mut self, key: Key, recurrence: Recurrence, due: i128) {
        self.remove(key);
        self.schedules.insert(key, (recurrence, due));
        self.queues[recurrence.terms().0].insert((due, key));
        self.quiet = None;
    }

    pub fn remove(&mut self, key: Key) -> Option<Bookmark> {
        let (recurrence, due) = self.schedules.remove(&key)?;
        self.queues[recurrence.terms().0].remove(&(due, key));
        Some(Bookmark { recurrence, due, history: self.history })
    }

    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.schedules.keys().copied()
    }

    /// Reports each schedule that has fallen due, once, with how many times it has. After a save is
    /// loaded or a server is joined, they all start afresh from there.
    pub fn poll(&mut self, conditions: &Conditions, mut report: impl FnMut(Key, i64)) {
        if self.history.replace(conditions.history) != Some(conditions.history) {
            self.queues = Default::default();
            for (key, (recurrence, _)) in std::mem::take(&mut self.schedules) {
                self.insert(key, recurrence, conditions);
            }
        }
        if self.quiet.is_some_and(|(revision, until)| revision == conditions.revision && conditions.elapsed < until) {
            return;
        }

        let clock = &conditions.state.clock;
        let mut until = Nanos::NEVER;
        for ((queue, reading), offset) in
            self.queues.iter_mut().zip(readings(conditions)).zip([clock.day_offset, clock.tally_offset])
        {
            while let Some(&(due, key)) = queue.first().filter(|&&(due, _)| due <= reading) {
                queue.pop_first();
                if let Some((recurrence, next)) = self.schedules.get_mut(&key) {
                    *next = recurrence.next_after(reading);
                    queue.insert((*next, key));
                    report(key, i64::try_from((*next - due) / recurrence.terms().1).unwrap_or(i64::MAX));
                }
            }
            if let Some(&(due, _)) = queue.first() {
                until = until.min(Moment::from_game_nanos(due).to_day_clock(conditions.day_length()) - offset);
            }
        }
        self.quiet = Some((conditions.revision, until));
    }
}
