//! Small nodes that a game puts on its own props and characters.

mod contrast;
mod interior;
mod lantern;
mod marker;
mod nameplate;
mod surfaces;
mod telegraph;

use godot::classes::{GeometryInstance3D, Material, Mesh, MeshInstance3D, MultiMeshInstance3D};
use godot::prelude::*;

/// What a helper acts on: its children and all below them, or if it has none, its parent and all below that.
fn scope(helper: &Gd<Node>) -> Gd<Node> {
    helper.get_parent().filter(|_| helper.get_child_count() == 0).unwrap_or_else(|| helper.clone())
}

fn subjects<T: Inherits<Node>>(helper: &Gd<Node>) -> Vec<Gd<T>> {
    let root = scope(helper);
    let below = root.find_children_ex("*").type_(&T::class_id().to_gstring()).owned(false).done();
    [root].into_iter().chain(below.iter_shared()).filter(|node| !is_ours(node)).flat_map(Gd::try_cast).collect()
}

/// Whether the node is a part that one of the addon's nodes made for itself.
pub fn is_ours(node: &Gd<Node>) -> bool {
    node.has_meta(OURS)
}

pub const OURS: &str = "_sky_director_part";

/// The material that each surface is drawn with.
fn materials(instance: &Gd<GeometryInstance3D>) -> Vec<Option<Gd<Material>>> {
    let of_mesh =
        |mesh: Gd<Mesh>| (0..mesh.get_surface_count()).map(|index| mesh.surface_get_material(index)).collect();
    if let Some(material) = instance.get_material_override() {
        return vec![Some(material)];
    }
    match_class! { instance.clone(),
        single @ MeshInstance3D => {
            (0..single.get_surface_override_material_count()).map(|index| single.get_active_material(index)).collect()
        },
        many @ MultiMeshInstance3D => many.get_multimesh().and_then(|many| many.get_mesh()).map_or_else(Vec::new, of_mesh),
        // By name, as a trimmed engine may lack the class.
        other => Vec::from_iter(other.is_class("CSGShape3D").then(|| other.get("material").try_to().ok())),
    }
}
