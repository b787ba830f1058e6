//! Weather on a `GridMap`. Its cells are no nodes, so the overlay is added to its library's materials instead, as a further pass.
//!
//! That goes through the server, so the materials stay as they are, and cells may come and go.

use std::collections::BTreeMap;
use std::sync::Arc;

use godot::classes::{Material, Mesh, RenderingServer, StandardMaterial3D};
use godot::prelude::*;

use super::coats::{Coat, Coating, Coats};

/// The covered maps, and what was done for each. Maps may share a library.
pub struct GridMaps(BTreeMap<InstanceId, Vec<Pass>>);

struct Pass {
    /// The last of the game's passes, or a stand-in for the engine's default material.
    after: Gd<Material>,
    /// The surface that has the stand-in.
    bare_surface: Option<(Gd<Mesh>, i32)>,
    overlay: Arc<Coating>,
}

impl GridMaps {
    pub const fn new() -> Self {
        Self(BTreeMap::new())
    }

    pub fn cover(&mut self, map: &Gd<Node>, takes_snow: bool, coats: &mut Coats) {
        self.uncover(map.instance_id());
        let mut passes = Vec::new();
        for mesh in library_meshes(map) {
            for surface in 0..mesh.get_surface_count() {
                let own = mesh.surface_get_material(surface);
                if let Some(coat) = Coat::over(own.clone(), takes_snow) {
                    let bare_surface = own.is_none().then(|| (mesh.clone(), surface));
                    let last = std::iter::successors(own, |material| material.get_next_pass()).last();
                    passes.push(Pass {
                        after: last.unwrap_or_else(default_material),
                        bare_surface,
                        overlay: coats.coating(coat),
                    });
                }
            }
        }
        passes.iter().for_each(Pass::draw);
        self.0.insert(map.instance_id(), passes);
    }

    pub fn uncover(&mut self, map: InstanceId) {
        if self.0.remove(&map).is_some() {
            self.0.values().flatten().for_each(Pass::draw);
        }
    }

    pub fn uncover_all(&mut self) {
        self.0.clear();
    }
}

impl Pass {
    fn draw(&self) {
        let mut server = RenderingServer::singleton();
        server.material_set_next_pass(self.after.get_rid(), self.overlay.material.get_rid());
        if let Some((mesh, surface)) = &self.bare_surface {
            server.mesh_surface_set_material(mesh.get_rid(), *surface, self.after.get_rid());
        }
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        let mut server = RenderingServer::singleton();
        let rid = |material: Option<Gd<Material>>| material.map_or(Rid::Invalid, |it| it.get_rid());
        server.material_set_next_pass(self.after.get_rid(), rid(self.after.get_next_pass()));
        if let Some((mesh, surface)) = self.bare_surface.as_ref().filter(|(mesh, it)| *it < mesh.get_surface_count()) {
            server.mesh_surface_set_material(mesh.get_rid(), *surface, rid(mesh.surface_get_material(*surface)));
        }
    }
}

/// By name, as a trimmed engine may lack the classes.
fn library_meshes(map: &Gd<Node>) -> Vec<Gd<Mesh>> {
    let Ok(mut library) = map.get("mesh_library").try_to::<Gd<Resource>>() else {
        return Vec::new();
    };
    let items: PackedInt32Array = library.call("get_item_list", &[]).to();
    items.as_slice().iter().filter_map(|&item| library.call("get_item_mesh", vslice![item]).try_to().ok()).collect()
}

/// It looks as a surface without a material does.
fn default_material() -> Gd<Material> {
    let mut material = StandardMaterial3D::new_gd();
    material.set_albedo(Color::from_rgb(0.6, 0.6, 0.6).linear_to_srgb());
    material.set_roughness(0.8);
    material.set_metallic(0.2);
    material.upcast()
}
