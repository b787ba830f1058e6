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
    crate::stage::below(&scope(helper))
}

fn meta<T: FromGodot>(object: &Object, name: &str) -> Option<T> {
    object.has_meta(name).then(|| object.get_meta(name).try_to().ok()).flatten()
}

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
