//! Tells helper nodes what their director shows, when that changes, so that they cost nothing in between.

use std::collections::{BTreeMap, BTreeSet};

use godot::prelude::*;
use sky_core::look::Telegraph;

use super::{Shared, directors};
use crate::director::SkyDirector;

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

static CUES: Shared<BTreeMap<InstanceId, Cues>> = Shared::new(BTreeMap::new());
static FOLLOWERS: Shared<BTreeSet<InstanceId>> = Shared::new(BTreeSet::new());

pub fn set_following(node: InstanceId, following: bool) {
    _ = if following { FOLLOWERS.lock().insert(node) } else { FOLLOWERS.lock().remove(&node) };
}

/// From the `chosen` director, or else the one that drives the node's world. `None` if there is none.
pub fn cues_for(node: &Node, chosen: &Option<Gd<SkyDirector>>) -> Option<Cues> {
    let director = directors::serving(node, chosen)?;
    CUES.lock().get(&director).copied()
}

/// `None` when the director has gone. Followers hear of it at the next [`tell`].
pub fn post(director: InstanceId, cues: Option<Cues>) {
    _ = match cues {
        Some(cues) => CUES.lock().insert(director, cues),
        None => CUES.lock().remove(&director),
    };
}

pub fn tell() {
    let followers = FOLLOWERS.lock().clone();
    for node in followers.into_iter().flat_map(Gd::<Node>::try_from_instance_id) {
        if let Ok(mut follower) = node.try_dynify::<dyn Follower>() {
            follower.dyn_bind_mut().follow();
        }
    }
}
