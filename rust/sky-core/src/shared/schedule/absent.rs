//! The progress of schedules that are not there: those that were removed, and those of a save that have yet to come.

use std::collections::BTreeMap;

use crate::shared::conditions::Conditions;
use crate::shared::recurrence::{Identity, Progress, SavedSchedules};

/// A schedule's turn among those of the same identity. Those of a save that have yet to come are last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Turn<Key> {
    Inserted(Key),
    Saved(usize),
}

#[derive(Clone, Debug)]
pub(super) struct Absent<Key> {
    groups: BTreeMap<Identity, BTreeMap<Turn<Key>, Progress>>,
    /// So that a schedule which comes back under another name is still known.
    removed: BTreeMap<Key, Identity>,
    removed_after_pruning: usize,
}

impl<Key> Default for Absent<Key> {
    fn default() -> Self {
        Self { groups: BTreeMap::new(), removed: BTreeMap::new(), removed_after_pruning: 0 }
    }
}

impl<Key: Copy + Ord> Absent<Key> {
    pub fn from_save(saved: SavedSchedules) -> Self {
        let groups = saved.into_iter().map(|(identity, group)| (identity, (0..).map(Turn::Saved).zip(group).collect()));
        Self { groups: groups.collect(), ..Self::default() }
    }

    /// Those that the clock alone does not account for.
    pub fn into_save(mut self, conditions: &Conditions) -> SavedSchedules {
        self.prune(conditions);
        self.groups.into_iter().map(|(identity, group)| (identity, group.into_values().collect())).collect()
    }

    pub fn add(&mut self, key: Key, identity: Identity, progress: Progress) {
        self.groups.entry(identity.clone()).or_default().insert(Turn::Inserted(key), progress);
        self.removed.insert(key, identity);
    }

    /// The schedule's own progress, or else that of the first whose place it takes.
    pub fn claim(&mut self, key: Key, identity: &Identity) -> Option<Progress> {
        if let Some(former) = self.removed.remove(&key)
            && let Some(own) = self.groups.get_mut(&former).and_then(|group| group.remove(&Turn::Inserted(key)))
            && former.1 == identity.1
        {
            return Some(own);
        }
        let (turn, progress) = self.groups.get_mut(identity)?.pop_first()?;
        if let Turn::Inserted(replaced) = turn {
            self.removed.remove(&replaced);
        }
        Some(progress)
    }

    /// Makes each due no later than it would be if it were new.
    pub fn forget_payments_ahead(&mut self, conditions: &Conditions) {
        for ((_, recurrence), group) in &mut self.groups {
            for progress in group.values_mut() {
                progress.next_due = progress.next_due.min(recurrence.next_due(conditions));
            }
        }
    }

    pub fn forget_removed(&mut self) {
        for (key, identity) in std::mem::take(&mut self.removed) {
            self.groups.entry(identity).or_default().remove(&Turn::Inserted(key));
        }
    }

    /// Each time that their number has doubled, so that a removal costs the same however many there are.
    pub fn prune_if_grown(&mut self, conditions: &Conditions) {
        if self.removed.len() > self.removed_after_pruning * 2 {
            self.prune(conditions);
        }
    }

    /// A group goes whole or not at all, since its members are told apart by their turns.
    fn prune(&mut self, conditions: &Conditions) {
        self.groups.retain(|(_, recurrence), group| {
            let by_the_clock = recurrence.next_due(conditions);
            group.values().any(|progress| progress.owed > 0 || progress.next_due > by_the_clock)
        });
        self.removed.retain(|_, identity| self.groups.contains_key(identity));
        self.removed_after_pruning = self.removed.len();
    }
}
