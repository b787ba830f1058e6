//! The game's directional lights, world environments, cameras and reflection probes, by the space that they are in.

use std::collections::{BTreeMap, BTreeSet};

use godot::classes::Camera3D;
use godot::prelude::*;

use super::Space;
use crate::engine::lock::Lock;
use crate::engine::{is_editor, scene_tree};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Light,
    Environment,
    Camera,
    Probe,
}

struct SceneNodes {
    places: BTreeMap<InstanceId, (Space, Kind)>,
    by_place: BTreeMap<(Space, Kind), BTreeSet<InstanceId>>,
}

static NODES: Lock<SceneNodes> = Lock::new(SceneNodes { places: BTreeMap::new(), by_place: BTreeMap::new() });

/// Returns its space.
pub(super) fn add(node: &Gd<Node>, kind: Kind) -> Option<Space> {
    let (id, space) = (node.instance_id(), Space::of(node)?);
    let mut nodes = NODES.lock();
    nodes.places.insert(id, (space, kind));
    nodes.by_place.entry((space, kind)).or_default().insert(id);
    Some(space)
}

/// Returns where it was, if it was one of them.
pub(super) fn remove(node: InstanceId) -> Option<(Space, Kind)> {
    let mut nodes = NODES.lock();
    let place = nodes.places.remove(&node)?;
    let others = nodes.by_place.entry(place).or_default();
    others.remove(&node);
    if others.is_empty() {
        nodes.by_place.remove(&place);
    }
    Some(place)
}

/// In tree order.
pub fn of_kind<T: Inherits<Node>>(space: Space, kind: Kind) -> Vec<Gd<T>> {
    of_kind_if(space, kind, |_| true)
}

pub fn of_kind_if<T: Inherits<Node>>(space: Space, kind: Kind, is_wanted: fn(&Gd<Node>) -> bool) -> Vec<Gd<T>> {
    let ids: Vec<_> = NODES.lock().by_place.get(&(space, kind)).into_iter().flatten().copied().collect();
    in_tree_order(ids, is_wanted)
}

/// The current cameras of the viewports that draw a space, in tree order.
pub fn drawing_cameras(space: Space) -> Vec<Gd<Camera3D>> {
    // A viewport can be given another world with no notice, so where each camera entered the tree does not count.
    let nodes = NODES.lock();
    let ids = nodes
        .by_place
        .iter()
        .filter(|((_, kind), _)| *kind == Kind::Camera)
        .flat_map(|(_, ids)| ids)
        .copied()
        .collect();
    drop(nodes);
    in_tree_order(ids, |node| {
        node.clone().cast::<Camera3D>().is_current()
            && node.get_viewport().is_some_and(|viewport| !viewport.is_3d_disabled())
            && Space::of(node) == Some(space)
    })
}

fn in_tree_order<T: Inherits<Node>>(ids: Vec<InstanceId>, is_wanted: impl Fn(&Gd<Node>) -> bool) -> Vec<Gd<T>> {
    let mut nodes: Vec<Gd<Node>> = ids.into_iter().flat_map(Gd::<Node>::try_from_instance_id).collect();
    nodes.retain(|node| node.is_inside_tree() && is_wanted(node));
    if is_editor() {
        // The editor's preview sun and environment share the edited scene's space.
        let scene = scene_tree().and_then(|tree| tree.get_edited_scene_root());
        nodes.retain(|node| scene.as_ref().is_some_and(|scene| scene == node || scene.is_ancestor_of(node)));
    }
    nodes.sort_by(|a, b| a.is_greater_than(b).cmp(&b.is_greater_than(a)));
    nodes.into_iter().flat_map(Gd::try_cast).collect()
}
