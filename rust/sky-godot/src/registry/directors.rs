//! The directors in the tree, and which of them serves a node.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use godot::prelude::*;
use sky_core::Nanos;
use sky_core::net::PeerId;

use super::roster::Roster;
use super::{SCENE, Space};
use crate::engine::lock::Lock;
use crate::engine::node_and_ancestors;
use crate::engine::threads::Deferred;

/// The engine's two kinds of frame.
#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    Idle,
    Physics,
}

/// One frame of the engine's.
pub struct EngineFrame {
    pub step: Step,
    /// It follows `Engine.time_scale`.
    pub delta: Nanos,
    pub time_scale: f64,
    /// The real seconds of all idle frames so far.
    pub real_seconds: f64,
    /// Those of the last one.
    pub last_real_seconds: f32,
    pub is_tree_paused: bool,
}

/// What the layers below a director ask of it. Each may run the game's code, so hold no lock.
pub trait Director: Send + Sync {
    fn run_frame(&self, frame: &EngineFrame);
    /// Brings the scene up to date, and emits the signals that are waiting.
    fn catch_up(&self);
    /// Gives the scene its own values back, until the next frame.
    fn release_scene(&self);
    fn receive_packet(&self, peer: PeerId, bytes: &[u8]);
    fn forget_peer(&self, peer: PeerId);
    fn reload_changed_files(&self);
}

#[derive(Clone, Copy)]
struct Place {
    space: Space,
    viewport: Option<InstanceId>,
    /// Counts directors as they enter the tree.
    turn: u64,
}

struct Directors {
    roster: Roster<dyn Director>,
    places: BTreeMap<InstanceId, Place>,
    /// In the order in which they entered the tree.
    by_space: BTreeMap<Space, BTreeMap<u64, InstanceId>>,
    turns: u64,
    behind: BTreeSet<InstanceId>,
}

static DIRECTORS: Lock<Directors> = Lock::new(Directors {
    roster: Roster::new(),
    places: BTreeMap::new(),
    by_space: BTreeMap::new(),
    turns: 0,
    behind: BTreeSet::new(),
});

static CATCH_UP: Deferred = Deferred::new(|| {
    let behind = std::mem::take(&mut DIRECTORS.lock().behind);
    behind.into_iter().filter_map(get).for_each(|director| director.catch_up());
});

pub fn add(node: &Gd<Node>, space: Space, director: Arc<dyn Director>) {
    let (id, viewport) = (node.instance_id(), node.get_viewport().map(|viewport| viewport.instance_id()));
    remove(id);
    let mut directors = DIRECTORS.lock();
    directors.turns += 1;
    let turn = directors.turns;
    directors.roster.insert(id, director);
    directors.places.insert(id, Place { space, viewport, turn });
    directors.by_space.entry(space).or_default().insert(turn, id);
    drop(directors);
    scene_changed(Some(space));
}

pub fn remove(id: InstanceId) {
    let mut directors = DIRECTORS.lock();
    let Some(Place { space, turn, .. }) = directors.places.remove(&id) else {
        return;
    };
    directors.roster.remove(id);
    let others = directors.by_space.entry(space).or_default();
    others.remove(&turn);
    if others.is_empty() {
        directors.by_space.remove(&space);
    }
    drop(directors);
    scene_changed(Some(space));
}

/// A scene change comes after the frame's processing, so the space's director is called again before
/// the frame is drawn with two suns or none.
pub(super) fn scene_changed(space: Option<Space>) {
    SCENE.bump();
    space.and_then(first).into_iter().for_each(catch_up_soon);
}

/// Has the main thread call [`Director::catch_up`] before the frame is drawn.
pub fn catch_up_soon(director: InstanceId) {
    DIRECTORS.lock().behind.insert(director);
    CATCH_UP.request();
}

pub fn get(id: InstanceId) -> Option<Arc<dyn Director>> {
    DIRECTORS.lock().roster.get(id)
}

pub fn all() -> Arc<[Arc<dyn Director>]> {
    DIRECTORS.lock().roster.list()
}

/// The director that drives a space's light and environment: the one that has been there longest.
pub fn first(space: Space) -> Option<InstanceId> {
    DIRECTORS.lock().by_space.get(&space)?.values().next().copied()
}

/// The director whose weather materials and speakers get: the first in the root's space, or else in any.
pub fn main(root: Option<Space>) -> Option<InstanceId> {
    root.and_then(first).or_else(|| DIRECTORS.lock().by_space.values().next()?.values().next().copied())
}

/// A node's space, as any thread can tell it: that of the nearest viewport above it that has a director.
pub fn space_from_any_thread(node: &Gd<Node>) -> Option<Space> {
    let directors = DIRECTORS.lock();
    let place_in = |viewport| directors.places.values().find(|place| place.viewport == Some(viewport));
    node_and_ancestors(node).find_map(|it| place_in(it.instance_id())).map(|place| place.space)
}

/// The nearest director at or above a node, unless that is in another 3D world and the node's has its own.
pub fn above(node: &Gd<Node>, space: Space) -> Option<InstanceId> {
    let space_of = |id| DIRECTORS.lock().places.get(&id).map(|place| place.space);
    let (id, its_space) =
        node_and_ancestors(node).find_map(|it| Some((it.instance_id(), space_of(it.instance_id())?)))?;
    (its_space == space || first(space).is_none()).then_some(id)
}

/// The director that a node takes if it names none: the one [`above`] it, or else the first in its space.
pub fn serving(node: &Gd<Node>, space: Space) -> Option<InstanceId> {
    above(node, space).or_else(|| first(space))
}
