//! The directors in each space.

use std::collections::BTreeMap;

use godot::prelude::*;

use super::{SCENE, Shared, Space, followers, watcher};
use crate::convert::alive;
use crate::director::SkyDirector;

/// In the order in which they entered the tree.
static DIRECTORS: Shared<BTreeMap<Space, Vec<InstanceId>>> = Shared::new(BTreeMap::new());

pub fn add(space: Space, director: InstanceId, tree: Gd<SceneTree>) {
    DIRECTORS.lock().entry(space).or_default().push(director);
    watcher::watch(tree);
    watcher::scene_changed();
}

pub fn remove(director: InstanceId) {
    DIRECTORS.lock().retain(|_, directors| {
        directors.retain(|&other| other != director);
        !directors.is_empty()
    });
    followers::post(director, None);
    SCENE.bump();
}

/// The director that drives a space's light and environment: the one that has been there longest.
pub fn first(space: Space) -> Option<InstanceId> {
    DIRECTORS.lock().get(&space)?.first().copied()
}

/// The `chosen` director, or else the first in the node's space.
pub fn serving(node: &Node, chosen: &Option<Gd<SkyDirector>>) -> Option<InstanceId> {
    alive(chosen).map(|director| director.instance_id()).or_else(|| first(Space::of(node)?))
}

/// The director whose weather materials and speakers get: the first in the root's space, or else in any.
pub fn main(root: Option<Space>) -> Option<InstanceId> {
    root.and_then(first).or_else(|| Some(DIRECTORS.lock().values().next()?[0]))
}

pub fn leading() -> Vec<InstanceId> {
    DIRECTORS.lock().values().map(|directors| directors[0]).collect()
}

pub fn all() -> Vec<Gd<SkyDirector>> {
    DIRECTORS.lock().values().flatten().copied().flat_map(Gd::try_from_instance_id).collect()
}
