//! The `SkyInterior` nodes that have moved lately. A shelter map cannot keep up with them.

use std::collections::BTreeMap;

use godot::prelude::*;
use sky_core::Nanos;

use super::{Space, directors};
use crate::engine::lock::Lock;
use crate::engine::monotonic;

/// By then the shelter map has been drawn twice with the interior at rest.
const SETTLED_AFTER: Nanos = Nanos::from_millis(30_000);

static MOVING: Lock<BTreeMap<InstanceId, Moving>> = Lock::new(BTreeMap::new());

#[derive(Clone, Copy)]
pub struct Moving {
    pub node: InstanceId,
    pub size: Vector3,
    space: Space,
    centre: Vector3,
    moved_at: Nanos,
}

pub(super) fn note_move(node: InstanceId, space: Space, centre: Vector3, size: Vector3) {
    let has_started = MOVING.lock().insert(node, Moving { node, size, space, centre, moved_at: monotonic() }).is_none();
    // A node hears that its parent has moved only after the directors have had their turn.
    directors::first(space).filter(|_| has_started).into_iter().for_each(directors::catch_up_soon);
}

pub(super) fn remove(node: InstanceId) {
    MOVING.lock().remove(&node);
}

/// The nearest first.
pub fn nearest(space: Space, viewer: Vector3, count: usize) -> Vec<Moving> {
    let mut moving = MOVING.lock();
    if moving.is_empty() {
        return Vec::new();
    }
    let now = monotonic();
    moving.retain(|_, it| now - it.moved_at < SETTLED_AFTER);
    let gap = |it: &Moving| it.centre.distance_to(viewer) - it.size.length() / 2.0;
    let mut nearest: Vec<Moving> = Vec::new();
    for interior in moving.values().filter(|it| it.space == space) {
        nearest.insert(nearest.partition_point(|other| gap(other) <= gap(interior)), *interior);
        nearest.truncate(count);
    }
    nearest
}
