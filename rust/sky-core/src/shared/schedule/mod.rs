//! Things that fall due at a time of day, or every so often.
//!
//! What has fallen due is *owed* until the game takes it. A save holds what is owed, and how far
//! each schedule has been paid, so one made between any two payments loses and repeats nothing.

mod absent;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use self::absent::Absent;
use crate::base::problem::Problem;
use crate::base::time::{Moment, Nanos};
use crate::shared::authority::Authority;
use crate::shared::conditions::Conditions;
use crate::shared::recurrence::{Identity, Progress, Recurrence};

/// While this stays the same, a schedule's next due time only moves on, so a jump back pays nothing twice.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Era {
    history: super::conditions::ChangeCount,
    resets: u32,
}

#[derive(Debug)]
struct Entry {
    name: String,
    recurrence: Recurrence,
    progress: Progress,
}

impl Entry {
    fn identity(&self) -> Identity {
        (self.name.clone(), self.recurrence)
    }
}

/// Any number of schedules, of which a frame looks only at the soonest.
#[derive(Debug)]
pub struct Scheduler<Key> {
    entries: BTreeMap<Key, Entry>,
    /// Next due times: by the day clock, and by elapsed game time.
    queues: [BTreeSet<(i128, Key)>; 2],
    /// In the order in which they fell due. Some may have been paid or removed since.
    to_pay: VecDeque<Key>,
    absent: Absent<Key>,
    /// `None` until the first poll, and from a load until the next.
    era: Option<Era>,
    /// Nothing is due before this elapsed time, while the revision is this one.
    quiet: Option<(u64, Nanos)>,
}

impl<Key> Default for Scheduler<Key> {
    fn default() -> Self {
        Self {
            entries: BTreeMap::new(),
            queues: Default::default(),
            to_pay: VecDeque::new(),
            absent: Absent::default(),
            era: None,
            quiet: None,
        }
    }
}

impl<Key: Copy + Ord> Scheduler<Key> {
    /// Adds, renames or changes a schedule, which first falls due after now.
    ///
    /// A save knows it by its `name` and its recurrence, and among those that share both, by the order of their keys.
    /// It goes on from where it was removed, or else from where a removed or saved one that shares both had got to.
    pub fn insert(&mut self, key: Key, name: &str, recurrence: Recurrence, conditions: &Conditions) {
        let mut progress = Progress { next_due: recurrence.next_due(conditions), owed: 0 };
        if let Some(known) = self.entries.get_mut(&key) {
            if known.recurrence == recurrence {
                return name.clone_into(&mut known.name);
            }
            progress.owed = known.progress.owed;
        }
        let mut entry = Entry { name: name.to_owned(), recurrence, progress };
        // Otherwise the next poll starts every schedule afresh, and claims for it.
        if self.era.is_some_and(|era| era.history == conditions.history) {
            self.claim_for(key, &mut entry);
        }
        self.enqueue(key, entry);
    }

    /// Stops a schedule. What it is owed, and how far it has been paid, wait for its return and are saved.
    pub fn remove(&mut self, key: Key) {
        if let Some(entry) = self.dequeue(key).filter(|_| self.era.is_some()) {
            self.absent.add(key, (entry.name, entry.recurrence), entry.progress);
        }
    }

    /// Finds what has fallen due, for [`Scheduler::take_due`]. After a save is loaded or a server is
    /// joined, every schedule starts afresh from there.
    pub fn poll(&mut self, conditions: &Conditions) {
        let era = Era { history: conditions.history, resets: conditions.state.resets };
        match self.era.replace(era) {
            Some(last) if last == era => {}
            Some(last) if last.history == era.history => self.go_on_from_reset(conditions),
            _ => self.start_afresh(conditions),
        }
        self.absent.prune_if_grown(conditions);
        if self.quiet.is_some_and(|(revision, until)| revision == conditions.revision && conditions.elapsed < until) {
            return;
        }

        let readings = Recurrence::readings(conditions);
        let mut until = Nanos::NEVER;
        let lags = [Nanos::ZERO, conditions.state.clock.game_time_lag];
        for ((queue, reading), lag) in self.queues.iter_mut().zip(readings).zip(lags) {
            while let Some(&(due, key)) = queue.first().filter(|&&(due, _)| due <= reading) {
                queue.pop_first();
                if let Some(entry) = self.entries.get_mut(&key) {
                    let next_due = entry.recurrence.next_after(reading);
                    let count = i64::try_from((next_due - due) / entry.recurrence.period()).unwrap_or(i64::MAX);
                    entry.progress = Progress { next_due, owed: entry.progress.owed.saturating_add(count) };
                    queue.insert((next_due, key));
                    self.to_pay.push_back(key);
                }
            }
            if let Some(&(due, _)) = queue.first() {
                until = until.min(conditions.elapsed_at(Moment::from_game_nanos(due + lag.0)));
            }
        }
        self.quiet = Some((conditions.revision, until));
    }

