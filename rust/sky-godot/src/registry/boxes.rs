//! The `AreaWeather` and `SkyInterior` nodes in the tree.

use std::collections::{BTreeMap, VecDeque};

use glam::{Affine3A, Vec3};
use godot::classes::notify::Node3DNotification as On;
use godot::prelude::*;
use sky_core::areas::scale_of;

use super::{Epoch, Shared, Space};
use crate::convert::{affine, vec3};

/// A box entered or left the tree, moved or was edited.
pub static EPOCH: Epoch = Epoch::new();
static BOXES: Shared<Boxes> = Shared::new(Boxes { placed: BTreeMap::new(), moves: VecDeque::new() });

/// A reader that is further behind than this reads every box again.
const MOVES_KEPT: usize = 512;

struct Boxes {
    placed: BTreeMap<InstanceId, Placed>,
    /// The latest changes, as far back as all were moves.
    moves: VecDeque<(InstanceId, Affine3A)>,
}

pub struct Placed {
    space: Space,
    /// As it was when it was last put, which a move must keep.
    scale: Vec3,
    pub transform: Affine3A,
    pub size: Vec3,
    pub blend_distance: f32,
    pub content: Content,
}

pub enum Content {
    Area { id: String, priority: i64 },
    Interior { darkness: f32 },
}

pub fn put(node: &Gd<Node3D>, size: Vector3, blend_distance: f32, content: Content) {
    if let Some(space) = node.is_inside_tree().then(|| Space::of(node)).flatten() {
        let transform = affine(node.get_global_transform());
        let placed = Placed { space, scale: scale_of(transform), transform, size: vec3(size), blend_distance, content };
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
        On::EXIT_TREE => replace(node().instance_id(), None),
        On::TRANSFORM_CHANGED | On::LOCAL_TRANSFORM_CHANGED => return node().is_inside_tree() && !shift(&node()),
        _ => {}
    }
    what == On::ENTER_TREE
}

/// Returns whether the box has only moved or turned.
fn shift(node: &Gd<Node3D>) -> bool {
    let (id, transform) = (node.instance_id(), affine(node.get_global_transform()));
    let Boxes { placed, moves } = &mut *BOXES.lock();
    let is_rigid =
        |it: &&mut Placed| transform.is_finite() && (scale_of(transform) / it.scale).abs_diff_eq(Vec3::ONE, 1e-5);
    let Some(placed) = placed.get_mut(&id).filter(is_rigid) else {
        return false;
    };
    if std::mem::replace(&mut placed.transform, transform) != transform {
        moves.drain(..moves.len().saturating_sub(MOVES_KEPT - 1));
        moves.push_back((id, transform));
        EPOCH.bump();
    }
    true
}

fn replace(node: InstanceId, placed: Option<Placed>) {
    let mut boxes = BOXES.lock();
    _ = match placed {
        Some(placed) => boxes.placed.insert(node, placed),
        None => boxes.placed.remove(&node),
    };
    boxes.moves.clear();
    EPOCH.bump();
}

/// Gives `shift` each move since `epoch`, unless more than moves has happened. Returns whether it did.
pub fn replay_moves(epoch: u64, mut shift: impl FnMut(InstanceId, Affine3A)) -> bool {
    let moves = &BOXES.lock().moves;
    let first = moves.len().checked_sub((EPOCH.get() - epoch) as usize);
    first.map(|first| moves.range(first..).for_each(|&(node, transform)| shift(node, transform))).is_some()
}

pub fn map<T>(space: Option<Space>, mut read: impl FnMut(InstanceId, &Placed) -> T) -> Vec<T> {
    BOXES.lock().placed.iter().filter(|(_, it)| Some(it.space) == space).map(|(&node, it)| read(node, it)).collect()
}
