//! The materials of the game's meshes.

use godot::classes::{GeometryInstance3D, Material, Mesh, MeshInstance3D, MultiMeshInstance3D, RenderingServer};
use godot::prelude::*;

/// As against particles, a sprite or a label.
pub fn is_mesh(instance: &Gd<GeometryInstance3D>) -> bool {
    match_class! { instance.clone(),
        _ @ MeshInstance3D => true,
        _ @ MultiMeshInstance3D => true,
        other => other.is_class("CSGShape3D"),
    }
}

/// By name, as a trimmed engine may lack the class.
pub fn is_grid_map(node: &Node) -> bool {
    node.is_class("GridMap")
}

/// The material that each surface is drawn with.
pub fn materials(instance: &Gd<GeometryInstance3D>) -> Vec<Option<Gd<Material>>> {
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

/// Draws an overlay through the server, so that the node and its scene file stay as they are. It lasts
/// until `material_overlay` is next set.
pub fn draw_overlay(instance: &GeometryInstance3D, overlay: Option<&Gd<Material>>) {
    let overlay = overlay.map_or(Rid::Invalid, |overlay| overlay.get_rid());
    RenderingServer::singleton().instance_geometry_set_material_overlay(instance.get_instance(), overlay);
}
