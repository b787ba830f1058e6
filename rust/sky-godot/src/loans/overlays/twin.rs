//! Weather on a mesh with several materials. An overlay is one material for all of them, so this draws the mesh again instead.

use std::sync::Arc;

use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::node::InternalMode;
use godot::classes::{GeometryInstance3D, MeshInstance3D};
use godot::prelude::*;

use super::coats::{Coat, Coating, Coats};
use crate::engine::parts::{mark_as_part, unlit_instance};

pub struct Twin {
    node: Gd<MeshInstance3D>,
    _coatings: Vec<Arc<Coating>>,
}

impl Twin {
    /// `None` for a mesh that bends, or that is not a single one.
    pub fn of(instance: &Gd<GeometryInstance3D>, surfaces: &[Option<Coat>], coats: &mut Coats) -> Option<Self> {
        let mut original = instance.clone().try_cast::<MeshInstance3D>().ok()?;
        let mesh = original.get_mesh()?;
        if original.get_skin_reference().is_some() || original.get_blend_shape_count() > 0 {
            return None;
        }
        let mut twin = unlit_instance(original.get_layer_mask());
        twin.set_name("Weather");
        twin.set_mesh(&mesh);
        let coatings: Vec<_> =
            surfaces.iter().map(|coat| coats.coating(coat.clone().unwrap_or(Coat::UNSEEN))).collect();
        for (index, coating) in (0..).zip(&coatings) {
            twin.set_surface_override_material(index, &coating.material);
        }
        twin.set_visible(shows_weather(&original));
        twin.set_lod_bias(original.get_lod_bias());
        twin.set_visibility_range_begin(original.get_visibility_range_begin());
        twin.set_visibility_range_end(original.get_visibility_range_end());
        mark_as_part(&twin.clone().upcast());
        // Adding a node runs the game's handlers, which may add meshes of their own.
        original.call_deferred("add_child", vslice![twin, false, InternalMode::BACK]);
        Some(Self { node: twin, _coatings: coatings })
    }

    /// Whether the game has changed how the original is drawn.
    pub fn is_outdated(&self, original: &Gd<GeometryInstance3D>) -> bool {
        !self.node.is_instance_valid()
            || original.get("mesh") != self.node.get("mesh")
            || original.get_layer_mask() != self.node.get_layer_mask()
            || shows_weather(original) != self.node.is_visible()
    }
}

/// A roof that the game has cut away or faded must not leave its snow hanging.
fn shows_weather(original: &GeometryInstance3D) -> bool {
    original.get_cast_shadows_setting() != ShadowCastingSetting::SHADOWS_ONLY
        && original.get_transparency() == 0.0
        && original.get_material_overlay().is_none()
}

impl Drop for Twin {
    fn drop(&mut self) {
        if self.node.is_instance_valid() {
            self.node.hide();
            self.node.queue_free();
        }
    }
}
