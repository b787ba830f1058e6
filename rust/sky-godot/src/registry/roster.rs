//! A set of things that are each called in every frame, and that may come and go during those calls.

use std::collections::BTreeMap;
use std::sync::Arc;

use godot::prelude::*;

pub struct Roster<T: ?Sized> {
    members: BTreeMap<InstanceId, Arc<T>>,
    /// `None` after a change.
    list: Option<Arc<[Arc<T>]>>,
}

impl<T: ?Sized> Roster<T> {
    pub const fn new() -> Self {
        Self { members: BTreeMap::new(), list: None }
    }

    pub fn insert(&mut self, node: InstanceId, member: Arc<T>) {
        self.members.insert(node, member);
        self.list = None;
    }

    pub fn remove(&mut self, node: InstanceId) {
        self.members.remove(&node);
        self.list = None;
    }

    pub fn get(&self, node: InstanceId) -> Option<Arc<T>> {
        self.members.get(&node).cloned()
    }

    /// The members as they are now. While nothing changes, it allocates nothing.
    pub fn list(&mut self) -> Arc<[Arc<T>]> {
        self.list.get_or_insert_with(|| self.members.values().cloned().collect()).clone()
    }
}
