//! Which nodes are in the tree, ours and the few of the game's that matter.
//!
//! Nothing searches the tree: each node is noted as it enters, and a director compares a counter each
//! frame. A static outlives the engine, so every entry goes when its node does.

pub mod boxes;
pub mod directors;
pub mod followers;
pub mod frame_tasks;
pub mod lamps;
pub mod moving_interiors;
pub mod occasional_tasks;
mod roster;
pub mod saver;
pub mod scene_nodes;
pub mod sky_views;
pub mod skybox_times;
pub mod watcher;

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use godot::prelude::*;

/// Counts changes to one kind of thing.
pub struct Epoch(AtomicU64);

impl Epoch {
    const fn new() -> Self {
        Self(AtomicU64::new(0))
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
/// A camera or a `SkyView` entered or left the tree, or the latter was edited.
pub static CAMERAS: Epoch = Epoch::new();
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
