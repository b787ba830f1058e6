//! The nodes that the addon makes for itself, and how to tell them from the game's.

use godot::classes::MeshInstance3D;
use godot::classes::geometry_instance_3d::{GiMode, ShadowCastingSetting};
use godot::classes::node::InternalMode;
use godot::prelude::*;

const OURS: &str = "_sky_director_part";

/// Adds an internal child, which is neither saved nor duplicated with its parent.
pub fn add_part<T: Inherits<Node>>(parent: &mut Gd<T>, part: &Gd<Node>) {
    part.clone().set_meta(OURS, &true.to_variant());
    parent.upcast_mut().add_child_ex(part).internal(InternalMode::BACK).done();
}

pub fn remove_part(mut part: Gd<Node>) {
    if let Some(mut parent) = part.get_parent() {
        parent.remove_child(&part);
    }
    part.queue_free();
}

pub fn is_part(node: &Node) -> bool {
    node.has_meta(OURS)
}

/// The game's nodes of class `T`, from `root` down, in tree order.
pub fn game_nodes_below<T: Inherits<Node>>(root: &Gd<Node>) -> Vec<Gd<T>> {
    let found = root.find_children_ex("*").type_(&T::class_id().to_gstring()).owned(false).done();
    [root.clone()].into_iter().chain(found.iter_shared()).filter(|node| !is_part(node)).flat_map(Gd::try_cast).collect()
}

/// A mesh instance that takes no part in shadows or global illumination.
pub fn unlit_instance(layers: u32) -> Gd<MeshInstance3D> {
    let mut instance = MeshInstance3D::new_alloc();
    instance.set_layer_mask(layers);
    instance.set_cast_shadows_setting(ShadowCastingSetting::OFF);
    instance.set_gi_mode(GiMode::DISABLED);
    instance
}
