//! Tells helper nodes what their director shows, when that changes, so that they cost nothing in between.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, MutexGuard, PoisonError};

use godot::prelude::*;
use sky_core::look::Telegraph;

use crate::convert::alive;
use crate::director::SkyDirector;
use crate::registry::{self, Space};

#[derive(Clone, Copy, PartialEq)]
pub struct Cues {
    pub lantern_level: f32,
    /// Whether there is water or snow on the ground.
    pub is_weathered: bool,
    pub telegraph: Telegraph,
}

pub trait Follower {
    /// Call [`cues_for`] for the news.
    fn follow(&mut self);
}

struct Board {
    cues: BTreeMap<InstanceId, Cues>,
    followers: BTreeSet<InstanceId>,
    /// The lights of the lanterns that are in the tree.
    lamps: BTreeSet<InstanceId>,
}

fn board() -> MutexGuard<'static, Board> {
    static BOARD: Mutex<Board> =
        Mutex::new(Board { cues: BTreeMap::new(), followers: BTreeSet::new(), lamps: BTreeSet::new() });
    BOARD.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn set_following(node: InstanceId, following: bool) {
    _ = if following { board().followers.insert(node) } else { board().followers.remove(&node) };
}

/// Returns whether no other lantern has the light.
pub fn claim_lamp(light: InstanceId) -> bool {
    board().lamps.insert(light)
}

pub fn release_lamp(light: InstanceId) {
    board().lamps.remove(&light);
}

pub fn lamps() -> Vec<InstanceId> {
    board().lamps.iter().copied().collect()
}

/// From the `chosen` director, or else the one that drives the node's world. `None` if there is none.
pub fn cues_for(node: &Node, chosen: &Option<Gd<SkyDirector>>) -> Option<Cues> {
    let director =
        alive(chosen).map(|director| director.instance_id()).or_else(|| registry::first_director(Space::of(node)?));
    board().cues.get(&director?).copied()
}

/// `None` when the director has gone. Followers hear of it at the next [`tell`].
pub fn post(director: InstanceId, cues: Option<Cues>) {
    _ = match cues {
        Some(cues) => board().cues.insert(director, cues),
        None => board().cues.remove(&director),
    };
}

pub fn tell() {
    let followers = board().followers.clone();
    for node in followers.into_iter().flat_map(Gd::<Node>::try_from_instance_id) {
        if let Ok(mut follower) = node.try_dynify::<dyn Follower>() {
            follower.dyn_bind_mut().follow();
        }
    }
}
