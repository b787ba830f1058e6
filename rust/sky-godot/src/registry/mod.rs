//! Which of our nodes are in the tree, and whether that or the scene's lighting has changed.
//!
//! Directors compare a counter each frame instead of searching the tree. Only plain data and ids
//! are kept, since a static outlives the engine.

pub mod boxes;
pub mod directors;
pub mod followers;
pub mod lamps;
pub mod skybox_times;
pub mod watcher;

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

use godot::prelude::*;

/// A static that a panic in one call does not take from all the later ones.
pub struct Shared<T>(Mutex<T>);

impl<T> Shared<T> {
    pub const fn new(value: T) -> Self {
        Self(Mutex::new(value))
    }

    /// Call nothing in the engine while it is held, as that may call back.
    pub fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Counts changes to one kind of thing. It is never 0.
pub struct Epoch(AtomicU64);

impl Epoch {
    const fn new() -> Self {
        Self(AtomicU64::new(1))
    }

    pub fn get(&self) -> u64 {
        self.0.load(Relaxed)
    }

    fn bump(&self) {
        self.0.fetch_add(1, Relaxed);
    }
}

/// A director, directional light or world environment entered or left the tree.
pub static SCENE: Epoch = Epoch::new();
/// A mesh entered or left the tree.
pub static GEOMETRY: Epoch = Epoch::new();

/// Stands for the `World3D` that a node is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Space(InstanceId);

impl Space {
    pub fn of(node: &Node) -> Option<Self> {
        Some(Self(node.get_viewport()?.find_world_3d()?.instance_id()))
    }
}
