//! Things that fall due at a time of day, or every so often.
//!
//! What has fallen due is *owed* until the game takes it. A save holds what is owed, and how far
//! each schedule has been paid, so one made between any two payments loses and repeats nothing.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::base::problem::Problem;
use crate::base::time::{Moment, Nanos};
use crate::shared::authority::Authority;
use crate::shared::conditions::Conditions;
use crate::shared::recurrence::{Progress, Recurrence, SavedSchedules};

/// How far a removed schedule had been paid.
#[derive(Clone, Copy, Debug)]
pub struct Bookmark {
    recurrence: Recurrence,
    next_due: i128,
    era: Option<Era>,
}

/// While this stays the same, a schedule's next due time only moves on, so a jump back pays nothing twice.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Era {
    history: [u32; 2],
    resets: u32,
}

#[derive(Debug)]
struct Entry {
    name: String,
    recurrence: Recurrence,
    /// In game nanoseconds.
    next_due: i128,
}

/// Any number of schedules, of which a frame looks only at the soonest.
#[derive(Debug)]
pub struct Scheduler<Key> {
    entries: BTreeMap<Key, Entry>,
    /// Next due times: by the day clock, and by elapsed game time.
    queues: [BTreeSet<(i128, Key)>; 2],
    /// Each with the number of times that it has fallen due.
    owed: VecDeque<(Key, i64)>,
    /// From the last save that was loaded, for schedules that have yet to be inserted.
    unclaimed: SavedSchedules,
    /// `None` until the first poll.
    era: Option<Era>,
    /// Nothing is due before this elapsed time, while the revision is this one.
    quiet: Option<(u64, Nanos)>,
}

impl<Key> Default for Scheduler<Key> {
    fn default() -> Self {
        Self {
            entries: BTreeMap::new(),
            queues: Default::default(),
            owed: VecDeque::new(),
            unclaimed: SavedSchedules::new(),
            era: None,
            quiet: None,
        }
    }
}

impl<Key: Copy + Ord> Scheduler<Key> {
    /// Adds or replaces a schedule, which first falls due after now.
    ///
    /// A save knows it by its `name` and its recurrence, and among those that share both, by the order of their keys.
    pub fn insert(&mut self, key: Key, name: &str, recurrence: Recurrence, conditions: &Conditions) {
        if self.entries.get(&key).is_some_and(|known| known.recurrence == recurrence) {
            return;
        }
        let mut entry = Entry { name: name.to_owned(), recurrence, next_due: recurrence.next_due(conditions) };
        // Until then the next poll starts every schedule afresh, and claims for it.
        if self.era.is_some_and(|era| era.history == conditions.history)
            && let Some(saved) = self.claim(&entry)
        {
            entry.next_due = entry.next_due.max(saved.next_due);
            if saved.owed > 0 {
                self.owed.push_back((key, saved.owed));
            }
        }
        self.enqueue(key, entry);
    }

    /// Keeps a schedule that has been inserted again from paying what it had paid before.
    pub fn resume(&mut self, key: Key, bookmark: Bookmark) {
        let is_behind = |entry: &Entry| entry.recurrence == bookmark.recurrence && entry.next_due < bookmark.next_due;
        if self.era == bookmark.era
            && self.entries.get(&key).is_some_and(is_behind)
            && let Some(entry) = self.dequeue(key)
        {
            self.enqueue(key, Entry { next_due: bookmark.next_due, ..entry });
        }
    }

    /// What it is owed already can still be taken.
    pub fn remove(&mut self, key: Key) -> Option<Bookmark> {
        let Entry { recurrence, next_due, .. } = self.dequeue(key)?;
        Some(Bookmark { recurrence, next_due, era: self.era })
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
        if self.quiet.is_some_and(|(revision, until)| revision == conditions.revision && conditions.elapsed < until) {
            return;
        }

        let clock = &conditions.state.clock;
        let readings = Recurrence::readings(conditions);
        let mut until = Nanos::NEVER;
        for ((queue, reading), offset) in
            self.queues.iter_mut().zip(readings).zip([clock.day_offset, clock.game_time_offset])
        {
            while let Some(&(due, key)) = queue.first().filter(|&&(due, _)| due <= reading) {
                queue.pop_first();
                if let Some(entry) = self.entries.get_mut(&key) {
                    entry.next_due = entry.recurrence.next_after(reading);
                    queue.insert((entry.next_due, key));
                    let count = (entry.next_due - due) / entry.recurrence.period();
                    self.owed.push_back((key, i64::try_from(count).unwrap_or(i64::MAX)));
                }
            }
            if let Some(&(due, _)) = queue.first() {
                until = until.min(Moment::from_game_nanos(due).to_day_clock(conditions.day_length()) - offset);
            }
        }
        self.quiet = Some((conditions.revision, until));
    }

