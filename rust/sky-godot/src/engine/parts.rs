//! The nodes that the addon makes for itself, and how to tell them from the game's.

use godot::classes::MeshInstance3D;
use godot::classes::geometry_instance_3d::{GiMode, ShadowCastingSetting};
use godot::classes::node::InternalMode;
use godot::prelude::*;

/// The key of the metadata in which a part has its own instance id.
pub const PART: &str = "_sky_director_part";

/// Adds an internal child, which is neither saved nor duplicated with its parent.
pub fn add_part<T: Inherits<Node>>(parent: &mut Gd<T>, part: &Gd<Node>) {
    mark_as_part(part);
    parent.upcast_mut().add_child_ex(part).internal(InternalMode::BACK).done();
}

pub fn mark_as_part(part: &Gd<Node>) {
    part.clone().set_meta(PART, &part.instance_id().to_variant());
}

/// Whether it came from a scene that the game packed with a part in it. Its parent makes its own.
pub fn is_copy_of_part(node: &Gd<Node>) -> bool {
    is_part(node) && node.get_meta(PART) != node.instance_id().to_variant()
}

pub fn remove_part(mut part: Gd<Node>) {
    if let Some(mut parent) = part.get_parent() {
        parent.remove_child(&part);
    }
    part.queue_free();
}

/// The game may have freed a part, or removed it in order to.
pub fn is_child_of<N: Inherits<Node>>(part: &Gd<N>, parent: &Gd<Node>) -> bool {
    part.is_instance_valid() && part.upcast_ref().get_parent().as_ref() == Some(parent)
}

/// Makes or removes a driver and its node.
pub fn keep_if_wanted<'a, T, N: Inherits<Node>>(
    driver: &'a mut Option<T>,
    wanted: bool,
    parent: &mut Gd<Node>,
    make: fn() -> T,
    node: fn(&T) -> &Gd<N>,
) -> Option<&'a mut T> {
    driver.take_if(|driver| !is_child_of(node(driver), parent));
    // Adding the previous node ran the game's signal handlers, which may have freed the whole level.
    if !wanted || !parent.is_inside_tree() {
        remove_part(node(&driver.take()?).clone().upcast());
        return None;
    }
    if driver.is_none() {
        add_part(parent, &node(driver.insert(make())).clone().upcast());
    }
    driver.as_mut().filter(|driver| node(driver).is_instance_valid())
}

pub fn is_part(node: &Node) -> bool {
    node.has_meta(PART)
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