    /// The next schedule to pay, and how many times it has fallen due. From here on a save counts it as paid.
    pub fn take_due(&mut self) -> Option<(Key, i64)> {
        while let Some(key) = self.to_pay.pop_front() {
            if let Some(entry) = self.entries.get_mut(&key).filter(|entry| entry.progress.owed > 0) {
                return Some((key, std::mem::take(&mut entry.progress.owed)));
            }
        }
        None
    }

    /// Like [`Authority::save`], with the schedules that the clock alone does not account for.
    pub fn save(&mut self, authority: &Authority, now: Nanos) -> String {
        let conditions = authority.conditions(now);
        // Without an era, no schedule has been paid or has claimed anything.
        let has_progress = self.era.is_some();
        if has_progress {
            self.poll(&conditions);
        }
        let mut all = self.absent.clone();
        for (&key, entry) in self.entries.iter().filter(|_| has_progress) {
            all.add(key, entry.identity(), entry.progress);
        }
        crate::shared::save::write(&conditions, &all.into_save(&conditions))
    }

    /// Like [`Authority::load`]. What was owed is forgotten, and what the save owes takes its place.
    pub fn load(&mut self, authority: &mut Authority, now: Nanos, text: &str) -> Result<Vec<String>, Vec<Problem>> {
        let loaded = crate::shared::save::read(text, &authority.world().rules, now)?;
        authority.restore(loaded.state);
        self.entries.values_mut().for_each(|entry| entry.progress.owed = 0);
        self.absent = Absent::from_save(loaded.schedules);
        self.era = None;
        Ok(loaded.notes)
    }

    fn claim_for(&mut self, key: Key, entry: &mut Entry) {
        if let Some(claimed) = self.absent.claim(key, &entry.identity()) {
            entry.progress.next_due = entry.progress.next_due.max(claimed.next_due);
            entry.progress.owed = entry.progress.owed.saturating_add(claimed.owed);
        }
    }

    fn start_afresh(&mut self, conditions: &Conditions) {
        self.queues = Default::default();
        self.absent.forget_removed();
        for (key, mut entry) in std::mem::take(&mut self.entries) {
            entry.progress.next_due = entry.recurrence.next_due(conditions);
            self.claim_for(key, &mut entry);
            self.enqueue(key, entry);
        }
    }

    /// A reset undoes the jumps, so the days that they paid ahead are to be lived again.
    fn go_on_from_reset(&mut self, conditions: &Conditions) {
        self.queues = Default::default();
        self.absent.forget_payments_ahead(conditions);
        for (key, mut entry) in std::mem::take(&mut self.entries) {
            entry.progress.next_due = entry.progress.next_due.min(entry.recurrence.next_due(conditions));
            self.enqueue(key, entry);
        }
    }

    fn enqueue(&mut self, key: Key, entry: Entry) {
        self.dequeue(key);
        self.queues[entry.recurrence.reading_index()].insert((entry.progress.next_due, key));
        if entry.progress.owed > 0 {
            self.to_pay.push_back(key);
        }
        self.entries.insert(key, entry);
        self.quiet = None;
    }

    fn dequeue(&mut self, key: Key) -> Option<Entry> {
        let entry = self.entries.remove(&key)?;
        self.queues[entry.recurrence.reading_index()].remove(&(entry.progress.next_due, key));
        Some(entry)
    }
}