    /// The next schedule to pay, and how many times it has fallen due. From here on a save counts it as paid.
    pub fn take_due(&mut self) -> Option<(Key, i64)> {
        self.owed.pop_front()
    }

    /// Like [`Authority::save`], with the schedules that the clock alone does not account for.
    pub fn save(&mut self, authority: &Authority, now: Nanos) -> String {
        let conditions = authority.conditions(now);
        if self.era.is_some() {
            self.poll(&conditions);
        }
        let mut owed = BTreeMap::<Key, i64>::new();
        for &(key, count) in &self.owed {
            let total = owed.entry(key).or_default();
            *total = total.saturating_add(count);
        }
        let mut saved = SavedSchedules::new();
        // Before the first poll, none has been paid or has claimed anything.
        for (key, entry) in self.entries.iter().filter(|_| self.era.is_some()) {
            let progress = Progress { next_due: entry.next_due, owed: owed.get(key).copied().unwrap_or(0) };
            saved.entry((entry.name.clone(), entry.recurrence)).or_default().push_back(progress);
        }
        for (identity, unclaimed) in &self.unclaimed {
            saved.entry(identity.clone()).or_default().extend(unclaimed);
        }
        saved.retain(|(_, recurrence), group| {
            let by_the_clock = recurrence.next_due(&conditions);
            group.iter().any(|progress| progress.owed > 0 || progress.next_due > by_the_clock)
        });
        crate::shared::save::write(&conditions, &saved)
    }

    /// Like [`Authority::load`]. What was owed is forgotten, and what the save owes takes its place.
    pub fn load(&mut self, authority: &mut Authority, now: Nanos, text: &str) -> Result<Vec<String>, Vec<Problem>> {
        let loaded = crate::shared::save::read(text, &authority.world().rules, now)?;
        authority.restore(loaded.state);
        self.owed.clear();
        self.unclaimed = loaded.schedules;
        Ok(loaded.notes)
    }

    fn claim(&mut self, entry: &Entry) -> Option<Progress> {
        if self.unclaimed.is_empty() {
            return None;
        }
        self.unclaimed.get_mut(&(entry.name.clone(), entry.recurrence))?.pop_front()
    }

    fn start_afresh(&mut self, conditions: &Conditions) {
        self.queues = Default::default();
        for (key, entry) in std::mem::take(&mut self.entries) {
            self.insert(key, &entry.name, entry.recurrence, conditions);
        }
    }

    /// A reset undoes the jumps, so the days that they paid ahead are to be lived again.
    fn go_on_from_reset(&mut self, conditions: &Conditions) {
        self.queues = Default::default();
        for (key, entry) in std::mem::take(&mut self.entries) {
            let next_due = entry.next_due.min(entry.recurrence.next_due(conditions));
            self.enqueue(key, Entry { next_due, ..entry });
        }
        for ((_, recurrence), group) in &mut self.unclaimed {
            for progress in group {
                progress.next_due = progress.next_due.min(recurrence.next_due(conditions));
            }
        }
    }

    fn enqueue(&mut self, key: Key, entry: Entry) {
        self.dequeue(key);
        self.queues[entry.recurrence.reading_index()].insert((entry.next_due, key));
        self.entries.insert(key, entry);
        self.quiet = None;
    }

    fn dequeue(&mut self, key: Key) -> Option<Entry> {
        let entry = self.entries.remove(&key)?;
        self.queues[entry.recurrence.reading_index()].remove(&(entry.next_due, key));
        Some(entry)
    }
}
