//! The lights of the lanterns that are in the tree.

use std::collections::BTreeSet;
use std::ops::Bound;

use godot::prelude::*;

use crate::engine::lock::Lock;

static LAMPS: Lock<BTreeSet<InstanceId>> = Lock::new(BTreeSet::new());

pub fn add(light: InstanceId) {
    LAMPS.lock().insert(light);
}

pub fn remove(light: InstanceId) {
    LAMPS.lock().remove(&light);
}

/// Up to `count` lamps, going round from the one after `last`.
pub fn after(last: Option<InstanceId>, count: usize) -> Vec<InstanceId> {
    let lamps = LAMPS.lock();
    let later = lamps.range((last.map_or(Bound::Unbounded, Bound::Excluded), Bound::Unbounded));
    later.chain(&*lamps).take(count.min(lamps.len())).copied().collect()
}
