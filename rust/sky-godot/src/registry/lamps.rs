//! The lights of the lanterns that are in the tree.

use std::collections::BTreeSet;
use std::ops::Bound;

use godot::prelude::*;

use super::Shared;

static LAMPS: Shared<BTreeSet<InstanceId>> = Shared::new(BTreeSet::new());

/// Returns whether no other lantern has the light.
pub fn claim(light: InstanceId) -> bool {
    LAMPS.lock().insert(light)
}

pub fn release(light: InstanceId) {
    LAMPS.lock().remove(&light);
}

/// Up to `count` lamps, going round from the one after `last`.
pub fn after(last: Option<InstanceId>, count: usize) -> Vec<InstanceId> {
    let lamps = LAMPS.lock();
    let later = lamps.range((last.map_or(Bound::Unbounded, Bound::Excluded), Bound::Unbounded));
    later.chain(&*lamps).take(count.min(lamps.len())).copied().collect()
}
