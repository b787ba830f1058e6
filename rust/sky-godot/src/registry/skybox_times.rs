//! The `SkyboxTime` nodes in the tree.

use std::collections::BTreeMap;

use godot::prelude::*;
use sky_core::view::skybox_time::SkyboxTime;

use super::{Epoch, Space, directors};
use crate::engine::lock::Lock;

/// One entered or left the tree, or was written. Its count also says which was written last.
pub static EPOCH: Epoch = Epoch::new();
static TIMES: Lock<Times> = Lock::new(Times { keys: BTreeMap::new(), settings: BTreeMap::new() });

/// Whom a `SkyboxTime` is for: one director, or the first in a space.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Audience {
    Director(InstanceId),
    Space(Space),
}

struct Times {
    keys: BTreeMap<InstanceId, (Audience, u64)>,
    /// By audience, and the epoch in which each was written.
    settings: BTreeMap<(Audience, u64), SkyboxTime>,
}

pub fn set(node: InstanceId, setting: Option<(Audience, SkyboxTime)>) {
    let mut times = TIMES.lock();
    if let Some(key) = times.keys.remove(&node) {
        times.settings.remove(&key);
    }
    if let Some((audience, setting)) = setting {
        times.keys.insert(node, (audience, EPOCH.get()));
        times.settings.insert((audience, EPOCH.get()), setting);
    }
    EPOCH.bump();
}

pub fn for_director(director: InstanceId, space: Option<Space>) -> Option<SkyboxTime> {
    let led = space.filter(|&space| directors::first(space) == Some(director)).map(Audience::Space);
    let times = TIMES.lock();
    let latest = |audience| times.settings.range((audience, 0)..=(audience, u64::MAX)).next_back();
    let candidates = led.into_iter().chain([Audience::Director(director)]).filter_map(latest);
    candidates.max_by_key(|&(&(_, epoch), _)| epoch).map(|(_, &setting)| setting)
}
