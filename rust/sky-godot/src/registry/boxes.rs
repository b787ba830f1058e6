//! The `AreaWeather` and `SkyInterior` nodes in the tree.

use std::collections::{BTreeMap, VecDeque};

use glam::{Affine3A, Vec3};
use godot::classes::notify::Node3DNotification as On;
use godot::prelude::*;

use super::{Epoch, Space, moving_interiors};
use crate::engine::convert::{affine, vec3};
use crate::engine::lock::Lock;

/// A box entered or left the tree, moved or was edited.
pub static EPOCH: Epoch = Epoch::new();
static BOXES: Lock<Boxes> = Lock::new(Boxes { placed: BTreeMap::new(), changed: VecDeque::new() });

/// As many changes are kept as there are boxes, and this many more. Past that, reading every box costs no more.
const SPARE_CHANGES: usize = 512;

struct Boxes {
    placed: BTreeMap<InstanceId, Placed>,
    /// The box that each of the latest epochs changed.
    changed: VecDeque<InstanceId>,
}

#[derive(PartialEq)]
pub struct Placed {
    space: Space,
    pub transform: Affine3A,
    pub size: Vec3,
    pub blend_distance: f32,
    pub content: Content,
}

#[derive(PartialEq)]
pub enum Content {
    Area { id: String, priority: i64 },
    Interior { darkness: f32 },
}

pub fn put(node: &Gd<Node3D>, size: Vector3, blend_distance: f32, content: Content) {
    if let Some(space) = node.is_inside_tree().then(|| Space::of(node)).flatten() {
        let transform = affine(node.get_global_transform());
        let was = BOXES.lock().placed.get(&node.instance_id()).map(|it| (it.transform, it.size));
        if matches!(content, Content::Interior { .. }) && was.is_some_and(|was| was != (transform, vec3(size))) {
            moving_interiors::note_move(node.instance_id(), space, node.get_global_position(), size);
        }
        let placed = Placed { space, transform, size: vec3(size), blend_distance, content };
        replace(node.instance_id(), transform.is_finite().then_some(placed));
    }
}

/// Handles a box's notification, and says whether it must be [`put`] again. `node` may not be asked
/// for while it is being made.
pub fn follow(node: impl Fn() -> Gd<Node3D>, what: On) -> bool {
    match what {
        On::ENTER_TREE => {
            node().set_notify_transform(true);
            node().set_notify_local_transform(true);
        }
        On::EXIT_TREE => {
            replace(node().instance_id(), None);
            moving_interiors::remove(node().instance_id());
        }
        _ => {}
    }
    matches!(what, On::ENTER_TREE | On::TRANSFORM_CHANGED | On::LOCAL_TRANSFORM_CHANGED)
}

fn replace(node: InstanceId, new: Option<Placed>) {
    let Boxes { placed, changed } = &mut *BOXES.lock();
    if placed.get(&node) == new.as_ref() {
        return;
    }
    match new {
        Some(new) => placed.insert(node, new),
        None => placed.remove(&node),
    };
    changed.push_back(node);
    changed.drain(..changed.len().saturating_sub(placed.len() + SPARE_CHANGES));
    EPOCH.bump();
}

/// Gives `read` each box that has changed since `epoch`, with `None` for one that is not in `space`.
/// Returns the epoch that it is then at, or `None` if it is too far behind and must [`read_all`].
pub fn read_changes(
    epoch: u64,
    space: Option<Space>,
    mut read: impl FnMut(InstanceId, Option<&Placed>),
) -> Option<u64> {
    let Boxes { placed, changed } = &*BOXES.lock();
    let first = changed.len().checked_sub((EPOCH.get() - epoch) as usize)?;
    for &node in changed.range(first..) {
        read(node, placed.get(&node).filter(|it| Some(it.space) == space));
    }
    Some(EPOCH.get())
}

/// With the epoch that they are of.
pub fn read_all<T>(space: Option<Space>, mut read: impl FnMut(InstanceId, &Placed) -> T) -> (u64, Vec<T>) {
    let boxes = BOXES.lock();
    let in_space = boxes.placed.iter().filter(|(_, it)| Some(it.space) == space);
    (EPOCH.get(), in_space.map(|(&node, it)| read(node, it)).collect())
}
