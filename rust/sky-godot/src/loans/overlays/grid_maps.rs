//! Weather on a `GridMap`. Its cells are no nodes, so the overlay is added to its library's materials instead, as a further pass.
//!
//! That goes through the server, so the materials stay as they are, and cells may come and go.

use std::collections::BTreeMap;
use std::sync::Arc;

use godot::classes::{Material, Mesh, RenderingServer, StandardMaterial3D};
use godot::prelude::*;

use super::coats::{Coat, Coating, Coats};
use super::in_use::InUse;

pub struct GridMaps {
    covered: BTreeMap<InstanceId, Vec<Arc<Pass>>>,
    /// By the game's material, or by the mesh and the surface that has none. Maps may share a library.
    passes: InUse<(InstanceId, i32), Pass>,
}

struct Pass {
    /// The last of the game's passes, or a stand-in for the engine's default material.
    after: Gd<Material>,
    /// The surface that has the stand-in.
    bare_surface: Option<(Gd<Mesh>, i32)>,
    _overlay: Arc<Coating>,
}

impl GridMaps {
    pub const fn new() -> Self {
        Self { covered: BTreeMap::new(), passes: InUse::new() }
    }

    /// Whether a material has the overlay as a pass already.
    pub fn has_pass_on(&self, material: &Gd<Material>) -> bool {
        self.passes.has(&(material.instance_id(), 0))
    }

    /// Returns whether any material has gained the overlay.
    pub fn cover(&mut self, map: &Gd<Node>, takes_snow: bool, coats: &mut Coats) -> bool {
        self.uncover(map.instance_id());
        let (mut passes, mut has_added) = (Vec::new(), false);
        for mesh in library_meshes(map) {
            for surface in 0..mesh.get_surface_count() {
                let own = mesh.surface_get_material(surface);
                let key = own.as_ref().map_or((mesh.instance_id(), surface), |it| (it.instance_id(), 0));
                if let Some(coat) = Coat::over(own, takes_snow) {
                    has_added |= !self.passes.has(&key);
                    passes.push(self.passes.get_or_make(key, || Pass::new(&mesh, surface, coats.coating(coat))));
                }
            }
        }
        self.covered.insert(map.instance_id(), passes);
        has_added
    }

    /// Returns whether it was covered.
    pub fn uncover(&mut self, map: InstanceId) -> bool {
        self.covered.remove(&map).is_some()
    }

    pub fn uncover_all(&mut self) {
        self.covered.clear();
    }
}

impl Pass {
    fn new(mesh: &Gd<Mesh>, surface: i32, overlay: Arc<Coating>) -> Self {
        let (mut server, own) = (RenderingServer::singleton(), mesh.surface_get_material(surface));
        let bare_surface = own.is_none().then(|| (mesh.clone(), surface));
        let after =
            std::iter::successors(own, |material| material.get_next_pass()).last().unwrap_or_else(default_material);
        server.material_set_next_pass(after.get_rid(), overlay.material.get_rid());
        if bare_surface.is_some() {
            server.mesh_surface_set_material(mesh.get_rid(), surface, after.get_rid());
        }
        Self { after, bare_surface, _overlay: overlay }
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
