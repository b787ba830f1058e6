//! Tells helper nodes which director is theirs and what it shows, when that changes. In between they cost nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use godot::prelude::*;
use sky_core::world::look::Telegraph;

use super::{Space, directors};
use crate::engine::lock::Lock;
use crate::engine::threads::{Deferred, is_main_thread};

/// What a director shows, as far as helpers care.
#[derive(Clone, Copy, PartialEq)]
pub struct Shown {
    pub lantern_level: f32,
    /// Whether there is water or snow on the ground.
    pub is_weathered: bool,
    pub telegraph: Telegraph,
}

pub trait Follower {
    /// Either is `None` if there is none.
    fn follow(&mut self, director: Option<InstanceId>, shown: Option<Shown>);
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Interest {
    /// Only in which director it has.
    Director,
    /// In what that shows, too.
    Shown,
}

/// Followers that are told of the same things.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    Of(InstanceId, Interest),
    WithoutDirector(Option<Space>),
}

#[derive(Clone)]
struct Entry {
    follower: Arc<Lock<dyn Follower>>,
    interest: Interest,
    named: Option<InstanceId>,
    group: Group,
}

struct Followers {
    entries: BTreeMap<InstanceId, Entry>,
    groups: BTreeMap<Group, BTreeSet<InstanceId>>,
    shown: BTreeMap<InstanceId, Shown>,
    /// Those that must look for their director again.
    orphans: BTreeSet<InstanceId>,
}

static FOLLOWERS: Lock<Followers> = Lock::new(Followers {
    entries: BTreeMap::new(),
    groups: BTreeMap::new(),
    shown: BTreeMap::new(),
    orphans: BTreeSet::new(),
});

static REHOME: Deferred = Deferred::new(|| {
    let orphans = std::mem::take(&mut FOLLOWERS.lock().orphans);
    orphans.into_iter().for_each(rejoin);
});

/// For a node in the tree. It follows the director that it has `named`, or else the one that serves it, from now.
/// Another thread leaves that to the main one.
pub fn join(node: &Gd<Node>, named: Option<InstanceId>, interest: Interest, follower: Arc<Lock<dyn Follower>>) {
    if !is_main_thread() {
        let mut followers = FOLLOWERS.lock();
        followers.entries.entry(node.instance_id()).and_modify(|entry| entry.named = named);
        followers.orphans.insert(node.instance_id());
        return REHOME.request();
    }
    let (id, space) = (node.instance_id(), Space::of(node));
    let director = named.filter(|named| named.lookup_validity()).or_else(|| directors::serving(node, space?));
    let group = director.map_or(Group::WithoutDirector(space), |director| Group::Of(director, interest));
    leave(id);
    let shown = {
        let mut followers = FOLLOWERS.lock();
        followers.entries.insert(id, Entry { follower: follower.clone(), interest, named, group });
        followers.groups.entry(group).or_default().insert(id);
        director.and_then(|director| followers.shown.get(&director).copied())
    };
    follower.lock().follow(director, shown);
}

pub fn leave(node: InstanceId) {
    let mut followers = FOLLOWERS.lock();
    if let Some(Entry { group, .. }) = followers.entries.remove(&node) {
        let members = followers.groups.entry(group).or_default();
        members.remove(&node);
        if members.is_empty() {
            followers.groups.remove(&group);
        }
    }
}

fn rejoin(id: InstanceId) {
    let entry = FOLLOWERS.lock().entries.get(&id).cloned();
    if let Some((entry, node)) = entry.zip(Gd::try_from_instance_id(id).ok()) {
        join(&node, entry.named, entry.interest, entry.follower);
    }
}

fn members(group: Group) -> Vec<InstanceId> {
    FOLLOWERS.lock().groups.get(&group).into_iter().flatten().copied().collect()
}

pub fn director_entered(space: Space) {
    members(Group::WithoutDirector(Some(space))).into_iter().for_each(rejoin);
}

/// For one that has left the tree or been freed. Its followers look for another when the tree has settled.
pub fn director_left(director: InstanceId) {
    let orphans = [Interest::Director, Interest::Shown].map(|interest| members(Group::Of(director, interest))).concat();
    let mut followers = FOLLOWERS.lock();
    followers.shown.remove(&director);
    if !orphans.is_empty() {
        followers.orphans.extend(orphans);
        REHOME.request();
    }
}

/// Whether any helper wants to know what the director shows.
pub fn is_watched(director: InstanceId) -> bool {
    FOLLOWERS.lock().groups.contains_key(&Group::Of(director, Interest::Shown))
}

pub fn tell(director: InstanceId, shown: Shown) {
    FOLLOWERS.lock().shown.insert(director, shown);
    for id in members(Group::Of(director, Interest::Shown)) {
        let follower = FOLLOWERS.lock().entries.get(&id).map(|entry| entry.follower.clone());
        if let Some(mut follower) = follower.as_deref().and_then(Lock::lock_unless_held) {
            follower.follow(Some(director), Some(shown));
        }
    }
}

pub fn has_been_told(director: InstanceId) -> bool {
    FOLLOWERS.lock().shown.contains_key(&director)
}
